//! The text of every error that the checker reports: what is wrong, why, and what to change.
//!
//! `{{one~other}}` is the first for a `gameloop!`, and the second for the builder.

use crate::analysis::check::finding::{Miss, Misuse, Side};
use crate::blueprint::Scope;

pub(super) const fn headline(side: Side) -> &'static str {
    match side {
        Side::Reader => "`<<reader>>` can never see a `<<type>>` event",
        Side::Writer => "the `<<type>>` events that `<<writer>>` pushes reach no reader",
    }
}

pub(super) const fn whereabouts(side: Side) -> &'static str {
    match side {
        Side::Reader => {
            "\nwhere: `<<writer>>`<<role>> pushes it <<pushed at>>; `<<reader>>` reads it <<read at>>"
        }
        Side::Writer => {
            "\nwhere: `<<writer>>`<<role>> pushes them <<pushed at>>; the nearest reader is \
             `<<reader>>`, <<read at>>"
        }
    }
}

pub(super) const ALLOW_READER: &str = "\nnote:  if this is intended, {{put `#[allow(empty_readers)]`~call `allow_empty_readers`}} on the reader";

/// A reader that is allowed to miss its writer can leave that writer with no reader.
pub(super) const fn escape(side: Side) -> &'static str {
    match side {
        Side::Reader => {
            "\nnote:  if this is intended, {{put `#[allow(empty_readers, lost_events)]`~call `allow_empty_readers` and `allow_lost_events`}} on the event"
        }
        Side::Writer => {
            "\nnote:  if this is intended, {{put `#[allow(lost_events)]`~call `allow_lost_events`}} on the writer"
        }
    }
}

pub(super) const UNWRITTEN: &str = "\n\
    why:   nothing in this loop writes `<<type>>`\n\
    help:  add a system that takes `EventWriter<<<type>>>`, or declare it as \
    {{`extern <<host scope>> <<type>>[..]`~`Event::<<host scope>>(..).external()`}} and `send` it from the host";

pub(super) const WRITER_NEVER_RUNS: &str = "\n\
    why:   it is written by `<<writer>>`<<role>> but nothing pushes that command\n\
    help:  add a system that takes `CommandWriter<<<command>>>`, or {{declare the command `extern`~call `external` on the command}} \
    and `submit` it from the host";

pub(super) const ZERO_CAPACITY: &str = "`<<type>>` has a capacity of 0\n\
    why:   the capacity is the number of pushes that fit, so none would\n\
    help:  give it a capacity of at least 1{{, as in `<<type>>[64]`~}}";

pub(super) const IMPOSSIBLE_CAPACITY: &str = "`<<type>>` has a capacity that no memory can hold\n\
    why:   all of a capacity is reserved when the loop is built, and a buffer may take at most 16 GiB\n\
    help:  for a channel without a limit, start small and let it grow: {{`<<type>>[64, grow]`~call `grow_when_full` on it}}";

pub(super) const IMPOSSIBLE_STEPS: &str = "`<<type>>` has a capacity that no memory can hold\n\
    why:   a fixed phase pushes it, so its capacity is reserved `max_steps` times over, and a buffer \
    may take at most 16 GiB\n\
    help:  lower the capacity, or the phase's `max_steps`";

pub(super) const CANNOT_HOLD: &str = "`<<type>>` cannot be held\n\
    why:   only `frame` and `stream` events can wait for a reader that is skipped\n\
    help:  declare it as {{`stream <<type>>[..]` or `frame <<type>>[..]`~`Event::stream(..)` or `Event::frame(..)`}}";

pub(super) const WRITER_IN_SHUTDOWN: &str = "\n\
    why:   it is written only by `<<writer>>`, and no pass runs after shutdown\n\
    help:  push it from a system in a pass, or make it {{`immediate`~`Event::immediate(..)`}} and the reader its listener";

