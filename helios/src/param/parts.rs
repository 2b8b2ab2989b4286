//! `Parts`: a shared borrow of a resource, with claims on some of its listed parts.

use core::fmt;
use core::marker::PhantomData;

use super::{CrossesThreads, HostParam, Needs, NothingLent, Param, Part, Resource, Source};
use crate::blueprint::Access;
use crate::util::for_each_arity;

/// Gives `&W` to a system that touches only the parts in `C`: `&A`, `&mut B`, or tuples of these.
///
/// `W` checks its own borrows, as an ECS world or a struct of locks does, and `parts(W) { .. }` lists its
/// parts. Claims conflict as borrows do, in one system and in a parallel pass, and a plain `&W` or `&mut W`
/// conflicts with all of them. A false claim can make `W` panic, but cannot cause undefined behaviour.
///
/// ```
/// use std::sync::RwLock;
///
/// use helios::Parts;
/// use helios::prelude::*;
///
/// struct Pos(f32);
/// struct Vel(f32);
/// struct Columns {
///     positions: RwLock<Vec<Pos>>,
///     velocities: RwLock<Vec<Vel>>,
/// }
///
/// fn fly(columns: Parts<Columns, (&mut Pos, &Vel)>) {
///     let Columns { positions, velocities } = columns.whole();
///     let (mut positions, velocities) = (positions.write().unwrap(), velocities.read().unwrap());
///     positions.iter_mut().zip(&*velocities).for_each(|(pos, vel)| pos.0 += vel.0);
/// }
///
/// gameloop! {
///     resources { Columns = Columns { positions: vec![Pos(1.0)].into(), velocities: vec![Vel(2.0)].into() } }
///     parts(Columns) { Pos, Vel }
///     main { parallel pass { fly } }
/// }
///
/// let mut game = GameLoop::new();
/// game.update(Duration::ZERO);
/// assert_eq!(game.resource::<Columns>().positions.read().unwrap()[0].0, 3.0);
/// ```
pub struct Parts<'w, W: ?Sized, C> {
    whole: &'w W,
    claims: PhantomData<fn() -> C>,
}

impl<'w, W: ?Sized, C> Parts<'w, W, C> {
    #[inline(always)]
    pub(crate) fn new(whole: &'w W) -> Self {
        Self { whole, claims: PhantomData }
    }

    /// The resource. Use only the parts that `C` claims.
    #[inline(always)]
    pub fn whole(&self) -> &'w W {
        self.whole
    }
}

impl<W: ?Sized + fmt::Debug, C> fmt::Debug for Parts<'_, W, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Parts").field(&self.whole).finish()
    }
}

// SAFETY: It lists the whole and then the claims, and asks for them in that order.
unsafe impl<'w, L, X, K, W, C> Param<'w, L, X, K> for Parts<'_, W, C>
where
    W: ?Sized + Resource<L, X> + 'w,
    C: ClaimList<L>,
{
    type Item = Parts<'w, W, C>;

    const NEEDS: &'static Needs = &Needs::All(&[&Needs::One(W::KEY, Access::Share), C::NEEDS]);

    #[inline(always)]
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
        // SAFETY: The value is live, and the checker allows no `&mut` of it during the call. The
        // source's next needs are then the claims.
        unsafe {
            let whole = &*source.value::<W>();
            source.skip(C::COUNT);
            Parts::new(whole)
        }
    }
}

// SAFETY: It holds only `&W`, which is `Send` under this bound.
#[diagnostic::do_not_recommend]
unsafe impl<W: ?Sized + Sync, C> CrossesThreads for Parts<'_, W, C> {}

// SAFETY: It is a shared borrow.
#[diagnostic::do_not_recommend]
unsafe impl<'w, L, W, C> HostParam<'w, L> for Parts<'w, W, C>
where
    W: Resource<L, NothingLent>,
    C: ClaimList<L>,
{
}

/// # Safety
///
/// `NEEDS` lists `COUNT` claims, and nothing else.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a claim on a part",
    label = "this system claims `{Self}`",
    note = "the second argument of `Parts` is `&Part`, `&mut Part`, or a tuple of these"
)]
pub unsafe trait ClaimList<L> {
    const NEEDS: &'static Needs;
    const COUNT: usize;
}

// SAFETY: It lists one claim.
unsafe impl<L, P: Part<L>> ClaimList<L> for &P {
    const NEEDS: &'static Needs = &Needs::One(P::KEY, Access::Claim);
    const COUNT: usize = 1;
}

// SAFETY: It lists one claim.
unsafe impl<L, P: Part<L>> ClaimList<L> for &mut P {
    const NEEDS: &'static Needs = &Needs::One(P::KEY, Access::ClaimMut);
    const COUNT: usize = 1;
}

macro_rules! tuple {
    ($($types:ident $names:ident)*) => {
        // SAFETY: It lists and counts the claims of all its elements.
        unsafe impl<L, $($types: ClaimList<L>),*> ClaimList<L> for ($($types,)*) {
            const NEEDS: &'static Needs = &Needs::All(&[$($types::NEEDS),*]);
            const COUNT: usize = 0 $(+ $types::COUNT)*;
        }
    };
}

for_each_arity!(tuple);
