use core::ops::{Deref, DerefMut};

use super::{ComponentId, EntityId, Switches};

/// What an object can reach while it ticks. It derefs to the `C` that the scene was given.
#[derive(Debug)]
pub struct Context<'a, C: ?Sized = ()> {
    pub(super) shared: &'a mut C,
    pub(super) switches: &'a mut Switches,
    pub(super) entity: Option<EntityId>,
    pub(super) component: Option<ComponentId>,
}

impl<C: ?Sized> Context<'_, C> {
    /// The entity that is ticking, or that owns the component that is. `None` for the game module.
    pub fn entity(&self) -> Option<EntityId> {
        self.entity
    }

    /// The component that is ticking, if one is.
    pub fn component(&self) -> Option<ComponentId> {
        self.component
    }

    /// Asks which of the scene's objects tick.
    pub fn switches(&self) -> &Switches {
        self.switches
    }

    /// Turns any of the scene's objects on or off, in the middle of the frame.
    pub fn switches_mut(&mut self) -> &mut Switches {
        self.switches
    }
}

impl<C: ?Sized> Deref for Context<'_, C> {
    type Target = C;

    fn deref(&self) -> &C {
        self.shared
    }
}

impl<C: ?Sized> DerefMut for Context<'_, C> {
    fn deref_mut(&mut self) -> &mut C {
        self.shared
    }
}
