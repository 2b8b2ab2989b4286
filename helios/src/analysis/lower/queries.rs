//! What a running loop asks of the analysis, about its channels.

use crate::analysis::Analysis;
use crate::analysis::links::each_link;
use crate::blueprint::{CommandSpec, CursorId, EventSpec, Kind, Overflow, PhaseId, Scope, SlotId};
use crate::channel::{LogShape, record_size};
use crate::util::each;

impl Analysis<'_> {
    /// The cursor that the readers of `event` in the fixed phase `phase` share.
    pub(crate) const fn phase_cursor(&self, event: SlotId, phase: PhaseId) -> Option<CursorId> {
        each_link!(reader in self, self.slots[event.0].readers => {
            if !reader.is_held && self.blueprint.nodes[self.read_at(reader.system).0].phase.0 == phase.0 {
                return reader.cursor;
            }
        });
        None
    }

    /// Whether `event` waits for some reader in `phase`.
    pub(super) const fn has_cursor_in(&self, event: SlotId, phase: PhaseId) -> bool {
        each_link!(reader in self, self.slots[event.0].readers => {
            if reader.cursor.is_some() && self.blueprint.nodes[self.read_at(reader.system).0].phase.0 == phase.0 {
                return true;
            }
        });
        false
    }

    /// A system's part of [`Analysis::own_cursors`], in the order of its parameters.
    #[cfg(feature = "dynamic")]
    pub(crate) const fn own_cursors_of(
        &self,
        system: crate::blueprint::SystemId,
    ) -> &[Option<crate::channel::OwnCursor>] {
        let (start, len) = self.systems[system.0].own_cursors;
        self.own_cursors.split_at(start).1.split_at(len).0
    }

    /// The number of pushes that always fits, if it cannot change.
    pub(crate) const fn constant_limit(&self, channel: SlotId) -> Option<usize> {
        let facts = &self.slots[channel.0];
        match self.blueprint.slots[channel.0].kind {
            Kind::Event(EventSpec { overflow: Overflow::Grow, .. })
            | Kind::Command(CommandSpec { overflow: Overflow::Grow, .. }) => None,
            // What waits elsewhere takes room away.
            _ if !facts.shape.is_batched() || facts.shape.stretches || facts.chained => None,
            _ => Some(facts.shape.capacity),
        }
    }

    /// Whether the writer of a stream finds room for just its capacity, unless its pass is repeating.
    pub(crate) const fn finds_whole_capacity(&self, event: SlotId) -> bool {
        let shape = &self.slots[event.0].shape;
        let Some(spec) = self.blueprint.event(event) else { return false };
        shape.is_stream()
            && !(shape.waits || shape.is_read_by_writer || spec.external)
            && !matches!(spec.overflow, Overflow::Grow)
            && self.has_sole_writer(event)
    }

    /// What a load or an edit must know to put events into the channel of `event`.
    #[cfg(any(feature = "dynamic", feature = "save"))]
    pub(crate) const fn target(&self, event: SlotId) -> crate::channel::Target {
        let shape = self.slots[event.0].shape;
        let (first_lane, second_lane) = match shape.delivery {
            crate::channel::Delivery::Lanes => {
                (self.lane(event, PhaseId(0), 0), self.lane(event, PhaseId(0), 1))
            }
            _ => (None, None),
        };
        crate::channel::Target { shape, first_lane, second_lane }
    }

    /// Whether one system alone pushes `event`, in a pass that finds none of its capacity used.
    pub(crate) const fn has_sole_writer(&self, event: SlotId) -> bool {
        let Some(EventSpec { scope, .. }) = self.blueprint.event(event) else { return false };
        let Some(first) = self.slots[event.0].writers.first else { return false };
        let writer = self.links[first.0];
        match (writer.next, self.blueprint.systems[writer.system.0].place.pass()) {
            // Other events pile up over the steps of a fixed phase.
            (None, Some(pass)) => {
                matches!(scope, Scope::Pass | Scope::Immediate)
                    || self.blueprint.repeats(pass).is_none()
            }
            _ => false,
        }
    }

    pub(super) const fn command_alignment(&self) -> usize {
        let mut alignment = 1;
        each!(slot in self.blueprint.slots => {
            if let Kind::Command(command) = &slot.kind && command.layout.align() > alignment {
                alignment = command.layout.align();
            }
        });
        alignment
    }

    /// The room that the log of commands needs.
    pub(crate) const fn log_shape(&self) -> LogShape {
        let mut shape = LogShape { alignment: self.command_alignment(), ..LogShape::EMPTY };
        each!(slot in 0, self.slots.len() => {
            shape.bytes += self.command_bytes(SlotId(slot), shape.alignment);
            shape.spare_bytes += self.spare_bytes(SlotId(slot), shape.alignment);
            shape.has_extern |= matches!(self.blueprint.slots[slot].kind, Kind::Command(CommandSpec { external: true, .. }));
            shape.is_chained |= self.slots[slot].chained;
        });
        // A serial build needs no side logs.
        each!(index in 0, if cfg!(feature = "parallel") && shape.bytes > 0 { self.systems.len() } else { 0 } => {
            let Some(side) = self.systems[index].side_log else { continue };
            let mut bytes = 0_usize;
            each!(parameter in self.blueprint.systems[index].uses => {
                bytes = bytes.saturating_add(self.command_bytes(parameter.slot, shape.alignment));
                bytes = bytes.saturating_add(self.spare_bytes(parameter.slot, shape.alignment));
            });
            shape.sides = if side < shape.sides { shape.sides } else { side + 1 };
            shape.side_bytes = if bytes < shape.side_bytes { shape.side_bytes } else { bytes };
        });
        shape
    }

    /// What a full queue takes of the log, or 0 for a slot of another kind.
    const fn command_bytes(&self, slot: SlotId, alignment: usize) -> usize {
        let Kind::Command(command) = &self.blueprint.slots[slot.0].kind else { return 0 };
        self.slots[slot.0].shape.capacity * record_size(command.layout, alignment)
    }

    /// What the host's commands of one frame take beside that, in a queue that stretches.
    const fn spare_bytes(&self, slot: SlotId, alignment: usize) -> usize {
        if self.slots[slot.0].shape.stretches { self.command_bytes(slot, alignment) } else { 0 }
    }

    /// The summed capacity of all commands.
    pub(crate) const fn command_capacity(&self) -> usize {
        let mut sum = 0_usize;
        each!(index in 0, self.slots.len() => {
            if let Kind::Command(_) = self.blueprint.slots[index].kind {
                sum = sum.saturating_add(self.slots[index].shape.capacity);
            }
        });
        sum
    }
}
