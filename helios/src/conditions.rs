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

use crate::{EventReader, Local, State, StateMask, Time};

/// What [`every`] keeps in its [`Local`].
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    waited: Duration,
    /// The end of the last delta seen, so that a pass that repeats does not add it again.
    seen_until: Duration,
}

/// True once each `interval` of the deltas that it has seen: in a fixed phase its steps, and
/// nothing while it is skipped. It keeps the remainder, but makes up no missed beat.
pub const fn every(interval: Duration) -> impl Fn(&Time, Local<'_, Timer>) -> bool + Copy {
    move |time, mut timer| {
        if core::mem::replace(&mut timer.seen_until, time.elapsed()) != time.elapsed() {
            timer.waited = timer.waited.saturating_add(time.delta());
        }
        let Some(beyond) = timer.waited.checked_sub(interval) else { return false };
        timer.waited = if beyond < interval { beyond } else { remainder(beyond, interval) };
        true
    }
}

#[cold]
#[expect(clippy::cast_possible_truncation, reason = "the remainder is below a `Duration`")]
fn remainder(time: Duration, interval: Duration) -> Duration {
    let (nanos, second) = (
        time.as_nanos().checked_rem(interval.as_nanos()).unwrap_or(0),
        Duration::from_secs(1).as_nanos(),
    );
    Duration::new((nanos / second) as u64, (nanos % second) as u32)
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