pub(super) const fn miss(miss: Miss, scope: Scope) -> &'static str {
    match miss {
        Miss::NoCommit => {
            "\nwhy:   a pass event becomes visible at a commit point, and there is none between them\n\
             help:  put {{`commit`~`.commit(CommitPoint::PassEvents)`}} after the writer, and the reader in a pass after that commit"
        }
        Miss::CommitLacksFlag(_) => {
            "\nwhy:   <<commit>> lies between them, but lacks `PassEvents`, the flag that makes pass \
             events visible\n\
             help:  add the flag to that commit: {{`commit(PassEvents | ..)`~`.commit(CommitPoint::PassEvents | ..)`}}"
        }
        Miss::CommitOfPlugin(_) => {
            "\nwhy:   <<commit>> lies between them, but a plugin's commit swaps only that plugin's own \
             pass events\n\
             help:  put a `commit` of the loop between the writer and the reader; or, if they are in one \
             stage, make `<<type>>` a `stream`"
        }
        Miss::PushedAfterSwap => {
            "\nwhy:   a commit point swaps pass events before it runs anything, so what is pushed \
             there waits for the next one\n\
             help:  put a second {{`commit`~`.commit(CommitPoint::PassEvents)`}} between that commit and the reader's pass"
        }
        Miss::SwappedAway => {
            "\nwhy:   a pass event is visible only until the next commit, and a second commit has \
             swapped it away: <<commit>>\n\
             help:  move the reader before that commit, or take `PassEvents` out of it{{ (a bare \
             `commit` is `commit(PassEvents)`)~}}"
        }
        Miss::WriterLater => {
            "\nwhy:   the writer comes later than the reader, and pass events are cleared before the \
             reader runs again\n\
             help:  order them writer, `commit`, reader; or declare {{`frame <<type>>[..]`~it as `Event::frame(..)`}} to read \
             them in the next frame"
        }
        Miss::OtherPhase => {
            "\nwhy:   a pass event never leaves its phase, and this one belongs to another phase, \
             `<<counted phase>>`\n\
             help:  move both into one phase with a `commit` between them; or declare \
             {{`phase <<type>>[..]`~it as `Event::phase(..)`}} to read in the next phase, or \
             {{`frame <<type>>[..]`~`Event::frame(..)`}} in the next frame"
        }
        Miss::ClearedByFixedStep => {
            "\nwhy:   `<<reader phase>>` is a fixed phase, and each of its steps begins by clearing \
             all pass events\n\
             help:  declare {{`frame <<type>>[..]`~it as `Event::frame(..)`}}, which waits for the next step"
        }
        Miss::NotPreviousPhase => {
            "\nwhy:   a phase event is visible only in the phase after its own, here `<<fed phase>>`; \
             a reader in `<<reader phase>>` sees those of `<<feeding phase>>`\n\
             help:  move the reader to `<<fed phase>>`, or declare {{`frame <<type>>[..]`~it as `Event::frame(..)`}} to read them \
             anywhere in the next frame"
        }
        Miss::FlushedTooLate => match scope {
            Scope::Phase => {
                "\nwhy:   that flush comes after the phase's events are swapped, so these count as \
                 pushed in `<<counted phase>>` and are visible in `<<fed phase>>`\n\
                 help:  add {{`commit(<<flush flag>>)`~`.commit(CommitPoint::<<flush flag>>)`}} at the end of `<<writer phase>>`, so that the \
                 writer runs before the swap"
            }
            _ => {
                "\nwhy:   that flush comes after the reader, and what it pushes belongs to the next \
                 phase\n\
                 help:  put {{`commit(<<flush flag>>)` and then `commit`~\
                 `.commit(CommitPoint::<<flush flag>>).commit(CommitPoint::PassEvents)`}} before the reader's pass"
            }
        },
        Miss::DiscardedBetween(_) => {
            "\nwhy:   the writer runs in <<writer states>> and the reader in <<reader states>>, and the \
             change from one to the other discards the event, because of its {{`in`~`only_in`}}\n\
             help:  name the states of both {{after `in`~in `only_in`}}, or remove it"
        }
        Miss::DiscardedWithHook(_) => {
            "\nwhy:   the event's {{`in`~`only_in`}} discards it after the `exit` hooks of each change across its mask, \
             and one such change comes before the reader runs, in <<reader states>>\n\
             help:  push it from the `enter` hook of the reader's state, or remove {{`in`~`only_in`}}"
        }
        Miss::FiltersExclude(_) => {
            "\nwhy:   their state filters exclude each other, and no state is applied between them: \
             the writer runs in <<writer states>>, the reader in <<reader states>>\n\
             help:  let the filters share a state, or put {{`commit(ApplyStates)`~`.commit(CommitPoint::ApplyStates)`}} between the two passes"
        }
    }
}

