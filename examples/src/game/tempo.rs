//! The clock of the simulation, which the console can slow down, stop and step.

use helios::Pace;

helios::plugin! {
    /// Puts the clock back to its normal speed.
    pub plugin Tempo;
    needs { Pace<Simulation> }
    stage reset { reset }
}

/// Names the pace of the fixed phase.
pub struct Simulation;

/// Whether the console has stopped the clock.
pub fn is_frozen(pace: &Pace<Simulation>) -> bool {
    pace.is_paused()
}

/// Keeps one game's slow motion out of the next.
fn reset(pace: &mut Pace<Simulation>) {
    pace.resume();
    pace.set_speed(1.0);
}
