//! Numbers the stretches of a frame between the points where events are swapped.

use super::Checker;
use super::tables::Window;
use crate::CommitPoint;
use crate::each::each;
use crate::plan::StepKind;

impl Checker<'_> {
    pub(super) const fn lay_out_timeline(&mut self) {
        let blueprint = self.blueprint;
        let (mut window, mut shows, mut applications) = (0, None, 0);
        each!(index in 0, blueprint.steps.len() => {
            let step = &blueprint.steps[index];
            let mut distance = 1;
            match step.kind {
                StepKind::FrameStart | StepKind::StepEnd => applications += 1,
                StepKind::PhaseStart if blueprint.phases[step.phase.0].max_steps.is_some() => {
                    window += 1;
                }
                StepKind::Commit(flags) => {
                    if flags.contains(CommitPoint::PassEvents) {
                        shows = Some(Window(window));
                        window += 1;
                    }
                    if flags.contains(CommitPoint::ApplyStates) {
                        applications += 1;
                    }
                }
                // What its flush pushes counts as pushed at the start of the next phase.
                StepKind::PhaseEnd => {
                    let is_last = step.phase.0 + 1 == blueprint.phases.len();
                    window = if is_last { 0 } else { window + 1 };
                    shows = None;
                    distance = 2;
                }
                StepKind::Startup | StepKind::PhaseStart | StepKind::Pass(_) | StepKind::FrameEnd => {}
            }
            let moment = &mut self.moments[index];
            moment.window = Window(window);
            moment.shows = shows;
            moment.feeds = blueprint.phase_after(step.phase, distance);
            moment.applications = applications;
        });
    }
}
