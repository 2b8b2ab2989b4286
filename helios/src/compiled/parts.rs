//! Finds the resource that a part belongs to, and tells it of the part if it is a [`Store`].

use core::any::TypeId;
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
pub trait Resources<L> {
    fn get<T: Owned<L>>(&mut self) -> &mut T;
}

impl<L: Loop> Resources<L> for Engine<L> {
    fn get<T: Owned<L>>(&mut self) -> &mut T {
        self.resource_mut()
    }
}

/// The calls that tell the store `W`, a resource of `L`, about one of its parts.
pub struct StoreCalls<L, W>(PhantomData<(L, W)>);

impl<L, W: Store + Owned<L>> StoreCalls<L, W> {
    pub(crate) const NEW: Self = Self(PhantomData);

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

/// The same calls for a resource that is no store. They do nothing, and ask nothing of the part.
pub struct NoStoreCalls;

impl NoStoreCalls {
    pub fn cloned<P>(self, _: &mut impl Sized) {}

    pub fn saved<P>(self, _: &mut impl Sized, _: &'static str) {}

    pub fn skipped<P>(self, _: &mut impl Sized, _: &'static str) {}
}
