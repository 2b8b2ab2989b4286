//! Gives a loop from the builder the methods of a generated one.

use std::ops::{Deref, DerefMut};

use helios::dynamic::Loop;
use helios::prelude::*;

/// `SEED` makes a type for each random loop, so that each can be a `Subject` in its own way.
pub struct Built<O, const SEED: u64>(pub Loop<O>);

impl<O, const SEED: u64> Built<O, SEED> {
    pub fn events<E: 'static>(&self) -> &[E] {
        self.0.events().unwrap()
    }

    pub fn state<S: State>(&self) -> S {
        self.0.state().unwrap()
    }

    pub fn set_state<S: State>(&mut self, state: S) {
        self.0.set_state(state).unwrap();
    }

    pub fn resource_mut<T: 'static>(&mut self) -> &mut T {
        self.0.resource_mut().unwrap()
    }
}

/// The other methods are alike already.
impl<O, const SEED: u64> Deref for Built<O, SEED> {
    type Target = Loop<O>;

    fn deref(&self) -> &Loop<O> {
        &self.0
    }
}

impl<O, const SEED: u64> DerefMut for Built<O, SEED> {
    fn deref_mut(&mut self) -> &mut Loop<O> {
        &mut self.0
    }
}
