//! Numbers the stretches of a frame between the points where events are swapped.

use super::tables::Window;
use super::{Analyser, Analysis};
use crate::blueprint::CommitPoint;
use crate::blueprint::{NodeId, NodeKind, SlotId};
use crate::util::each;

impl Analyser<'_> {
    pub(crate) const fn lay_out_timeline(&mut self) {
        let blueprint = self.blueprint;
        let (mut window, mut shows, mut applications) = (0, None, 0);
        let mut last_commit = NodeId::STARTUP;
        each!(index in 0, blueprint.nodes.len() => {
            let node = &blueprint.nodes[index];
            let mut distance = 1;
            match node.kind {
                NodeKind::FrameStart | NodeKind::StepEnd => applications += 1,
                NodeKind::PhaseStart if blueprint.phases[node.phase.0].max_steps.is_some() => {
                    window += 1;
                }
                NodeKind::Commit(flags) => {
                    last_commit = NodeId(index);
                    if flags.contains(CommitPoint::PassEvents) {
                        shows = Some(Window(window));
                        window += 1;
                    }
                    if flags.contains(CommitPoint::ApplyStates) {
                        applications += 1;
                    }
                }
                // What its flush pushes counts as pushed at the start of the next phase.
                NodeKind::PhaseEnd => {
                    let is_last = node.phase.0 + 1 == blueprint.phases.len();
                    window = if is_last { 0 } else { window + 1 };
                    shows = None;
                    distance = 2;
                }
                NodeKind::Startup | NodeKind::PhaseStart | NodeKind::Pass(_) | NodeKind::FrameEnd => {}
            }
            let facts = &mut self.nodes[index];
            facts.window = Window(window);
            facts.shows = shows;
            facts.feeds = blueprint.phase_after(node.phase, distance);
            facts.applications = applications;
            facts.last_commit = last_commit;
        });
    }
}

/// A plugin's commit point divides the frame further, but only for the plugin's own pass events.
impl Analysis<'_> {
    /// The window in which a pass event is pushed at `node`.
    pub(crate) const fn window(&self, event: SlotId, node: NodeId) -> Window {
        let shared = self.nodes[node.0].window;
        // From the end of the last phase on, it is the next frame's first window.
        if self.blueprint.plugins.list.is_empty() || node.0 + 2 >= self.nodes.len() {
            return shared;
        }
        Window(shared.0 + self.plugin_swaps_until(event, node).len())
    }

    /// The window whose pass events of this type are visible at `node`.
    pub(crate) const fn shows(&self, event: SlotId, node: NodeId) -> Option<Window> {
        let shared = self.nodes[node.0].shows;
        if self.blueprint.plugins.list.is_empty() {
            return shared;
        }
        let is_swapped = match self.plugin_swaps_until(event, node) {
            [.., last] => node.0 < self.blueprint.phase_of(*last).end.0,
            [] => false,
        };
        if is_swapped || shared.is_some() {
            Some(Window(self.window(event, node).0 - 1))
        } else {
            None
        }
    }

    /// Whether the commit point at `node` is a plugin's, and swaps this pass event.
    pub(crate) const fn is_swapped_by_plugin(&self, event: SlotId, node: NodeId) -> bool {
        matches!(self.plugin_swaps_until(event, node), [.., last] if last.0 == node.0)
    }

    const fn plugin_swaps_until(&self, event: SlotId, node: NodeId) -> &[NodeId] {
        let mut swaps = self.blueprint.plugins.swaps_of(event);
        while let [earlier @ .., last] = swaps
            && last.0 > node.0
        {
            swaps = earlier;
        }
        swaps
    }
}
