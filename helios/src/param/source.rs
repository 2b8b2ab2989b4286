use super::{Command, Event, Resource, TrackedState};
use crate::channel::{CommandWriter, EventReader, EventWriter};
use crate::state::{NextState, State, Transition};

/// Where the parameters of one call come from: a compiled loop's fields, or slots that were bound
/// at run time.
///
/// # Safety
///
/// The methods are called once for each need of the system, in the order of those needs, each with
/// the type and for the access that its need names. `'w` ends with the call of the system.
#[allow(clippy::missing_safety_doc, reason = "the methods share the trait's")]
pub trait Source<L, X> {
    /// Points to a resource, a state, the time or a lent value.
    unsafe fn value<T: ?Sized + Resource<L, X>>(&mut self) -> *mut T;
    /// Makes the reader of an event.
    unsafe fn reader<'w, E: Event<L>>(&mut self) -> EventReader<'w, E>;
    /// Makes the writer of an event.
    unsafe fn event_writer<'w, E: Event<L>>(&mut self) -> EventWriter<'w, E>;
    /// Makes the writer of a command.
    unsafe fn command_writer<'w, C: Command<L>>(&mut self) -> CommandWriter<'w, C>;
    /// Makes the handle through which a system requests a state.
    unsafe fn next_state<'w, S: TrackedState<L> + State>(&mut self) -> NextState<'w, S>;
    /// Describes the change of state that a hook is running for.
    unsafe fn transition<S: TrackedState<L> + State>(&mut self) -> Transition<S>;
    /// Points to the system's next `Local`.
    unsafe fn local<T>(&mut self) -> *mut T;
    /// Passes over `count` needs that fetch nothing: claims on parts.
    unsafe fn skip(&mut self, count: usize);
}
