//! Numbers the stretches of a frame between the points where events are swapped.

use super::Analyser;
use super::tables::Window;
use crate::blueprint::CommitPoint;
use crate::blueprint::{NodeId, NodeKind};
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
