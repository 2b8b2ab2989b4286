//! Conditions that many games need.
//!
//! ```
//! use helios::conditions::{every, in_state, on_event};
//! use helios::prelude::*;
//!
//! #[derive(Clone, Copy, State)]
//! enum Mode { Calm, Storm }
//! struct Thunder;
//!
//! fn flash(flashes: &mut u32) {
//!     *flashes += 1;
//! }
//!
//! gameloop! {
//!     resources { u32 }
//!     states { Mode = Mode::Storm }
//!     events { extern frame Thunder[4] }
//!     main {
//!         pass { flash if on_event::<Thunder> || in_state(Mode::Storm) && every(Duration::from_secs(2)) }
//!     }
//! }
//!
//! let mut game = GameLoop::new();
//! (0..5).for_each(|_| game.update(Duration::from_secs(1)));
//! assert_eq!(*game.resource::<u32>(), 2);
//! ```

use core::time::Duration;

use crate::time::Carry;
use crate::{EventReader, Local, State, StateMask, Time};

/// What [`every`] keeps in its [`Local`].
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Interval {
    waited: Duration,
    /// The end of the last delta seen, so that a pass that repeats does not add it again.
    seen_until: Duration,
    #[cfg_attr(feature = "save", serde(default, skip_serializing_if = "Carry::is_zero"))]
    carry: Carry,
}

/// True once each `interval` of the deltas that it has seen: in a fixed phase its steps, and
/// nothing while it is skipped. It keeps the remainder, but makes up no missed beat.
pub const fn every(interval: Duration) -> impl Fn(&Time, Local<'_, Interval>) -> bool + Copy {
    move |time, mut local| {
        let Interval { waited, seen_until, carry } = &mut *local;
        if core::mem::replace(seen_until, time.elapsed()) != time.elapsed() {
            *waited = waited.saturating_add(carry.exact_delta(time));
        }
        carry.take_laps(waited, interval, time) > 0
    }
}

/// True the first time, and whenever the resource or state `T` differs from the value that this
/// listing last saw. It keeps a clone of that value in a [`Local`].
pub fn changed<T: Clone + PartialEq>(value: &T, mut last_seen: Local<'_, Option<T>>) -> bool {
    match &mut *last_seen {
        Some(last) if last == value => return false,
        // This reuses the memory of the last clone.
        Some(last) => last.clone_from(value),
        none => *none = Some(value.clone()),
    }
    true
}

/// True in that state. Unlike a filter it can be combined with other conditions, but the checker
/// cannot see it, and it does not declare the state.
pub const fn in_state<S: State>(state: S) -> impl Fn(&S) -> bool + Copy {
    move |current| StateMask::from(state).contains(*current)
}

/// True when it has an event to read. It is a reader of its own, and takes nothing from the
/// system that it guards.
pub fn on_event<E>(events: EventReader<'_, E>) -> bool {
    !events.is_empty()
}
