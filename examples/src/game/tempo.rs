//! The clock of the simulation, which the console can slow down, stop and step.

use helios::Pace;

/// Names the pace of the fixed phase.
pub struct Simulation;

/// Whether the console has stopped the clock.
pub fn is_frozen(pace: &Pace<Simulation>) -> bool {
    pace.is_paused()
}

/// Keeps one game's slow motion out of the next.
pub fn reset(pace: &mut Pace<Simulation>) {
    pace.resume();
    pace.set_speed(1.0);
}
