//! A system's parameters as the list that the blueprint has.

use core::marker::PhantomData;

use crate::blueprint::limits::MAX_PARAMETERS;
use crate::blueprint::{Access, SlotId, Use};
use crate::param::{Needs, Param};
use crate::util::each;

/// All of a system's parameters. With this as the outermost bound, an error does not go on to
/// list every tuple that is a `Param`.
pub trait Params<'w, L, X>: Param<'w, L, X, Item = Self> {}

impl<'w, L, X, P: Param<'w, L, X, Item = P>> Params<'w, L, X> for P {}

pub(crate) struct UsesOf<'w, L, X, P>(PhantomData<(&'w L, X, P)>);

impl<'w, L, X, P: Param<'w, L, X>> UsesOf<'w, L, X, P> {
    pub(crate) const ALL: &'static [Use] = const { Flat::new(P::NEEDS) }.as_slice();
}

/// A generic constant cannot size an array, so this one is as long as any may be.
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
struct Flat {
    uses: [Use; MAX_PARAMETERS],
    len: usize,
}

impl Flat {
    const EMPTY: Self =
        Self { uses: [Use { slot: SlotId::TIME, access: Access::Borrow }; MAX_PARAMETERS], len: 0 };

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
                self.uses[self.len] = Use { slot: key.slot(), access };
                self.len += 1;
            }
            Needs::All(parts) => each!(part in parts => { self.add(part) }),
        }
    }

    const fn as_slice(&self) -> &[Use] {
        self.uses.split_at(self.len).0
    }
}
