//! Finds the resource that a part belongs to, and tells it of the part if it is a [`Store`].

use core::any::{Any, TypeId};
use core::marker::PhantomData;

use super::{Engine, Loop};
use crate::blueprint::SlotId;
use crate::param::{Owned, Resource};
use crate::store::{ClonesPart, SavesPart, Store};

/// [`Resource`], with an error for the `W` of `parts(W) { .. }`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has parts, but is not a resource of `{L}`",
    label = "the parts of this are listed",
    note = "add `{Self}` to `resources {{ .. }}`, lend it in `fn update(..);`, or `use` the plugin that owns it"
)]
pub trait Whole<L, X>: Resource<L, X> {}

#[diagnostic::do_not_recommend]
impl<L, X, W: ?Sized + Resource<L, X>> Whole<L, X> for W {}

/// The slot of the resource that some parts belong to.
pub const fn whole<L, X, W: ?Sized + Whole<L, X>>() -> SlotId {
    W::KEY.slot()
}

/// What holds the resources of `L`: its engine, or its twin.
pub trait Resources<L>: Stores<L> {
    fn get<T: Owned<L>>(&self) -> &T;
}

/// Some stores that are to be told their parts.
pub trait Stores<L> {
    fn find<W: Owned<L>>(&mut self) -> Option<&mut W>;
}

impl<L: Loop> Resources<L> for Engine<L> {
    fn get<T: Owned<L>>(&self) -> &T {
        self.resource()
    }
}

impl<L: Loop> Stores<L> for Engine<L> {
    fn find<W: Owned<L>>(&mut self) -> Option<&mut W> {
        Some(self.resource_mut())
    }
}

/// One store, outside its loop.
struct Alone<'a>(&'a mut dyn Any);

impl<L> Stores<L> for Alone<'_> {
    fn find<W: Owned<L>>(&mut self) -> Option<&mut W> {
        self.0.downcast_mut()
    }
}

/// The calls that tell the store `W`, a resource of `L`, about its parts.
pub struct StoreCalls<L, W>(PhantomData<(L, W)>);

impl<L, W> StoreCalls<L, W> {
    pub(crate) const NEW: Self = Self(PhantomData);
}

impl<L: Loop, W: Store + Owned<L>> StoreCalls<L, W> {
    pub fn cloned<P>(self, stores: &mut impl Stores<L>)
    where
        W: ClonesPart<P>,
    {
        if let Some(store) = stores.find::<W>() {
            store.clone_part();
        }
    }

    pub fn saved<P>(self, stores: &mut impl Stores<L>, name: &'static str)
    where
        W: SavesPart<P>,
    {
        if let Some(store) = stores.find::<W>() {
            store.save_part(name);
        }
    }

    #[cfg(feature = "save")]
    pub fn migrated<P>(self, stores: &mut impl Stores<L>, migration: crate::encoding::Migration<P>)
    where
        W: crate::store::MigratesPart<P>,
    {
        if let Some(store) = stores.find::<W>() {
            store.migrate_part(migration);
        }
    }

    pub fn skipped<P: 'static>(self, stores: &mut impl Stores<L>, name: &'static str) {
        if let Some(store) = stores.find::<W>() {
            store.skip_part(TypeId::of::<P>(), name);
        }
    }

    #[inline]
    pub fn remind(self, owner: &impl Resources<L>) {
        owner.get::<W>().recall_parts(|store| L::tell_stores(&mut Alone(store)));
    }
}

/// The same calls for a resource that is no store. They do nothing, and ask nothing of the part.
pub struct NoStoreCalls;

impl NoStoreCalls {
    pub fn remind(self, _: &impl Sized) {}

    pub fn cloned<P>(self, _: &mut impl Sized) {}

    pub fn saved<P>(self, _: &mut impl Sized, _: &'static str) {}

    pub fn migrated<P>(self, _: &mut impl Sized, _: impl Sized) {}

    pub fn skipped<P>(self, _: &mut impl Sized, _: &'static str) {}
}
