//! The order in which states change and their hooks run.

use crate::blueprint::{Edge, StateId};
use crate::state::{Change, HookTrigger, StateCell, Variant};

/// A loop of either kind, between two of its systems.
pub(crate) trait Running {
    fn cells(&mut self) -> &mut [StateCell];
    /// Makes `to` the value that systems see.
    fn switch(&mut self, state: StateId, to: Variant);
    fn run_hooks(&mut self, trigger: HookTrigger);
    /// Discards the events that do not outlast the change.
    fn discard(&mut self, change: Change);
    /// Starts the `Local`s again whose `#[reset(..)]` the change enters.
    fn reset(&mut self, change: Change);
    /// Runs the commands, the managers and the listeners.
    fn full_flush(&mut self);
}

/// What follows the start-up systems.
pub(crate) fn enter_initial_states(game: &mut impl Running) {
    game.full_flush();
    for state in (0..game.cells().len()).map(StateId) {
        let change = game.cells()[state.0].first_entry(state);
        game.reset(change);
        game.run_hooks(change.at(Edge::Enter));
    }
    game.full_flush();
}

/// What precedes the shutdown systems.
pub(crate) fn exit_current_states(game: &mut impl Running) {
    for state in (0..game.cells().len()).map(StateId) {
        let change = game.cells()[state.0].last_exit(state);
        carry_out(game, state, change);
    }
    game.full_flush();
}

#[cold]
pub(crate) fn apply_states(game: &mut impl Running) {
    game.cells().iter_mut().for_each(StateCell::take_request);
    let mut changed = false;
    for state in (0..game.cells().len()).map(StateId) {
        if let Some(change) = game.cells()[state.0].change(state) {
            carry_out(game, state, change);
            changed = true;
        }
    }
    if changed {
        game.full_flush();
    }
}

fn carry_out(game: &mut impl Running, state: StateId, change: Change) {
    game.run_hooks(change.at(Edge::Exit));
    game.discard(change);
    if let Some(to) = change.to {
        game.switch(state, to);
        game.reset(change);
        game.run_hooks(change.at(Edge::Enter));
    }
}
