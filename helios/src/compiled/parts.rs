//! Finds the resource that a part belongs to, and tells it of the part if it is a [`Store`].

use core::any::TypeId;
use core::marker::PhantomData;

use super::{Engine, Loop};
use crate::blueprint::SlotId;
use crate::param::{Owned, Resource};
use crate::store::{ClonesPart, SavesPart, Store};

#[diagnostic::on_unimplemented(
    message = "`{Self}` has parts, but is not a resource of `{L}`",
    label = "the parts of this are listed",
    note = "add `{Self}` to `resources {{ .. }}`, lend it in `fn update(..);`, or `use` the plugin that owns it"
)]
pub trait Whole<L, X>: Resource<L, X> {}

#[diagnostic::do_not_recommend]
impl<L, X, W: ?Sized + Resource<L, X>> Whole<L, X> for W {}

pub const fn whole<L, X, W: ?Sized + Whole<L, X>>() -> SlotId {
    W::KEY.slot()
}

/// A loop's engine, or its twin.
pub trait Resources<L> {
    fn get<T: Owned<L>>(&mut self) -> &mut T;
}

impl<L: Loop> Resources<L> for Engine<L> {
    fn get<T: Owned<L>>(&mut self) -> &mut T {
        self.resource_mut()
    }
}

/// Its own `STORE` hides that of [`NoStore`] where `W` is a store that the loop owns, and `KEPT` says
/// that a snapshot or a save holds it.
pub struct MaybeStore<L, W: ?Sized, const KEPT: bool>(PhantomData<(L, *const W)>);

impl<L, W: Store + Owned<L>> MaybeStore<L, W, true> {
    pub const STORE: Told<L, W> = Told(PhantomData);
}

pub trait NoStore {
    const STORE: Untold = Untold;
}

impl<L, W: ?Sized, const KEPT: bool> NoStore for MaybeStore<L, W, KEPT> {}

pub struct Told<L, W>(PhantomData<(L, W)>);

#[expect(clippy::unused_self, reason = "the receiver picks between this and `Untold`")]
impl<L, W: Store + Owned<L>> Told<L, W> {
    pub fn cloned<P>(self, owner: &mut impl Resources<L>)
    where
        W: ClonesPart<P>,
    {
        owner.get::<W>().clone_part();
    }

    pub fn saved<P>(self, owner: &mut impl Resources<L>, name: &'static str)
    where
        W: SavesPart<P>,
    {
        owner.get::<W>().save_part(name);
    }

    pub fn skipped<P: 'static>(self, owner: &mut impl Resources<L>, name: &'static str) {
        owner.get::<W>().skip_part(TypeId::of::<P>(), name);
    }
}

pub struct Untold;

#[expect(clippy::unused_self, reason = "it mirrors `Told`")]
impl Untold {
    pub fn cloned<P>(self, _: &mut impl Sized) {}

    pub fn saved<P>(self, _: &mut impl Sized, _: &'static str) {}

    pub fn skipped<P>(self, _: &mut impl Sized, _: &'static str) {}
}
