//! Works out why a reader and a writer miss each other. It runs only for loops with a mistake.

use super::finding::{Finding, Miss, Pair, Side};
use crate::analysis::Analysis;
use crate::analysis::links::{each_link, each_site};
use crate::blueprint::{EventSpec, NodeId, NodeKind, PhaseId, Place, Scope, SlotId, SystemId};

impl Finding {
    /// Whether two readers of one event fail for the same reason, so that one error is enough.
    pub(crate) const fn has_cause_of(self, earlier: Self) -> bool {
        match (self, earlier) {
            (Self::Missed(_, pair, miss), Self::Missed(_, earlier_pair, earlier_miss)) => {
                pair.pushed_at.0 == earlier_pair.pushed_at.0
                    && miss.distance() == earlier_miss.distance()
            }
            _ => true,
        }
    }
}

impl Analysis<'_> {
    pub(crate) const fn diagnose_reader(&self, event: SlotId, reader: SystemId) -> Finding {
        let first_writer = self.slots[event.0].writers.first;
        match (self.closest(event, Side::Reader, reader), first_writer) {
            (Some((pair, miss)), _) => Finding::Missed(Side::Reader, pair, miss),
            (None, Some(id)) => Finding::WriterNeverRuns(event, self.links[id.0].system),
            (None, None) => Finding::Unwritten(event),
        }
    }

    /// Of all the pairs with `system` on the given side, the one that was most likely meant.
    pub(crate) const fn closest(
        &self,
        event: SlotId,
        side: Side,
        system: SystemId,
    ) -> Option<(Pair, Miss)> {
        let facts = &self.slots[event.0];
        let others = match side {
            Side::Reader => facts.writers,
            Side::Writer => facts.readers,
        };
        let mut closest: Option<(Pair, Miss)> = None;
        each_link!(other in self, others => {
            let (writer, reader) = match side {
                Side::Reader => (other.system, system),
                Side::Writer => (system, other.system),
            };
            each_site!(pushed_at in self, writer => {
                let pair = Pair { event, writer, pushed_at, reader, read_at: self.read_at(reader) };
                let miss = self.miss(pair);
                // Among equals, a later place is nearer to the reader and rarely start-up.
                let is_closer = match (closest, side) {
                    (None, _) => true,
                    (Some((_, best)), Side::Reader) => miss.distance() <= best.distance(),
                    (Some((_, best)), Side::Writer) => miss.distance() < best.distance(),
                };
                if is_closer {
                    closest = Some((pair, miss));
                }
            });
        });
        closest
    }

    const fn miss(&self, pair: Pair) -> Miss {
        if self.is_in_time(pair) {
            match (self.excluding_state(pair), self.discarding_state(pair)) {
                (Some(state), _) => return Miss::FiltersExclude(state),
                (None, Some(state)) => {
                    return match self.blueprint.systems[pair.writer.0].place {
                        Place::Hook(_) => Miss::DiscardedWithHook(state),
                        _ => Miss::DiscardedBetween(state),
                    };
                }
                (None, None) => {}
            }
        }
        let pushed = &self.blueprint.nodes[pair.pushed_at.0];
        let reader_phase = self.blueprint.nodes[pair.read_at.0].phase;
        let ends_phase = matches!(pushed.kind, NodeKind::PhaseEnd);
        if let Some(EventSpec { scope: Scope::Phase, .. }) = self.blueprint.event(pair.event) {
            let meant_for = self.blueprint.phase_after(pushed.phase, 1);
            return if ends_phase && meant_for.0 == reader_phase.0 {
                Miss::FlushedTooLate
            } else {
                Miss::NotPreviousPhase
            };
        }
        if self.counts_for(pair.pushed_at).0 == reader_phase.0 {
            self.miss_within_phase(pair)
        } else if ends_phase && pushed.phase.0 == reader_phase.0 {
            Miss::FlushedTooLate
        } else {
            Miss::OtherPhase
        }
    }

    const fn miss_within_phase(&self, pair: Pair) -> Miss {
        let phase = self.blueprint.phase_of(pair.read_at);
        let from = match self.blueprint.nodes[pair.pushed_at.0].kind {
            NodeKind::Startup | NodeKind::FrameStart | NodeKind::PhaseEnd => {
                if phase.max_steps.is_some() {
                    return Miss::ClearedByFixedStep;
                }
                phase.start
            }
            _ => pair.pushed_at,
        };
        if from.0 > pair.read_at.0 || (from.0 == pair.read_at.0 && pair.writer.0 > pair.reader.0) {
            return Miss::WriterLater;
        }
        let swaps =
            self.batch_pushed(pair.event, pair.read_at) - self.batch_pushed(pair.event, from);
        let last_commit = self.nodes[pair.read_at.0].last_commit;
        match self.blueprint.nodes[from.0].kind {
            _ if swaps > 1 => Miss::SwappedAway,
            _ if last_commit.0 > from.0 => match self.blueprint.plugins.of_node(last_commit) {
                Some(staged) if staged.swaps => Miss::CommitOfPlugin(last_commit),
                // The host cannot change the flags of a plugin's commit point.
                Some(_) => Miss::NoCommit,
                None => Miss::CommitLacksFlag(last_commit),
            },
            NodeKind::Commit(_) => Miss::PushedAfterSwap,
            _ => Miss::NoCommit,
        }
    }

    /// The commit point that discards the events of a pair with [`Miss::SwappedAway`].
    pub(crate) const fn second_swap(&self, pair: Pair) -> NodeId {
        let pushed = self.batch_pushed(pair.event, pair.pushed_at);
        let mut node = self.blueprint.phase_of(pair.read_at).start;
        while self.batch_pushed(pair.event, node) < pushed + 2 {
            node.0 += 1;
        }
        node
    }

    /// The phase that a push at `node` belongs to.
    pub(crate) const fn counts_for(&self, node: NodeId) -> PhaseId {
        let node = &self.blueprint.nodes[node.0];
        match node.kind {
            NodeKind::PhaseEnd => self.blueprint.phase_after(node.phase, 1),
            _ => node.phase,
        }
    }
}
