//! Builds each kind of parameter, so that a unit test can call a system by itself.
//!
//! Resources and states need no help: pass `&value` or `&mut value`. A struct that derives
//! [`Param`](crate::Param) is built from its fields, like any other.
//!
//! ```
//! use helios::prelude::*;
//! use helios::testing;
//!
//! struct Hit(u32);
//! #[derive(Debug, PartialEq)]
//! struct Died;
//!
//! fn hurt(hits: EventReader<Hit>, health: &mut u32, mut deaths: EventWriter<Died>) {
//!     for Hit(damage) in hits {
//!         *health = health.saturating_sub(*damage);
//!     }
//!     if *health == 0 {
//!         deaths.push(Died);
//!     }
//! }
//!
//! let mut deaths = testing::Events::new();
//! hurt(testing::reader(&[Hit(2), Hit(3)]), &mut 5, deaths.writer());
//! assert_eq!(deaths.pushed(), [Died]);
//! ```

#[cfg(feature = "hecs")]
mod entities;
#[cfg(feature = "alloc")]
mod sinks;

use core::marker::PhantomData;
use core::time::Duration;

#[cfg(feature = "hecs")]
pub use entities::{PendingEdits, query};
#[cfg(feature = "alloc")]
pub use sinks::{Commands, Events};

use crate::state::Request;
use crate::time::{FixedClock, Rate};
use crate::time::{Interval, Total};
use crate::{EventReader, Local, NextState, Pace, Parts, State, Time, Transition};

/// A reader that sees `events`.
pub fn reader<E>(events: &[E]) -> EventReader<'_, E> {
    EventReader::new(events)
}

/// A `Local` that holds `value`.
pub fn local<T>(value: &mut T) -> Local<'_, T> {
    Local(value)
}

/// Any claims on `whole`.
pub fn parts<W: ?Sized, C>(whole: &W) -> Parts<'_, W, C> {
    Parts::new(whole)
}

/// The time in a first frame of length `delta`.
pub fn time(delta: Duration) -> Time {
    time_at(0, delta, delta, 0.0)
}

/// The time in any frame. `elapsed` includes `delta`.
pub fn time_at(frame: u64, elapsed: Duration, delta: Duration, alpha: f32) -> Time {
    let frames_begun = frame.saturating_add(1);
    Time {
        interval: Interval { delta, elapsed: Total::new(elapsed) },
        dropped: Total::default(),
        frames_begun,
        alpha: crate::time::Alpha::Given(alpha),
        hz: None,
    }
}

/// The running clock of a fixed phase with this step.
///
/// # Panics
///
/// Unless `step` is from a nanosecond to 292 years.
#[track_caller]
pub fn pace<M: ?Sized>(step: Duration) -> Pace<M> {
    Pace::__new(FixedClock::new("under test", Rate::Step(step)))
}

/// A change of state. `from` is none in start-up, and `to` in shutdown.
pub fn transition<S: State>(from: Option<S>, to: Option<S>) -> Transition<S> {
    Transition { from, to }
}

/// Receives a system's requests to change the state `S`.
#[derive(Debug)]
pub struct Requests<S> {
    request: Request,
    state: PhantomData<fn() -> S>,
}

impl<S: State> Requests<S> {
    /// Starts with no request.
    pub fn new() -> Self {
        Self { request: Request::None, state: PhantomData }
    }

    /// The parameter to give to the system.
    pub fn next_state(&mut self) -> NextState<'_, S> {
        NextState::new(&mut self.request)
    }

    /// The state requested, if the last request was a `set`.
    pub fn pending(&self) -> Option<S> {
        self.request.target()
    }

    /// Whether the last request was a `reenter`.
    pub fn is_reentering(&self) -> bool {
        self.request == Request::Reenter
    }
}

impl<S: State> Default for Requests<S> {
    fn default() -> Self {
        Self::new()
    }
}
