//! Sizes each channel, and gives a cursor to each reader whose events wait.

use crate::analysis::Analyser;
use crate::analysis::links::{each_link, each_site};
use crate::blueprint::{Access, CursorId, EventSpec, Kind, Scope, SlotId};
use crate::channel::Shape;
use crate::util::each;

impl Analyser<'_> {
    pub(crate) const fn shape_channels(&mut self) {
        each!(index in 0, self.blueprint.slots.len() => {
            match &self.blueprint.slots[index].kind {
                Kind::Event(event) => self.shape_event(SlotId(index), event),
                Kind::Command(command) => {
                    self.slots[index].shape = Shape::plain(command.capacity);
                }
                _ => {}
            }
        });
        self.assign_held_cursors();
    }

    const fn shape_event(&mut self, slot: SlotId, event: &EventSpec) {
        let analysis = self.analysis();
        let (mut pushed_in, mut steps) = (0_u128, 1);
        each_link!(writer in analysis, analysis.slots[slot.0].writers => {
            each_site!(node in analysis, writer.system => {
                let facts = &analysis.nodes[node.0];
                pushed_in |= match event.scope {
                    Scope::Pass => bit(facts.window.0),
                    Scope::Phase => bit(facts.feeds.0),
                    Scope::Frame | Scope::Immediate => 1,
                };
                if let Scope::Phase | Scope::Frame = event.scope
                    && let Some(max_steps) = analysis.blueprint.repeats(node)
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
                shape.cursors = self.assign_phase_cursors(slot);
                shape.waits = shape.cursors > 0;
                shape.batches = 1 + 2 * shape.cursors;
            }
            Scope::Frame => {
                if event.hold {
                    shape.waits = self.slots[slot.0].readers.first.is_some();
                } else {
                    shape.cursors = self.assign_phase_cursors(slot);
                    shape.waits = shape.cursors > 0;
                }
                shape.batches = if shape.waits { 2 } else { 1 };
            }
        }
        self.slots[slot.0].shape = shape;
        self.slots[slot.0].pushed_in = pushed_in;
    }

    /// The readers in one fixed phase share a cursor. Returns the number of cursors.
    const fn assign_phase_cursors(&mut self, slot: SlotId) -> usize {
        let (mut cursors, mut last_phase) = (0, None);
        let mut next = self.slots[slot.0].readers.first;
        while let Some(id) = next {
            let link = &mut self.links[id.0];
            next = link.next;
            if let Some(node) = self.blueprint.systems[link.system.0].place.pass()
                && self.blueprint.phase_of(node).max_steps.is_some()
            {
                let phase = self.blueprint.nodes[node.0].phase.0;
                if !matches!(last_phase, Some(marked) if marked == phase) {
                    last_phase = Some(phase);
                    cursors += 1;
                }
                link.cursor = Some(CursorId(cursors - 1));
            }
        }
        cursors
    }

    /// Each reader of a `hold` event has a cursor of its own.
    const fn assign_held_cursors(&mut self) {
        let mut count = 0;
        each!(index in 0, self.blueprint.systems.len() => {
            let start = count;
            each!(parameter in self.blueprint.systems[index].uses => {
                if let Access::Read = parameter.access
                    && let Kind::Event(EventSpec { hold: true, .. }) =
                        self.blueprint.slots[parameter.slot.0].kind
                {
                    let shape = &mut self.slots[parameter.slot.0].shape;
                    self.held[count] = CursorId(shape.cursors);
                    shape.cursors += 1;
                    count += 1;
                }
            });
            self.systems[index].held = (start, count - start);
        });
    }
}

/// A position in [`SlotFacts::pushed_in`](crate::analysis::tables::SlotFacts). Two positions may share a
/// bit: at worst an empty channel is then swapped in vain.
pub(crate) const fn bit(position: usize) -> u128 {
    1 << (position % 128)
}
