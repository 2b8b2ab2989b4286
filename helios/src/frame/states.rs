//! The order in which states change and their hooks run.

use crate::blueprint::{Edge, StateId};
use crate::state::{HookTrigger, StateCell, Variant};

/// A loop of either kind, between two of its systems.
pub(crate) trait Running {
    fn cells(&mut self) -> &mut [StateCell];
    /// Makes `to` the value that systems see.
    fn switch(&mut self, state: StateId, to: Variant);
    fn run_hooks(&mut self, trigger: HookTrigger);
    /// Runs the commands, the managers and the listeners.
    fn full_flush(&mut self);
}

/// What follows the start-up systems.
pub(crate) fn enter_initial_states(game: &mut impl Running) {
    game.full_flush();
    for state in (0..game.cells().len()).map(StateId) {
        let trigger = game.cells()[state.0].first_entry(state);
        game.run_hooks(trigger);
    }
    game.full_flush();
}

#[cold]
pub(crate) fn apply_states(game: &mut impl Running) {
    game.cells().iter_mut().for_each(StateCell::take_request);
    let mut changed = false;
    for state in (0..game.cells().len()).map(StateId) {
        if let Some(change) = game.cells()[state.0].change(state) {
            game.run_hooks(change.at(Edge::Exit));
            game.switch(state, change.to);
            game.run_hooks(change.at(Edge::Enter));
            changed = true;
        }
    }
    if changed {
        game.full_flush();
    }
}
