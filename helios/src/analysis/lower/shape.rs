//! Chooses each channel's [`Shape`]: how it delivers its events, and how large its buffers are.

use crate::analysis::links::{each_link, each_site};
use crate::analysis::{Analyser, Analysis};
use crate::blueprint::limits::{MAX_BUFFER_BYTES, MAX_CAPACITY};
use crate::blueprint::{
    CommandSpec, EventSpec, Kind, Overflow, Phase, PhaseId, Place, Scope, SlotId,
};
use crate::channel::{Delivery, Shape, record_size};
use crate::util::each;

/// Where in the frame an event can be pushed.
struct Pushes {
    /// As [`SlotFacts::pushed_in`](crate::analysis::tables::SlotFacts).
    bits: u128,
    /// The largest `max_steps` of the fixed phases that can push it, or 0.
    most_steps: usize,
    /// Whether the steps of two fixed phases can push it.
    in_several_phases: bool,
    /// Whether a phase whose speed raises its `max_steps` can push it.
    is_sped_up: bool,
    /// Whether it can be pushed outside every fixed step.
    outside_steps: bool,
    /// The one fixed phase whose own systems alone push it, if there is such a phase.
    only_in: Option<PhaseId>,
}

impl Analyser<'_> {
    pub(crate) const fn shape_channels(&mut self) {
        // The waiting commands of all types share one log.
        let (alignment, mut log) = (self.analysis().command_alignment(), 0_usize);
        each!(index in 0, self.blueprint.slots.len() => {
            let (shape, fits) = match &self.blueprint.slots[index].kind {
                Kind::Event(event) => {
                    let shape = self.shape_event(SlotId(index), event);
                    (shape, shape.capacity <= MAX_CAPACITY && fits(shape.readable(), event.size))
                }
                Kind::Command(command) => {
                    let bytes = command.capacity.saturating_mul(record_size(command.layout, alignment));
                    let fits = fits(log.saturating_add(bytes), 1);
                    log += if fits { bytes } else { 0 };
                    (Shape { stretches: self.analysis().can_pile_up(command), ..Shape::plain(command.capacity) }, fits)
                }
                _ => continue,
            };
            // A channel that is too large gets a small shape, or the compiler would report its array too.
            self.slots[index].shape = if fits { shape } else { Shape { capacity: 1, periods: 1, sure_pushes: 0, ..shape } };
            self.slots[index].is_too_large = !fits;
        });
        self.list_own_cursors();
    }

    /// Gives one buffer to each pass event that is never pushed where it can be read. Only a
    /// compiled loop does this, since an edit could end it.
    pub(crate) const fn merge_buffers(&mut self) {
        each!(index in 0, self.slots.len() => {
            let Kind::Event(EventSpec { scope: Scope::Pass, .. }) = self.blueprint.slots[index].kind else { continue };
            let pushed_in = self.slots[index].pushed_in;
            // Each window shows the events of the one before.
            let mut is_apart = pushed_in & pushed_in.rotate_left(1) == 0;
            each_link!(reader in self, self.slots[index].readers => {
                let window = self.analysis().window(SlotId(index), self.analysis().read_at(reader.system));
                is_apart &= pushed_in & bit(window.0) == 0;
            });
            self.slots[index].shape.has_one_buffer = is_apart;
        });
    }

    const fn shape_event(&mut self, slot: SlotId, event: &EventSpec) -> Shape {
        let pushes = self.analysis().pushes(slot, event);
        self.slots[slot.0].pushed_in = pushes.bits;
        self.slots[slot.0].only_pushed_in = pushes.only_in;
        let mut shape = Shape::plain(event.capacity);
        match event.scope {
            Scope::Pass => return shape,
            Scope::Immediate => return Shape { has_one_buffer: true, ..shape },
            Scope::Phase | Scope::Frame | Scope::Stream => {}
        }
        shape.counts_steps = pushes.most_steps > 0;
        shape.cursors = self.assign_cursors(slot, event.scope);
        shape.is_sped_up = pushes.is_sped_up;
        let may_stretch = self.analysis().may_stretch(slot, event);
        if let Scope::Stream = event.scope {
            let analysis = self.analysis();
            let periods =
                analysis.steps_that_push(slot).saturating_add(pushes.outside_steps as usize);
            shape.periods = if periods > 0 { periods } else { 1 };
            shape.waits = analysis.stream_waits(slot);
            shape.stretches = may_stretch && (shape.waits || pushes.is_sped_up);
            (shape.delivery, shape.keeps_batch) = (Delivery::Stream, event.external);
            shape.is_read_by_writer = analysis.is_read_by_a_writer(slot);
            // Growing moves the pending buffer, so the writer's own reader must look at another.
            shape.has_one_buffer =
                !(shape.is_read_by_writer && matches!(event.overflow, Overflow::Grow));
            return shape;
        }
        shape.periods = if shape.counts_steps { pushes.most_steps } else { 1 };
        shape.capacity = event.capacity.saturating_mul(shape.periods);
        shape.waits = shape.cursors > 0;
        // The capacity is that of one phase's steps at an ordinary speed.
        let can_push_more = pushes.is_sped_up || pushes.in_several_phases || pushes.outside_steps;
        if may_stretch && shape.counts_steps && can_push_more {
            shape.sure_pushes = event.capacity;
        }
        shape.stretches = may_stretch && (shape.waits || shape.sure_pushes > 0);
        shape.delivery = match event.scope {
            _ if !shape.waits => Delivery::Batches,
            Scope::Phase => Delivery::Lanes,
            _ => Delivery::FrameLog,
        };
        shape.keeps_batch = matches!(shape.delivery, Delivery::FrameLog);
        shape
    }
}

