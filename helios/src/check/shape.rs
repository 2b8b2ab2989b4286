//! Sizes each channel, and gives a mark to each reader whose events wait.

use super::Checker;
use super::tables::Shape;
use super::traffic::{each_link, each_site};
use crate::each::each;
use crate::plan::{
    Access, CommandSpec, EventSpec, Kind, Mark, Overflow, PhaseId, Plan, Scope, SlotId,
};

impl Checker<'_> {
    pub(super) const fn shape_channels(&mut self) {
        each!(index in 0, self.blueprint.slots.len() => {
            match &self.blueprint.slots[index].kind {
                Kind::Event(event) => self.shape_event(SlotId(index), event),
                Kind::Command(command) => {
                    self.traffic[index].shape = Shape::plain(command.capacity);
                }
                _ => {}
            }
        });
        self.mark_held_readers();
    }

    const fn shape_event(&mut self, slot: SlotId, event: &EventSpec) {
        let plan = self.plan();
        let (mut pushed_in, mut steps) = (0_u128, 1);
        each_link!(writer in plan, plan.analysis.traffic[slot.0].writers => {
            each_site!(step in plan, writer.system => {
                let moment = &plan.analysis.moments[step.0];
                pushed_in |= match event.scope {
                    Scope::Pass => bit(moment.window.0),
                    Scope::Phase => bit(moment.feeds.0),
                    Scope::Frame | Scope::Immediate => 1,
                };
                if let Scope::Phase | Scope::Frame = event.scope
                    && let Some(max_steps) = plan.blueprint.repeats(step)
                    && max_steps > steps
                {
                    steps = max_steps;
                }
            });
        });
        let mut shape = Shape::plain(event.capacity.saturating_mul(steps as usize));
        match event.scope {
            Scope::Pass => {}
            Scope::Immediate => shape.batches = 0,
            Scope::Phase => {
                shape.marks = self.mark_fixed_readers(slot);
                shape.waits = shape.marks > 0;
                shape.batches = 1 + 2 * shape.marks;
            }
            Scope::Frame => {
                if event.hold {
                    shape.waits = self.traffic[slot.0].readers.first.is_some();
                } else {
                    shape.marks = self.mark_fixed_readers(slot);
                    shape.waits = shape.marks > 0;
                }
                shape.batches = if shape.waits { 2 } else { 1 };
            }
        }
        self.traffic[slot.0].shape = shape;
        self.traffic[slot.0].pushed_in = pushed_in;
    }

    /// The readers in one fixed phase share a mark. Returns the number of marks.
    const fn mark_fixed_readers(&mut self, slot: SlotId) -> usize {
        let (mut marks, mut marked_phase) = (0, None);
        let mut next = self.traffic[slot.0].readers.first;
        while let Some(id) = next {
            let link = &mut self.links[id.0];
            next = link.next;
            if let Some(step) = self.blueprint.systems[link.system.0].place.pass()
                && self.blueprint.phase_of(step).max_steps.is_some()
            {
                let phase = self.blueprint.steps[step.0].phase.0;
                if !matches!(marked_phase, Some(marked) if marked == phase) {
                    marked_phase = Some(phase);
                    marks += 1;
                }
                link.mark = Some(Mark(marks - 1));
            }
        }
        marks
    }

    /// Each reader of a `hold` event has a mark of its own.
    const fn mark_held_readers(&mut self) {
        let mut count = 0;
        each!(index in 0, self.blueprint.systems.len() => {
            let start = count;
            each!(parameter in self.blueprint.systems[index].uses => {
                if let Access::Read = parameter.access
                    && let Kind::Event(EventSpec { hold: true, .. }) =
                        self.blueprint.slots[parameter.slot.0].kind
                {
                    let shape = &mut self.traffic[parameter.slot.0].shape;
                    self.held[count] = Mark(shape.marks);
                    shape.marks += 1;
                    count += 1;
                }
            });
            self.seats[index].held = (start, count - start);
        });
    }
}

/// A position in [`Traffic::pushed_in`](super::tables::Traffic). Sharing a bit costs only a swap
/// of an empty channel.
pub(super) const fn bit(position: usize) -> u128 {
    1 << (position % 128)
}

impl Plan<'_> {
    /// The mark that the readers of `event` in the fixed phase `phase` share.
    pub(crate) const fn phase_mark(&self, event: SlotId, phase: PhaseId) -> Option<Mark> {
        each_link!(reader in self, self.analysis.traffic[event.0].readers => {
            if self.blueprint.steps[self.read_at(reader.system).0].phase.0 == phase.0 {
                return reader.mark;
            }
        });
        None
    }

    /// The marks of a system's readers of `hold` events, in the order of its parameters.
    #[cfg(feature = "dynamic")]
    pub(crate) const fn held_marks(&self, system: crate::plan::SystemId) -> &[Mark] {
        let (start, len) = self.analysis.seats[system.0].held;
        self.analysis.held.split_at(start).1.split_at(len).0
    }

    /// The number of pushes that always fits, if it cannot change.
    pub(crate) const fn constant_limit(&self, channel: SlotId) -> Option<usize> {
        let traffic = &self.analysis.traffic[channel.0];
        match self.blueprint.slots[channel.0].kind {
            Kind::Event(EventSpec { overflow: Overflow::Grow, .. })
            | Kind::Command(CommandSpec { overflow: Overflow::Grow, .. }) => None,
            // What waits elsewhere takes room away.
            _ if traffic.shape.waits || traffic.chained => None,
            _ => Some(traffic.shape.capacity),
        }
    }

    /// Whether one system alone pushes `event`, in a pass that finds nothing pending.
    pub(crate) const fn has_sole_writer(&self, event: SlotId) -> bool {
        let (Some(spec), Some(first)) =
            (self.blueprint.event(event), self.analysis.traffic[event.0].writers.first)
        else {
            return false;
        };
        let writer = self.analysis.links[first.0];
        match (writer.next, self.blueprint.systems[writer.system.0].place.pass()) {
            // Phase and frame events pile up over the steps of a fixed phase.
            (None, Some(pass)) => {
                matches!(spec.scope, Scope::Pass | Scope::Immediate)
                    || self.blueprint.repeats(pass).is_none()
            }
            _ => false,
        }
    }

    pub(crate) const fn commands_can_grow(&self) -> bool {
        each!(slot in self.blueprint.slots => {
            if let Kind::Command(CommandSpec { overflow: Overflow::Grow, .. }) = slot.kind {
                return true;
            }
        });
        false
    }

    /// The summed capacity of all commands.
    pub(crate) const fn command_capacity(&self) -> usize {
        let mut sum = 0_usize;
        each!(slot in self.blueprint.slots => {
            if let Kind::Command(command) = &slot.kind {
                sum = sum.saturating_add(command.capacity);
            }
        });
        sum
    }
}
