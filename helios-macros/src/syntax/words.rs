//! The words of the syntax, for the parser's suggestions and an editor's.

use proc_macro2::TokenTree;

use crate::tokens::Token;

/// The words that fit one place, each with what an editor shows for it.
#[derive(Clone, Copy)]
pub struct Words(pub &'static [(&'static str, &'static str)]);

impl Words {
    pub fn names(self) -> Vec<&'static str> {
        self.0.iter().map(|(name, _)| *name).collect()
    }

    pub fn has(self, token: &TokenTree) -> bool {
        self.0.iter().any(|(name, _)| token.is(name))
    }
}

pub const SECTIONS: Words = Words(&[
    ("resources", "The values that systems borrow: `[name:] Type [= initialiser]`."),
    ("states", "The enums that filter passes: `Mode = Mode::Title`."),
    ("events", "Each with a scope and a capacity: `pass Hit[64]`."),
    ("commands", "Changes that wait for a flush: `Damage[64] [=> handler]`."),
    ("parts", "The parts of a resource that checks its own borrows: `parts(World) { Pos, Vel }`."),
    ("managers", "Systems that run in each flush, after the commands."),
    ("startup", "Systems that run once, before the first frame."),
    ("shutdown", "Systems that run once, in the loop's method `shutdown`."),
    ("enter", "Systems that run on entering these states: `enter(Mode::Running) { .. }`."),
    ("exit", "Systems that run on leaving these states: `exit(Mode::Running) { .. }`."),
]);

pub const OF_LOOPS: Words = Words(&[
    ("pre", "The phase before `main`."),
    ("main", "The phase between `pre` and `post`."),
    ("post", "The phase after `main`."),
    ("phase", "A phase that runs where it is written: `phase render { .. }`."),
]);

pub const OF_PLUGINS: Words = Words(&[
    ("needs", "The types that another owner must declare."),
    ("stage", "Passes, or a list of systems, that a loop places: `stage step { .. }`."),
]);

pub const NODES: Words = Words(&[
    ("pass", "Systems that run in order: `pass [(filter)] [if condition] { .. }`."),
    ("parallel", "Before `pass`: its systems that do not conflict may run at once."),
    ("commit", "Shows the pass events so far to the passes after it, or does what its flags say."),
]);

pub const RELATIONS: Words = Words(&[
    ("before", "Runs it before this system or label, or each of `[a, b]`."),
    ("after", "Runs it after this system or label, or each of `[a, b]`."),
]);

pub const FLAGS: Words = Words(&[
    ("PassEvents", "Swaps the pass events."),
    ("FlushCommands", "Runs the commands that wait."),
    ("FlushManagers", "Runs the managers."),
    ("ApplyStates", "Applies the requested states, with their hooks."),
    ("Structural", "`PassEvents`, `FlushCommands` and `FlushManagers`."),
]);

pub const SETTINGS: Words = Words(&[
    ("hz", "Steps in a second: `hz = 60`."),
    ("step", "The length of a step, as a `Duration`."),
    ("max_steps", "The most steps that one frame runs."),
    (
        "pace",
        "Any type `M`. It declares the resource `Pace<M>`, which pauses and scales this phase.",
    ),
]);

pub const SCOPES: Words = Words(&[
    ("pass", "Readers see it from the next commit point to the one after."),
    ("phase", "Readers see it in the next phase."),
    ("frame", "Readers see it in the next frame."),
    ("stream", "Each reader gets it once, when it next runs."),
    ("immediate", "Its listeners get it in the next flush: `immediate Sound[8] => [play]`."),
]);

pub const OPTIONS: Words = Words(&[
    ("hold", "Keeps the events for a reader that is skipped."),
    ("drop", "Drops an event that does not fit, and counts it."),
    ("grow", "Allocates when it is full."),
]);

pub const CHECKS: Words = Words(&[
    ("empty_readers", "A reader that can never see its event."),
    ("lost_events", "Events or commands that can be lost, or wait for ever."),
    ("repeated_events", "One event that reaches two listings of a function."),
]);

pub const FUNCTIONS: Words = Words(&[
    ("new", "The arguments that initialisers can use: `fn new(seed: u64);`."),
    (
        "update",
        "The values that are lent for one frame, and its result: `fn update(input: &Input);`.",
    ),
]);

pub const AFTER_PHASE: Words =
    Words(&[("fixed", "Runs the phase in steps of one length: `fixed(hz = 60)`.")]);

pub const AFTER_STAGE: Words = Words(&[
    ("fixed", "The stage must be placed in a fixed phase."),
    ("needs", "The types that another owner must declare, if this stage is placed."),
]);

pub const AMEND: Words =
    Words(&[("amend", "Adds to another owner's declaration: `amend Contact[256, grow]`.")]);

pub const NEEDS: Words = Words(&[
    ("event", "Another owner's event."),
    ("command", "Another owner's command."),
    ("state", "Another owner's state."),
    ("part", "A part that another owner lists under `parts`."),
    ("plugin", "All that this plugin owns."),
]);

pub const ATTRIBUTES: Words = Words(&[
    ("allow", "Permits what the checker would report."),
    ("cfg", "Leaves this out, unless the predicate holds."),
    ("derive", "With `Clone`: a copy of the loop is a snapshot."),
    ("dynamic", "Names a twin of the loop that can be edited: `#[dynamic(Twin)]`."),
    ("hold", "Keeps these events for the readers inside, while they are skipped."),
    ("no_alloc", "Keeps every buffer inside the loop."),
    ("record", "Puts this lent value into recordings."),
    ("reset", "Starts the `Local`s inside again, on entering these states."),
    (
        "save",
        "Gives the loop `save` and `load`. On an item: `#[save(skip)]` or `#[save(name = \"..\")]`.",
    ),
    ("unplaced", "The stages of this plugin that are left out."),
]);
