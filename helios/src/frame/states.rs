//! The order in which states change and their hooks run.

use crate::blueprint::{Edge, Mask};
use crate::state::{Change, HookTrigger, StateCell, children_first, parent_of, parents_first};

/// A loop of either kind, between two of its systems.
pub(crate) trait Running {
    fn cells(&mut self) -> &mut [StateCell];
    /// The blueprint's table of that name.
    fn parents(&self) -> &'static [Option<Mask>];
    /// Follows a change of the cells' values, before any system sees them.
    fn show_states(&mut self) {}
    fn run_hooks(&mut self, trigger: HookTrigger);
    /// Discards the events that do not outlast the change.
    fn discard(&mut self, change: Change);
    /// Starts the `Local`s again whose `#[reset(..)]` the change enters.
    fn reset(&mut self, change: Change);
    /// Whether one of the loop's own commands or an immediate event waits, or a handler has run since
    /// the managers did.
    fn needs_flush(&self) -> bool;
    /// Runs the commands, the managers and the listeners.
    fn full_flush(&mut self, commands: Commands);
}

/// Which of the waiting commands a flush runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Commands {
    All,
    /// Not those that the host has submitted, which are meant for the state that is about to begin.
    Own,
}

/// What follows the start-up systems.
pub(crate) fn enter_initial_states(game: &mut impl Running) {
    game.full_flush(Commands::All);
    for state in parents_first(game.cells().len(), game.parents()) {
        let change = game.cells()[state.0].first_entry(state);
        game.reset(change);
        game.run_hooks(change.at(Edge::Enter));
    }
    game.full_flush(Commands::All);
}

/// What precedes the shutdown systems.
pub(crate) fn exit_current_states(game: &mut impl Running) {
    for state in children_first(game.cells().len(), game.parents()) {
        let change = game.cells()[state.0].last_exit(state);
        game.run_hooks(change.at(Edge::Exit));
        game.discard(change);
    }
    game.full_flush(Commands::All);
}

/// Takes all the requests together. The old states end, with all their work done, before any new one begins.
#[cold]
pub(crate) fn apply_states(game: &mut impl Running) {
    let (count, parents) = (game.cells().len(), game.parents());
    let mut changes = false;
    for state in parents_first(count, parents) {
        let parent = parent_of(parents, state).map(|mask| (mask, game.cells()[mask.state.0]));
        changes |= game.cells()[state.0].decide(parent);
    }
    if !changes {
        return;
    }

    finish_own_work(game);
    for state in children_first(count, parents) {
        if let Some(change) = game.cells()[state.0].leaving(state) {
            game.run_hooks(change.at(Edge::Exit));
        }
    }
    finish_own_work(game);

    for state in parents_first(count, parents) {
        let cell = &mut game.cells()[state.0];
        if let (Some(left), Some(entered)) = (cell.change(state), cell.switch(state)) {
            game.discard(left);
            // The two differ only in a sub-state that goes and comes again.
            if !parents.is_empty() {
                game.discard(entered);
            }
            game.reset(entered);
        }
    }
    game.show_states();

    for state in parents_first(count, parents) {
        if let Some(change) = game.cells()[state.0].change(state) {
            game.run_hooks(change.at(Edge::Enter));
        }
    }
    game.full_flush(Commands::All);
}

#[inline]
fn finish_own_work(game: &mut impl Running) {
    if game.needs_flush() {
        game.full_flush(Commands::Own);
    }
}
