//! Whether the events of one writer can reach one reader.
//!
//! Any state is taken to be able to change wherever states are applied.

use super::finding::Pair;
use crate::analysis::Analysis;
use crate::analysis::links::each_site;
use crate::blueprint::{
    Edge, EventSpec, Kind, Mask, NodeId, NodeKind, Place, Scope, SlotId, StateId, SystemId,
};
use crate::util::each;

/// A phase's filter and a pass's.
pub(super) type Filters<'a> = [&'a [Mask]; 2];

/// Runs the body for each mask that must hold for some filters to pass: those that are written, and for a
/// sub-state those of its ancestors.
macro_rules! each_mask {
    ($mask:ident in $filters:expr, $parents:expr => $body:block) => {
        each!(filter in $filters.as_slice() => {
            each!(written in *filter => {
                let mut next = Some(*written);
                while let Some($mask) = next {
                    $body
                    next = if $parents.is_empty() { None } else { $parents[$mask.state.0] };
                }
            });
        })
    };
}

pub(super) use each_mask;

impl Analysis<'_> {
    /// Whether `reader` can see what `writer` pushes, at any of the places where that runs.
    pub(crate) const fn reaches(&self, event: SlotId, writer: SystemId, reader: SystemId) -> bool {
        let read_at = self.read_at(reader);
        each_site!(pushed_at in self, writer => {
            if self.meets(Pair { event, writer, pushed_at, reader, read_at }) {
                return true;
            }
        });
        false
    }

    pub(super) const fn meets(&self, pair: Pair) -> bool {
        self.is_in_time(pair)
            && self.excluding_state(pair).is_none()
            && self.discarding_state(pair).is_none()
    }

    /// Whether the events are visible when the reader's pass comes, filters aside.
    pub(super) const fn is_in_time(&self, pair: Pair) -> bool {
        matches!(
            self.batch_shown(pair.event, pair.read_at),
            Some(batch) if batch == self.batch_pushed(pair.event, pair.pushed_at)
        )
    }

    /// Numbers the events that become visible together: by window, by phase, or all alike.
    pub(super) const fn batch_pushed(&self, event: SlotId, node: NodeId) -> usize {
        match self.blueprint.slots[event.0].kind {
            Kind::Event(EventSpec { scope: Scope::Pass, .. }) => self.window(event, node).0,
            Kind::Event(EventSpec { scope: Scope::Phase, .. }) => self.nodes[node.0].feeds.0,
            _ => 0,
        }
    }

    /// The batch that is visible in a pass. It never falls from one pass to a later one.
    pub(super) const fn batch_shown(&self, event: SlotId, pass: NodeId) -> Option<usize> {
        match &self.blueprint.slots[event.0].kind {
            Kind::Event(EventSpec { scope: Scope::Pass, .. }) => match self.shows(event, pass) {
                Some(window) => Some(window.0),
                None => None,
            },
            Kind::Event(EventSpec { scope: Scope::Phase, .. }) => {
                Some(self.blueprint.nodes[pass.0].phase.0)
            }
            _ => Some(0),
        }
    }

    /// The filters of a pass. Nothing else has any.
    pub(super) const fn filters(&self, node: NodeId) -> Filters<'_> {
        let node = &self.blueprint.nodes[node.0];
        match &node.kind {
            NodeKind::Pass(pass) => [self.blueprint.phases[node.phase.0].filter, pass.filter],
            _ => [&[], &[]],
        }
    }

    /// A state that cannot let both the writer and the reader run, and cannot change in between.
    pub(super) const fn excluding_state(&self, pair: Pair) -> Option<StateId> {
        match self.filters(pair.pushed_at) {
            [[], []] => None,
            writer => self.disjoint(writer, self.tested_unchanged(pair)),
        }
    }

    /// The reader's filters that can skip it before any state has been applied since the push.
    const fn tested_unchanged(&self, pair: Pair) -> Filters<'_> {
        const NONE: Filters<'static> = [&[], &[]];
        let Kind::Event(event) = &self.blueprint.slots[pair.event.0].kind else { return NONE };
        let writer_phase = self.blueprint.phase_of(pair.pushed_at);
        let reader_phase = self.blueprint.phase_of(pair.read_at);
        let tested_at = match (event.scope, reader_phase.max_steps) {
            (Scope::Pass, _) => pair.read_at,
            _ if self.blueprint.is_held(pair.reader, pair.event) => return NONE,
            (Scope::Stream, _)
                if writer_phase.start.0 == reader_phase.start.0
                    && pair.pushed_at.0 < pair.read_at.0 =>
            {
                pair.read_at
            }
            // The events cross the start of a frame, where states are applied.
            _ if writer_phase.start.0 >= reader_phase.start.0 => return NONE,
            (Scope::Frame, None) => return NONE,
            (_, None) => pair.read_at,
            // They can wait through frames without a step, unless the phase's own filter fails.
            (_, Some(_)) => reader_phase.start,
        };
        if self.nodes[tested_at.0].applications > self.nodes[pair.pushed_at.0].applications {
            NONE
        } else if tested_at.0 == pair.read_at.0 {
            self.filters(tested_at)
        } else {
            [reader_phase.filter, &[]]
        }
    }

    /// The state that must cross the event's `in` mask on the way from the writer to the reader.
    pub(super) const fn discarding_state(&self, pair: Pair) -> Option<StateId> {
        let Some(&EventSpec { within: Some(mask), .. }) = self.blueprint.event(pair.event) else {
            return None;
        };
        let (writes, reads) = (
            self.admitted_at(pair.pushed_at, mask.state),
            self.admitted_at(pair.read_at, mask.state),
        );
        // A pass that never runs is switched off on purpose, or has a warning of its own.
        if writes == 0 || reads == 0 {
            return None;
        }
        let mut kept = writes & self.kept_by_hook(pair.writer, mask);
        if let Some(tested) = self.admitted(self.tested_unchanged(pair), mask.state)
            && let NodeKind::Pass(_) = self.blueprint.nodes[pair.pushed_at.0].kind
        {
            kept &= tested;
        }
        if sides(kept, mask) & reads == 0 { Some(mask.state) } else { None }
    }

    /// The sides of `within` on which a change of state can end with what `writer` has pushed for it.
    pub(super) const fn kept_by_hook(&self, writer: SystemId, within: Mask) -> u64 {
        let Place::Hook(hook) = self.blueprint.systems[writer.0].place else { return u64::MAX };
        let hook = self.blueprint.hooks[hook.0];
        match hook.edge {
            _ if hook.mask.state.0 != within.state.0 => u64::MAX,
            Edge::Enter => sides(hook.mask.bits, within),
            // The discard follows the exit hooks, so the change must stay on one side.
            Edge::Exit => {
                let others = self.blueprint.variants(within.state) & !hook.mask.bits;
                // A sub-state that goes is outside every mask.
                let gone =
                    if self.blueprint.parent(within.state).is_some() { !within.bits } else { 0 };
                sides(hook.mask.bits, within) & (sides(others, within) | gone)
            }
        }
    }

    /// The variants of `state` in which a node runs.
    pub(super) const fn admitted_at(&self, node: NodeId, state: StateId) -> u64 {
        match self.admitted(self.filters(node), state) {
            Some(bits) => bits,
            None => self.blueprint.variants(state),
        }
    }

    /// Whether two passes never run together, because their filters exclude each other and no state
    /// is applied between them.
    pub(crate) const fn are_alternatives(&self, pass: NodeId, other: NodeId) -> bool {
        self.nodes[pass.0].applications == self.nodes[other.0].applications
            && self.disjoint(self.filters(pass), self.filters(other)).is_some()
    }

    /// Whether a pass's filters and its phase's let no state through. A mask that is empty by itself,
    /// such as `!Mode::Any`, switches a pass off on purpose and does not count.
    pub(crate) const fn filters_contradict(&self, node: NodeId) -> bool {
        let filters = self.filters(node);
        each!(filter in filters.as_slice() => {
            each!(mask in *filter => {
                if mask.bits == 0 {
                    return false;
                }
            });
        });
        self.disjoint(filters, filters).is_some()
    }

    /// A state of which no value lets both pass.
    const fn disjoint(&self, writer: Filters<'_>, reader: Filters<'_>) -> Option<StateId> {
        each_mask!(mask in writer, self.blueprint.parents => {
            if let (Some(writes), Some(reads)) =
                (self.admitted(writer, mask.state), self.admitted(reader, mask.state))
                && writes & reads == 0
            {
                return Some(mask.state);
            }
        });
        None
    }

    /// The variants of `state` that a phase's and a pass's filters let through, if they depend on it.
    const fn admitted(&self, filters: Filters<'_>, state: StateId) -> Option<u64> {
        let mut bits = None;
        each_mask!(mask in filters, self.blueprint.parents => {
            if mask.state.0 == state.0 {
                bits = match bits {
                    Some(so_far) => Some(so_far & mask.bits),
                    None => Some(mask.bits),
                };
            }
        });
        bits
    }
}

/// All of each side of `mask`, inside or outside, on which there is one of `variants`.
const fn sides(variants: u64, mask: Mask) -> u64 {
    let inside = if variants & mask.bits == 0 { 0 } else { mask.bits };
    let outside = if variants & !mask.bits == 0 { 0 } else { !mask.bits };
    inside | outside
}