pub(super) const fn misuse(misuse: Misuse) -> &'static str {
    match misuse {
        Misuse::Aliased => {
            "`<<system>>` takes `&mut <<type>>` beside another borrow of `<<type>>`\n\
             why:   both would refer to the same value, and `&mut` must be the only way to it\n\
             help:  take `&mut <<type>>` once, and read through it too"
        }
        Misuse::ClaimedTwice => {
            "`<<system>>` claims `&mut <<type>>` beside another claim on `<<type>>`\n\
             why:   `&mut` must be the only way to a part of `<<whole>>`, and nothing shows that the two cannot meet\n\
             help:  for two queries, let one require a component `T`, and wrap the other as `Without<_, &T>`; \
             or claim it once, and tell the cases apart inside"
        }
        Misuse::WholeBesideParts => {
            "`<<system>>` borrows all of `<<type>>` beside a parameter that claims parts of it\n\
             why:   a plain borrow can reach every part, so it conflicts with all claims\n\
             help:  do everything through the plain borrow, or everything through claims"
        }
        Misuse::PartOfAnother => {
            "`<<system>>` claims `<<type>>` from a resource that does not have it\n\
             why:   `<<type>>` is listed as a part of `<<whole>>`\n\
             help:  claim it as `Parts<<<whole>>, &<<type>>>`, or list it under the other resource"
        }
        Misuse::TwoEventWriters => {
            "`<<system>>` takes `EventWriter<<<type>>>` twice\n\
             why:   both would write to the same buffer\n\
             help:  take one writer, and pass it on as `&mut`"
        }
        Misuse::TwoCommandWriters => {
            "`<<system>>` takes `CommandWriter<<<type>>>` twice\n\
             why:   both would write to the same queue\n\
             help:  take one writer, and pass it on as `&mut`"
        }
        Misuse::TwoRequests => {
            "`<<system>>` takes `NextState<<<type>>>` twice\n\
             why:   both would write the same request\n\
             help:  take it once, and pass it on as `&mut`"
        }
        Misuse::MutableState => {
            "`<<system>>` takes `&mut <<type>>`, but `<<type>>` is a state\n\
             why:   a state changes only where states are applied, so that its hooks run\n\
             help:  take `NextState<<<type>>>` and call `set`, or `&<<type>>` to read it"
        }
        Misuse::MutableTime => {
            "`<<system>>` takes `&mut Time`\n\
             why:   only the loop advances its clock\n\
             help:  take `&Time`; to slow or stop the game, give a fixed phase a `pace`"
        }
        Misuse::MutableLent => {
            "`<<system>>` takes `&mut <<type>>`, but `update` is lent only `&<<type>>`\n\
             why:   a value lent as `&` cannot be changed\n\
             help:  take `&<<type>>`, or {{lend it as `&mut <<type>>` in `fn update(..);`~declare it with `lend_mut`}}"
        }
        Misuse::ReadsImmediate => {
            "`<<system>>` takes `EventReader<<<type>>>`, but `<<type>>` is an immediate event\n\
             why:   immediate events go to their listeners after each flush, and have no readers\n\
             help:  take `&<<type>>` first and list the system as a listener, \
             {{`immediate <<type>>[..] => [<<system>>]`~`Event::immediate(..).listener(<<system>>)`}}; or give the event another scope"
        }
        Misuse::ReadsOutsidePass => {
            "`<<system>>`<<role>> takes `EventReader<<<type>>>`\n\
             why:   only the systems and conditions in passes read events\n\
             help:  read `<<type>>` in a pass, and leave what this system needs in a resource or a \
             command"
        }
        Misuse::ListenerWritesEvent => {
            "`<<system>>`, a listener, takes `EventWriter<<<type>>>`\n\
             why:   listeners run last in a flush and see a finished world, so they push nothing\n\
             help:  make it the handler of a command instead, or leave a note in a resource"
        }
        Misuse::ListenerWritesCommand => {
            "`<<system>>`, a listener, takes `CommandWriter<<<type>>>`\n\
             why:   listeners run last in a flush and see a finished world, so they push nothing\n\
             help:  make it the handler of a command instead, or leave a note in a resource"
        }
        Misuse::TransitionOutsideHook => {
            "`<<system>>` takes `Transition<<<type>>>`, but is not a hook of `<<type>>`\n\
             why:   only the `enter` and `exit` hooks of a state run while it changes\n\
             help:  {{list it under `enter(<<type>>::..)` or `exit(<<type>>::..)`~\
             add it with the builder's `enter` or `exit`}}, or take `&<<type>>` for the \
             current state"
        }
        Misuse::ListenerRequests => {
            "`<<system>>`, a listener, takes `NextState<<<type>>>`\n\
             why:   listeners run last in a flush and see a finished world, so they request nothing\n\
             help:  make it the handler of a command instead, or leave a note in a resource"
        }
    }
}
