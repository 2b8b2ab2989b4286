//! `Parts`: a shared borrow of a resource, with claims on some of its listed parts.

use core::fmt;
use core::marker::PhantomData;

use super::claims::ClaimList;
use super::{CrossesThreads, HostParam, Needs, NothingLent, Param, Resource, Source};
use crate::blueprint::Access;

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

    const NEEDS: &'static Needs =
        &Needs::All(&[&Needs::One(W::KEY, Access::Share), C::CLAIMS, C::FACTS]);

    #[inline(always)]
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
        // SAFETY: The value is live, and the checker allows no `&mut` of it during the call. The
        // source's next needs are then the claims.
        unsafe {
            let whole = &*source.value::<W>();
            source.skip(const { C::CLAIMS.count() + C::FACTS.count() });
            Parts::new(whole)
        }
    }
}

// SAFETY: It holds only `&W`, which is `Send` under this bound.
#[diagnostic::do_not_recommend]
unsafe impl<W: ?Sized + Sync, C> CrossesThreads for Parts<'_, W, C> {}

// SAFETY: It is a shared borrow.
#[diagnostic::do_not_recommend]
unsafe impl<'w, L, Call, W, C> HostParam<'w, L, Call> for Parts<'w, W, C>
where
    W: Resource<L, NothingLent>,
    C: ClaimList<L>,
{
}
