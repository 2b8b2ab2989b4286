//! Finds what is probably a mistake, in loops that can run.
//!
//! Each check of an event first rules out the usual loop in a step or two, since the compiler
//! interprets it.

mod declarations;
mod missed;
mod pause;
mod repeated;
mod starved;
mod states;

use crate::analysis::tables::LinkId;
use crate::analysis::{Analyser, Analysis};
use crate::blueprint::{EventSpec, SlotId, SystemId};
use states::States;

/// A warning about two systems that use one event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Warning {
    pub(crate) concern: Concern,
    pub(crate) event: SlotId,
    pub(crate) ends: [SystemId; 2],
}

/// Each says what the two ends are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Concern {
    /// A writer that reaches some readers, and a reader that it never reaches.
    MissedReader,
    /// A reader in a fixed phase, and a writer there whose events a pause would destroy.
    LostInPause,
    /// A held reader, and one that its backlog would starve.
    Starved,
    /// A listing of a function, and an earlier one that can see the same event.
    Repeated,
}

/// The part that an entry has in a warning. The macro has a text for each.
#[derive(Clone, Copy)]
pub enum End {
    /// The writer of `Concern::MissedReader`.
    MissingWriter,
    /// The reader that it misses.
    MissedReader,
    /// The reader of `Concern::LostInPause`.
    PausedReader,
    /// The writer whose events would be destroyed.
    PausedWriter,
    /// The held reader of `Concern::Starved`.
    HeldReader,
    /// The reader that it would starve.
    StarvedReader,
    /// The later listing of `Concern::Repeated`.
    LaterListing,
    /// The earlier listing.
    EarlierListing,
}

impl End {
    /// No warning: `Time` is not an event.
    pub(crate) const NO_TEXT: usize = Self::MissingWriter.text(SlotId::TIME.0);

    /// Numbers the text about an event's slot, or for `LaterListing` about a function's first listing.
    pub const fn text(self, subject: usize) -> usize {
        subject * (Self::EarlierListing as usize + 1) + self as usize
    }
}

/// What the checks keep for one reader or writer.
#[derive(Clone, Copy)]
pub(crate) struct LinkNotes {
    /// The warnings that it is the first end of. It can have only one about lost events.
    loss: Option<Warning>,
    repeat: Option<Warning>,
    /// The last reader before it that is a listing of the same function.
    earlier_listing: Option<LinkId>,
    /// For a function's last listing: the last writer that was found to reach any of them.
    reached_by: Option<LinkId>,
    /// The next in a list of those that run under different filters.
    next_unlike: Option<LinkId>,
}

impl LinkNotes {
    pub(crate) const NONE: Self = Self {
        loss: None,
        repeat: None,
        earlier_listing: None,
        reached_by: None,
        next_unlike: None,
    };
}

/// What the checks keep for one system.
#[derive(Clone, Copy)]
pub(crate) struct SystemNotes {
    /// The [`End::text`] of the first warning that it is an end of.
    pub(crate) text: usize,
    /// For a function's first listing: its last one among the readers of the event being checked.
    last_reader: Option<(SlotId, LinkId)>,
}

impl SystemNotes {
    pub(crate) const NONE: Self = Self { text: End::NO_TEXT, last_reader: None };
}

impl<'a> Analyser<'a> {
    /// For an event that has readers, and no error. `any_states` is filled when it is first needed.
    pub(super) const fn find_warnings(
        &mut self,
        slot: SlotId,
        event: &EventSpec,
        any_states: &mut Option<States<'a>>,
    ) {
        if any_states.is_none() {
            *any_states = Some(States::any(&self.blueprint));
        }
        let (Some(any), readers) = (&*any_states, self.slots[slot.0].readers) else { return };
        if !event.allow.lost_events && self.slots[slot.0].shape.waits {
            self.find_lost_in_pause(slot, event, any);
        }
        if matches!((readers.first, readers.last), (Some(first), Some(last)) if first.0 == last.0) {
            return;
        }
        let functions = self.link_listings(slot);
        if !event.allow.lost_events {
            if event.scope.crosses_frames() {
                self.find_starved(slot, event, any);
            } else {
                self.find_missed_readers(slot, functions, any);
            }
        }
        if !event.allow.repeated_events {
            self.find_repeated(slot, event, any);
        }
    }

    /// Joins the readers that are listings of one function, and returns the number of functions.
    const fn link_listings(&mut self, slot: SlotId) -> usize {
        let (mut next, mut functions) = (self.slots[slot.0].readers.first, 0);
        while let Some(id) = next {
            next = self.links[id.0].next;
            let function = self.blueprint.function(self.links[id.0].system);
            match self.systems[function.0].notes.last_reader.replace((slot, id)) {
                Some((event, earlier)) if event.0 == slot.0 => {
                    self.links[id.0].notes.earlier_listing = Some(earlier);
                }
                _ => functions += 1,
            }
        }
        functions
    }

    const fn warn(&mut self, concern: Concern, event: SlotId, link: LinkId, other: SystemId) {
        let system = self.links[link.0].system;
        let (warning, notes) =
            (Warning { concern, event, ends: [system, other] }, &mut self.links[link.0].notes);
        let (kept, own, others) = match concern {
            Concern::MissedReader => {
                (&mut notes.loss, End::MissingWriter.text(event.0), End::MissedReader)
            }
            Concern::LostInPause => {
                (&mut notes.loss, End::PausedReader.text(event.0), End::PausedWriter)
            }
            Concern::Starved => {
                (&mut notes.loss, End::HeldReader.text(event.0), End::StarvedReader)
            }
            Concern::Repeated => {
                let function = self.blueprint.function(system);
                (&mut notes.repeat, End::LaterListing.text(function.0), End::EarlierListing)
            }
        };
        *kept = Some(warning);
        self.show(system, own);
        self.show(other, others.text(event.0));
    }

    const fn show(&mut self, system: SystemId, text: usize) {
        if self.systems[system.0].notes.text == End::NO_TEXT {
            self.systems[system.0].notes.text = text;
        }
    }
}

impl Analysis<'_> {
    /// In the order of their first ends.
    #[cfg(any(feature = "dynamic", all(test, feature = "std")))]
    pub(crate) fn warnings(&self) -> impl Iterator<Item = Warning> {
        self.links.iter().flat_map(|link| [link.notes.loss, link.notes.repeat]).flatten()
    }

    const fn allows_loss(&self, system: SystemId) -> bool {
        self.blueprint.systems[system.0].allow.lost_events
    }
}
