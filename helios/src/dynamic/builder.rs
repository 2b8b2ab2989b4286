use alloc::format;
use core::fmt;
use core::marker::PhantomData;

use super::mask::TypedMask;
use super::runner::Runner;
use super::schedule::Schedule;
use super::system::{Entry, IntoSystem};
use super::world::World;
use super::{Command, Error, ErrorKind, Event, Loop, Phase};
use crate::blueprint::{Dialect, Edge, Kind, Place, Scope, Slot};
use crate::param::TypeKey;
use crate::state::State;
use crate::state::StateMask;

/// Collects the parts of a [`Loop`], in any order. Each method matches a section of `gameloop!`.
///
/// Unlike the macro it implies nothing: every resource and state must be declared.
#[must_use]
pub struct Builder<O = ()> {
    world: World,
    schedule: Schedule,
    /// The first mistake, which `build` reports.
    error: Option<Error>,
    outcome: super::Invariant<O>,
}

impl<O> Builder<O> {
    pub(super) fn new() -> Self {
        Self {
            world: World::new(Dialect::Builder),
            schedule: Schedule::new("Loop"),
            error: None,
            outcome: PhantomData,
        }
    }

    /// Adds a resource.
    pub fn resource<T: 'static>(self, value: T) -> Self {
        self.declare(|this| this.world.add_resource(TypeKey::of::<T>(), value))
    }

    /// Declares a value that each frame is lent as `&T`; see [`Loop::update_with`].
    ///
    /// `T` may be unsized. A system takes a trait object as `&(dyn Trait + 'static)`.
    pub fn lend<T: ?Sized + 'static>(self) -> Self {
        self.declare(|this| this.world.add_lent(TypeKey::of::<T>(), false))
    }

    /// Declares a value that each frame is lent as `&mut T`; see [`Loop::update_with`].
    ///
    /// `T` may be unsized. A system takes a trait object as `&mut (dyn Trait + 'static)`.
    pub fn lend_mut<T: ?Sized + 'static>(self) -> Self {
        self.declare(|this| this.world.add_lent(TypeKey::of::<T>(), true))
    }

    /// Adds a state. States are applied in the order in which they are added.
    pub fn state<S: State>(self, initial: S) -> Self {
        self.declare(|this| this.world.add_state(TypeKey::of::<S>(), initial))
    }

    /// Declares an event.
    pub fn event<E: 'static>(self, event: Event<E, O>) -> Self {
        let (key, spec) = (TypeKey::of::<E>(), event.spec);
        self.declare(|this| {
            let rule = match spec.scope {
                scope if scope != Scope::Immediate && !event.listeners.is_empty() => {
                    Some("only an `immediate` event has listeners")
                }
                Scope::Frame | Scope::Stream => None,
                _ if event.within.is_some() => {
                    Some("only a `frame` or `stream` event can be kept to some states")
                }
                _ if spec.hold => Some("only a `frame` event can be held, or a `stream`"),
                _ => spec
                    .external
                    .then_some("an `external` event must be a `frame` event, or a `stream`"),
            };
            if let Some(rule) = rule {
                let message = format!(
                    "`{}` cannot be declared like this: {rule}\nhelp: change its scope",
                    key.name
                );
                return Err(Error::new(ErrorKind::Declaration, message));
            }
            let slot = this.world.add_event::<E>(key, spec)?;
            this.schedule.within.extend(event.within.map(|mask| (slot, mask)));
            let place = Place::Listener(slot);
            this.schedule.outside.extend(event.listeners.into_iter().map(|entry| (place, entry)));
            Ok(())
        })
    }

    /// Declares a command.
    pub fn command<C: 'static>(self, command: Command<C, O>) -> Self {
        self.declare(|this| {
            let slot = this.world.add_command::<C>(TypeKey::of::<C>(), command.spec)?;
            this.schedule.outside.push((Place::Handler(slot), command.handler));
            Ok(())
        })
    }

    /// Adds a manager, which runs at every flush.
    pub fn manager<M>(self, system: impl IntoSystem<O, M>) -> Self {
        self.add_outside(Place::Manager, system.into_system().entry)
    }

    /// Adds a start-up system.
    pub fn startup<M>(self, system: impl IntoSystem<O, M>) -> Self {
        self.add_outside(Place::Startup, system.into_system().entry)
    }

    /// Adds a system for [`Loop::shutdown`].
    pub fn shutdown<M>(self, system: impl IntoSystem<O, M>) -> Self {
        self.add_outside(Place::Shutdown, system.into_system().entry)
    }

    /// Adds a hook that runs when the state enters `states`.
    pub fn enter<S: State, M>(
        self,
        states: impl Into<StateMask<S>>,
        system: impl IntoSystem<O, M>,
    ) -> Self {
        self.add_hook(Edge::Enter, states.into().into(), system.into_system().entry)
    }

    /// Adds a hook that runs when the state leaves `states`.
    pub fn exit<S: State, M>(
        self,
        states: impl Into<StateMask<S>>,
        system: impl IntoSystem<O, M>,
    ) -> Self {
        self.add_hook(Edge::Exit, states.into().into(), system.into_system().entry)
    }

    /// Adds a phase after those added so far.
    pub fn phase(mut self, phase: Phase<O>) -> Self {
        self.schedule.phases.push(phase.spec);
        self
    }

    /// Checks the loop and reserves every buffer.
    ///
    /// # Errors
    ///
    /// Returns the first mistake that would be a compile error in a `gameloop!`.
    pub fn build(mut self) -> Result<Loop<O>, Error> {
        // Commands are flushed at the end of a phase, so those that the host submits need one.
        let is_submitted = |slot: &Slot| matches!(slot.kind, Kind::Command(spec) if spec.external);
        if self.schedule.phases.is_empty() && self.world.slots.iter().any(is_submitted) {
            self = self.phase(Phase::new("main"));
        }
        match self.error {
            Some(error) => Err(error),
            None => Runner::new(self.world, self.schedule).map(Loop::new),
        }
    }

    fn add_hook(mut self, edge: Edge, mask: TypedMask, entry: Entry) -> Self {
        let place = Place::Hook(crate::blueprint::HookId(self.schedule.hooks.len()));
        self.schedule.hooks.push((edge, mask));
        self.add_outside(place, entry)
    }

    fn add_outside(self, place: Place, entry: Entry) -> Self {
        self.declare(|this| {
            let is_scheduled = entry.condition.is_some() || !entry.before.is_empty() || !entry.after.is_empty() || !entry.holds.is_empty();
            if is_scheduled || entry.function.crosses_threads {
                let message = format!(
                    "`{}` is not in a pass, and `before`, `after`, `run_if`, `hold` and `parallel` are only for the systems in one\n\
                     help: these run in written order; test a condition inside the system",
                    entry.name
                );
                return Err(Error::new(ErrorKind::Declaration, message));
            }
            this.schedule.outside.push((place, entry));
            Ok(())
        })
    }

    fn declare<T>(mut self, declare: impl FnOnce(&mut Self) -> Result<T, Error>) -> Self {
        if self.error.is_none() {
            self.error = declare(&mut self).err();
        }
        self
    }
}

impl<O> fmt::Debug for Builder<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("error", &self.error).finish_non_exhaustive()
    }
}
