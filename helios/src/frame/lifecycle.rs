//! The order of start-up and of shutdown, and the status that each leaves behind.

use super::states::{Commands, Running, enter_initial_states, exit_current_states};
use super::status::Status;
use crate::util::span;

/// What start-up and shutdown need of a loop, beyond what a change of state does.
pub(crate) trait Lifecycle: Running {
    fn name(&self) -> &'static str;
    fn status(&mut self) -> &mut Status;
    fn run_startup_systems(&mut self);
    fn run_shutdown_systems(&mut self);
    /// Makes the `extern` events that were pushed outside a frame visible to the host.
    fn show_events_to_host(&mut self);
}

/// Runs start-up, unless it has run. The loop is then `Ready`, unless a system returned an error.
///
/// # Panics
///
/// If the loop is poisoned, or has been shut down.
#[track_caller]
pub(crate) fn ensure_started(game: &mut impl Lifecycle) {
    let name = game.name();
    if game.status().needs_startup(name) {
        span!(target: "helios::frame", "startup");
        *game.status() = Status::Starting;
        game.run_startup_systems();
        enter_initial_states(game);
        if *game.status() == Status::Starting {
            *game.status() = Status::Ready;
        }
    }
}

/// The host's `start`. No frame follows that would show the host what start-up has pushed.
#[track_caller]
pub(crate) fn start(game: &mut impl Lifecycle) {
    let is_new = *game.status() == Status::New;
    ensure_started(game);
    if is_new {
        game.show_events_to_host();
    }
}

/// The host's `shutdown`. It runs nothing unless the loop is `Ready`.
pub(crate) fn shut_down(game: &mut impl Lifecycle) {
    match *game.status() {
        Status::New => {}
        Status::Ready => {
            span!(target: "helios::frame", "shutdown");
            *game.status() = Status::ShuttingDown;
            exit_current_states(game);
            game.run_shutdown_systems();
            game.full_flush(Commands::All);
            game.show_events_to_host();
        }
        _ => return,
    }
    *game.status() = Status::ShutDown;
}
