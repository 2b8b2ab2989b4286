//! What a host can do to any loop when only the run time tells whether the loop has a type.

use crate::channel::Refused;
use crate::state::State;
use crate::time::Time;

/// A loop's values, found by their `TypeId`s. Each method is that of `AnyLoop`.
pub(crate) trait ByType: 'static {
    fn time(&self) -> &Time;
    fn try_resource<T: 'static>(&self) -> Option<&T>;
    fn try_resource_mut<T: 'static>(&mut self) -> Option<&mut T>;
    fn try_state<S: State>(&self) -> Option<S>;
    fn try_set_state<S: State>(&mut self, state: S) -> Result<(), Refused<S>>;
    fn try_send<E: 'static>(&mut self, event: E) -> Result<(), Refused<E>>;
    fn try_events<E: 'static>(&self) -> Option<&[E]>;
    fn try_submit<C: 'static>(&mut self, command: C) -> Result<(), Refused<C>>;
}
