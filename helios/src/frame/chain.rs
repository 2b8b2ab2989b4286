//! Stops a flush whose handlers keep pushing commands.

use core::fmt;

use crate::blueprint::limits::MAX_CHAINED_COMMANDS;
use crate::blueprint::{Kind, Slot};
use crate::channel::Record;

/// Counts the commands that handlers push during one flush.
pub(crate) struct Chain {
    length: u64,
    limit: u64,
}

impl Chain {
    /// `capacity` is the commands' summed capacity, as declared.
    pub(crate) const fn new(capacity: usize) -> Self {
        let limit = (capacity as u64).saturating_mul(16);
        Self {
            length: 0,
            limit: if limit > MAX_CHAINED_COMMANDS { limit } else { MAX_CHAINED_COMMANDS },
        }
    }

    /// # Panics
    ///
    /// If `batch` makes the chain too long.
    #[inline]
    pub(crate) fn extend(&mut self, batch: impl Iterator<Item = Record> + Clone, slots: &[Slot]) {
        self.length += batch.clone().count() as u64;
        if self.length > self.limit {
            runaway(self.limit, &Names { batch, slots });
        }
    }
}

#[cold]
fn runaway(limit: u64, names: &dyn fmt::Display) -> ! {
    panic!(
        "handlers have chained more than {limit} commands in one flush, and are still pushing \
         {names}. A handler must not always push a command that leads back to itself; a manager's \
         commands wait for the next flush"
    )
}

struct Names<'a, Batch> {
    batch: Batch,
    slots: &'a [Slot],
}

impl<Batch: Iterator<Item = Record> + Clone> fmt::Display for Names<'_, Batch> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for slot in self.slots {
            if matches!(slot.kind, Kind::Command(command) if self.batch.clone().any(|record| record.tag == command.tag))
            {
                write!(f, "{}`{}`", core::mem::replace(&mut separator, ", "), slot.name)?;
            }
        }
        Ok(())
    }
}
