//! What a load has decoded, and will apply once the whole file has proved good.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use super::store::Store;
use crate::blueprint::{SlotId, Tag};
use crate::encoding::{Error, Format};

/// What a save is loaded for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// To play on, at the rates that the loop declares.
    Play,
    /// To begin a replay, at the recorded rates.
    Replay,
    /// To follow an edit in a replay. What the recording lacks is not from another game, and stays.
    Edit,
}

/// What has been decoded so far.
pub(crate) struct Staged<S> {
    pub(super) format: Format,
    pub(super) goal: Goal,
    #[expect(clippy::type_complexity)]
    pub(super) changes: Vec<Box<dyn FnOnce(&mut S)>>,
    pub(super) started: bool,
    /// The slots of the channels that the changes replace.
    pub(super) channels: BTreeSet<usize>,
    pub(super) order: Order<S>,
    pub(super) unknown: Vec<String>,
}

impl<S> Staged<S> {
    pub(super) fn new(format: Format, goal: Goal) -> Self {
        Self {
            format,
            goal,
            changes: Vec::new(),
            started: false,
            channels: BTreeSet::new(),
            order: Order::default(),
            unknown: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, change: impl FnOnce(&mut S) + 'static) {
        self.changes.push(Box::new(change));
    }
}

/// Pushes the next of the commands of one type that a file has.
type Push<S> = Box<dyn FnMut(&mut S)>;

/// The commands of a file, and what it says about their order.
pub(super) struct Order<S> {
    /// Each queue that is loaded, by its tag, with its length.
    pub(super) queues: BTreeMap<u8, (SlotId, usize, Push<S>)>,
    /// Stretches of commands of one type.
    pub(super) runs: Vec<(Tag, usize)>,
}

impl<S> Default for Order<S> {
    fn default() -> Self {
        Self { queues: BTreeMap::new(), runs: Vec::new() }
    }
}

impl<S: Store> Order<S> {
    /// Refuses an order that does not have exactly one place for each command that is loaded.
    pub(super) fn check(&mut self, names: &[&str]) -> Result<(), Error> {
        let contradiction = |slot: SlotId| {
            let name = names[slot.0];
            Error::damaged(format_args!("`{name}` disagrees with the order of commands"))
                .about(name)
        };
        for &(tag, count) in &self.runs {
            if let Some((slot, left, _)) = self.queues.get_mut(&tag.0) {
                *left = left.checked_sub(count).ok_or_else(|| contradiction(*slot))?;
            }
        }
        self.queues
            .values()
            .find(|(_, left, _)| *left > 0)
            .map_or(Ok(()), |&(slot, ..)| Err(contradiction(slot)))
    }

    /// Pushes the commands, once the order has been checked and their queues have been emptied.
    pub(super) fn push(mut self, store: &mut S) {
        for (tag, count) in self.runs {
            if let Some((.., push)) = self.queues.get_mut(&tag.0) {
                (0..count).for_each(|_| push(store));
            }
        }
    }
}
