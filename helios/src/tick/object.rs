//! What a scene calls.

use alloc::boxed::Box;
use core::time::Duration;

use super::Context;

/// A game module or an entity. `C` is what it can reach through its [`Context`]: one resource, or a
/// struct of your own that holds resources and writers.
#[expect(unused_variables, reason = "the names are documentation")]
pub trait Tick<C: ?Sized = ()> {
    /// Runs before any object's `tick`.
    fn pre_tick(&mut self, context: &mut Context<'_, C>) {}

    /// Advances the object by `delta`. An entity's components tick straight afterwards.
    fn tick(&mut self, delta: Duration, context: &mut Context<'_, C>) {}

    /// Runs after every object's `tick`.
    fn post_tick(&mut self, context: &mut Context<'_, C>) {}
}

/// A part of an entity of type `E`, which ticks within that entity's turn.
pub trait Component<E, C: ?Sized = ()> {
    /// Advances the component, and through it its owner, by `delta`.
    fn tick(&mut self, owner: &mut E, delta: Duration, context: &mut Context<'_, C>);
}

/// For a scene without a game module.
impl<C: ?Sized> Tick<C> for () {}

/// For a scene without components.
impl<E, C: ?Sized> Component<E, C> for () {
    fn tick(&mut self, _: &mut E, _: Duration, _: &mut Context<'_, C>) {}
}

impl<C: ?Sized, T: Tick<C> + ?Sized> Tick<C> for Box<T> {
    fn pre_tick(&mut self, context: &mut Context<'_, C>) {
        T::pre_tick(self, context);
    }

    fn tick(&mut self, delta: Duration, context: &mut Context<'_, C>) {
        T::tick(self, delta, context);
    }

    fn post_tick(&mut self, context: &mut Context<'_, C>) {
        T::post_tick(self, context);
    }
}

impl<E, C: ?Sized, T: Component<E, C> + ?Sized> Component<E, C> for Box<T> {
    fn tick(&mut self, owner: &mut E, delta: Duration, context: &mut Context<'_, C>) {
        T::tick(self, owner, delta, context);
    }
}
