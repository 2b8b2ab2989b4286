//! Sizes each channel, and gives a mark to each reader whose events wait.

use super::Checker;
use super::tables::Shape;
use super::traffic::{each_link, each_site};
use crate::each::each;
use crate::plan::{Access, EventSpec, Kind, Mark, Scope, SlotId};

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
