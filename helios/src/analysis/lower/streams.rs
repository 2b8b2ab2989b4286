//! Decides what happens to a stream around passes, steps and frames.

use super::Occasion;
use crate::analysis::Analysis;
use crate::analysis::links::each_link;
use crate::blueprint::{Access, CursorId, EventSpec, NodeId, NodeKind, Place, SlotId};
use crate::channel::{Action, CursorRange};
use crate::util::each;

impl Analysis<'_> {
    pub(super) const fn stream_action(
        &self,
        occasion: Occasion,
        node: NodeId,
        slot: SlotId,
        event: &EventSpec,
    ) -> Option<Action> {
        match (occasion, &self.blueprint.nodes[node.0].kind) {
            (Occasion::Reached, NodeKind::Startup) if event.external => Some(Action::ShowHost),
            (Occasion::Reached, NodeKind::FrameEnd) => {
                Some(Action::EndFrame(self.slots[slot.0].shape))
            }
            (Occasion::Reached | Occasion::PassEnded, NodeKind::Pass(_)) => {
                match (self.skipped_readers(slot, node, node), occasion) {
                    (None, _) => None,
                    (Some(_), Occasion::Reached) => Some(Action::BeginPass),
                    (Some(cursors), _) => Some(Action::EndPass(cursors)),
                }
            }
            (Occasion::Filtered | Occasion::Paused, _) => {
                match self.skipped_readers(slot, node, self.blueprint.phase_of(node).end) {
                    Some(cursors) => Some(Action::SkipPhase(cursors)),
                    None => None,
                }
            }
            _ => None,
        }
    }

    /// The cursors of the readers from `first` to `last` that are not held, if any can be skipped.
    const fn skipped_readers(
        &self,
        slot: SlotId,
        first: NodeId,
        last: NodeId,
    ) -> Option<CursorRange> {
        let (mut cursors, mut can_skip) = (None, first.0 != last.0);
        each_link!(reader in self, self.slots[slot.0].readers => {
            let node = self.read_at(reader.system);
            if node.0 > last.0 {
                break;
            }
            if node.0 >= first.0 && !reader.is_held && let Some(CursorId(cursor)) = reader.cursor {
                let start = if let Some(CursorRange { start, .. }) = cursors { start } else { cursor };
                cursors = Some(CursorRange { start, end: cursor + 1 });
                let system = &self.blueprint.systems[reader.system.0];
                can_skip |= system.guard.is_some()
                    || matches!(system.place, Place::Condition(_))
                    || self.blueprint.plugins.gate_of(node).is_some()
                    || !self.blueprint.phase_of(node).filter.is_empty()
                    || matches!(&self.blueprint.nodes[node.0].kind,
                        NodeKind::Pass(pass) if pass.guard.is_some() || !pass.filter.is_empty());
            }
        });
        if can_skip { cursors } else { None }
    }

    /// Whether a reader of the stream can fall more than a frame behind.
    pub(super) const fn stream_waits(&self, slot: SlotId) -> bool {
        each_link!(reader in self, self.slots[slot.0].readers => {
            if reader.is_held || self.blueprint.repeats(self.read_at(reader.system)).is_some() {
                return true;
            }
        });
        false
    }

    /// Whether some system has both a writer and a reader of the event.
    pub(super) const fn is_read_by_a_writer(&self, slot: SlotId) -> bool {
        each_link!(writer in self, self.slots[slot.0].writers => {
            each!(parameter in self.blueprint.systems[writer.system.0].uses => {
                if parameter.slot.0 == slot.0 && matches!(parameter.access, Access::Read) {
                    return true;
                }
            });
        });
        false
    }
}
