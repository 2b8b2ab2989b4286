//! Flattens the tree of a system's needs into the list of uses that the blueprint has.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use crate::blueprint::Use;
use crate::blueprint::limits::MAX_PARAMETERS;
use crate::param::{AllCrossThreads, AllParams, Needs, Param};
use crate::util::each;

/// All of a system's parameters. Its one impl leaves the compiler no tuples to list in an error.
pub trait Params<'w, L, X, K = ()>: Param<'w, L, X, K, Item = Self> {}

impl<'w, L, X, K, P: AllParams<'w, L, X, K, P>> Params<'w, L, X, K> for P {}

/// The parameters of a system in a parallel pass. Its one impl leaves the compiler no tuples to list in an error.
pub trait ParallelParams: AllCrossThreads {}

impl<P: AllCrossThreads> ParallelParams for P {}

/// What an entry keeps of its parameters' types.
#[derive(Clone, Copy)]
pub(crate) struct ParamSummary {
    /// All but the `Local`s, which concern no other system.
    pub(crate) uses: &'static [Use],
    pub(super) needs: &'static Needs,
    pub(super) has_locals: bool,
}

impl ParamSummary {
    pub(super) const NOTHING: Self = Self { uses: &[], needs: &Needs::All(&[]), has_locals: false };
}

/// Holds the summary of the parameters `P`, since a function cannot have a generic constant.
pub(crate) struct UsesOf<'w, L, X, K, P>(PhantomData<(&'w L, X, K, P)>);

impl<'w, L, X, K, P: Param<'w, L, X, K>> UsesOf<'w, L, X, K, P> {
    pub(crate) const SUMMARY: ParamSummary = {
        let flat = &const { UseList::new(P::NEEDS) };
        ParamSummary { uses: flat.as_slice(), needs: P::NEEDS, has_locals: flat.has_locals }
    };
}

/// A list of uses. A generic constant cannot size an array, so this one is as long as any may be.
///
/// ```compile_fail,E0080
/// type Four<T> = (T, T, T, T);
/// fn one_too_many(_: Four<Four<Four<Four<&helios::Time>>>>, _: &helios::Time) {}
/// helios::gameloop! { main { pass { one_too_many } } }
/// ```
///
/// ```
/// type Four<T> = (T, T, T, T);
/// fn just_fits(_: Four<Four<Four<Four<&helios::Time>>>>) {}
/// helios::gameloop! { main { pass { just_fits } } }
/// GameLoop::new().update(core::time::Duration::ZERO);
/// ```
struct UseList {
    /// The first `len` are written. The compiler would check each element of a plain array, for
    /// every system.
    uses: MaybeUninit<[Use; MAX_PARAMETERS]>,
    len: usize,
    has_locals: bool,
}

impl UseList {
    const EMPTY: Self = Self { uses: MaybeUninit::uninit(), len: 0, has_locals: false };

    const fn new(needs: &Needs) -> Self {
        let mut flat = Self::EMPTY;
        flat.add(needs);
        flat
    }

    const fn add(&mut self, needs: &Needs) {
        match *needs {
            Needs::One(key, access) => {
                assert!(
                    self.len < MAX_PARAMETERS,
                    "a system can take at most 256 parameters, in all its tuples"
                );
                let first: *mut Use = (&raw mut self.uses).cast();
                // SAFETY: The index is within the array.
                unsafe { *first.add(self.len) = Use { slot: key.slot(), access } };
                self.len += 1;
            }
            Needs::Local(_) => self.has_locals = true,
            Needs::Edits(_) => {}
            Needs::All(parts) => each!(part in parts => { self.add(part) }),
        }
    }

    const fn as_slice(&self) -> &[Use] {
        // SAFETY: `add` has written the first `len` elements, which lie within the array.
        unsafe { &*core::ptr::slice_from_raw_parts((&raw const self.uses).cast(), self.len) }
    }
}