impl Analysis<'_> {
    const fn pushes(&self, slot: SlotId, event: &EventSpec) -> Pushes {
        let mut pushes = Pushes {
            bits: 0,
            most_steps: 0,
            in_several_phases: false,
            is_sped_up: false,
            outside_steps: event.external,
            only_in: None,
        };
        let mut is_shared = event.external;
        each_link!(writer in self, self.slots[slot.0].writers => {
            let place = self.blueprint.systems[writer.system.0].place;
            each_site!(node in self, writer.system => {
                let facts = &self.nodes[node.0];
                pushes.bits |= match event.scope {
                    Scope::Pass => bit(self.window(slot, node).0),
                    Scope::Phase => bit(facts.feeds.0),
                    Scope::Frame | Scope::Stream | Scope::Immediate => 1,
                };
                let Some(max_steps) = self.blueprint.repeats(node) else {
                    (pushes.outside_steps, is_shared) = (true, true);
                    continue;
                };
                if max_steps as usize > pushes.most_steps {
                    pushes.most_steps = max_steps as usize;
                }
                let phase = self.blueprint.nodes[node.0].phase;
                pushes.is_sped_up |= self.blueprint.speeds_up(phase);
                pushes.in_several_phases |= matches!(pushes.only_in, Some(other) if other.0 != phase.0);
                is_shared |= pushes.in_several_phases || matches!(place, Place::Manager | Place::Hook(_));
                pushes.only_in = Some(phase);
            });
        });
        if is_shared {
            pushes.only_in = None;
        }
        pushes
    }

    /// Whether the event's channel may take more room than it was declared with. A held reader can
    /// wait for ever, so a channel that waits for one must be full in the end, and had better be so soon.
    const fn may_stretch(&self, slot: SlotId, event: &EventSpec) -> bool {
        each_link!(reader in self, self.slots[slot.0].readers => {
            if reader.is_held {
                return false;
            }
        });
        !self.blueprint.no_alloc && matches!(event.overflow, Overflow::Panic)
    }

    /// Whether what the host submits can wait for a fixed step, in a queue that may take more room.
    const fn can_pile_up(&self, command: &CommandSpec) -> bool {
        command.external
            && !self.blueprint.no_alloc
            && matches!(command.overflow, Overflow::Panic)
            && matches!(self.blueprint.phases, [Phase { max_steps: Some(_), .. }, ..])
    }

    /// Whether the steps of `phase` can push the event.
    pub(crate) const fn is_pushed_in_steps(&self, slot: SlotId, phase: PhaseId) -> bool {
        let phase = &self.blueprint.phases[phase.0];
        if phase.max_steps.is_some() {
            each_link!(writer in self, self.slots[slot.0].writers => {
                if matches!(self.first_site(writer.system, phase.start.0), Some(node) if node.0 < phase.end.0) {
                    return true;
                }
            });
        }
        false
    }

    /// How many fixed steps can push the event in one frame.
    const fn steps_that_push(&self, slot: SlotId) -> usize {
        let mut steps = 0_usize;
        each!(phase in 0, self.blueprint.phases.len() => {
            if let Some(max_steps) = self.blueprint.phases[phase].max_steps
                && self.is_pushed_in_steps(slot, PhaseId(phase))
            {
                steps = steps.saturating_add(max_steps as usize);
            }
        });
        steps
    }
}

const fn fits(len: usize, size: usize) -> bool {
    let bytes = len as u128 * size as u128;
    bytes <= MAX_BUFFER_BYTES as u128 && bytes <= MAX_CAPACITY as u128
}

/// A position in [`SlotFacts::pushed_in`](crate::analysis::tables::SlotFacts). Two positions may
/// share a bit: at worst an empty channel is then swapped in vain.
pub(crate) const fn bit(position: usize) -> u128 {
    1 << (position % 128)
}
