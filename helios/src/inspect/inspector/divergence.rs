//! Explains why a game differs from its recording.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::Inspector;
use crate::inspect::answers::{Divergence, Entry};
use crate::inspect::contents::Position;
use crate::inspect::difference::{Difference, first_difference};
use crate::inspect::error::Error;
use crate::inspect::frame::Frame;
use crate::inspect::model::Inspectable;
use crate::inspect::play::Manner;
use crate::inspect::report::{Change, List, Trace};
use crate::inspect::timeline::{Halt, Run};
use crate::inspect::tracer::Tracer;

/// How many times the frames are run from a save. Two runs would often agree by chance, as two small hash
/// tables do on their order.
const RUNS: usize = 16;

impl<'a, G: Inspectable> Inspector<'a, G> {
    pub(super) fn explain_divergence(&mut self) -> Result<Option<Divergence>, Error> {
        let (frames, found) = loop {
            let Some((last, Halt::Divergence(found))) = self.timeline.halt.clone() else {
                return Ok(None);
            };
            let first = last.saturating_sub(found.unchecked.try_into().unwrap_or(usize::MAX));
            self.timeline.ask(|timeline| timeline.go_before(first))?;
            // Otherwise it has diverged earlier this time.
            if self.timeline.end() == last + 1 {
                break (first..last + 1, found);
            }
        };
        let mut inconsistency = None;
        if let Ok(checkpoint) = self.timeline.checkpoint() {
            for manner in [Manner::SERIAL, Manner::REVERSED].into_iter().cycle().take(RUNS / 2) {
                let runs =
                    [self.timeline.run_from(&checkpoint)?, self.timeline.run_from(&checkpoint)?];
                inconsistency = self.compare_runs(runs, manner, frames.len())?;
                if inconsistency.is_some() {
                    break;
                }
            }
        }
        // A save lacks the skipped items, which may be what differs from run to run.
        if inconsistency.is_none() && self.model.unsaved.iter().any(|names| !names.is_empty()) {
            let runs = [self.run_before(frames.start)?, self.run_before(frames.start)?];
            inconsistency = self.compare_runs(runs, Manner::SERIAL, frames.len())?;
        }
        Ok(Some(Divergence {
            since: self.timeline.contents.frame_at(frames.start),
            changes: if inconsistency.is_none() {
                self.changes_to(&found.items, frames)?
            } else {
                List::default()
            },
            items: found.items,
            inconsistency,
            writers: found.systems,
        }))
    }

    fn run_before(&mut self, position: Position) -> Result<Run<'a, G>, Error> {
        let mut run = self.timeline.run_from_start()?;
        while run.position() < position && run.can_go_on() {
            self.timeline.play_aside(&mut run, Manner::SERIAL, None)?;
        }
        Ok(run)
    }

    /// Plays two runs side by side. `manner` is that of the second.
    fn compare_runs(
        &mut self,
        mut runs: [Run<'a, G>; 2],
        manner: Manner,
        frames: usize,
    ) -> Result<Option<(Frame, Difference)>, Error> {
        let mut tracers = runs.each_ref().map(|run| Tracer::complete(&self.model, &run.look()));
        for _ in 0..frames {
            if !runs.iter().all(Run::can_go_on) {
                break;
            }
            let first = self
                .timeline
                .play_aside(&mut runs[0], Manner::SERIAL, Some(&mut tracers[0]))?
                .trace;
            let second =
                self.timeline.play_aside(&mut runs[1], manner, Some(&mut tracers[1]))?.trace;
            if let Some((first, second)) = first.zip(second)
                && let Some(difference) = first_difference([&first, &second])
            {
                return Ok(Some((first.frame, difference)));
            }
        }
        Ok(None)
    }

    /// What the frames do to the items with these names, some of which may be parts or channels.
    fn changes_to(
        &mut self,
        names: &[String],
        frames: Range<Position>,
    ) -> Result<List<Entry>, Error> {
        let (model, limit) = (&*self.model, self.limit);
        let is_named = |name: &str| names.iter().any(|it| it == name);
        let is_wanted = |change: &Change| {
            let item = model.item(change.item);
            // In a world, the first step is to an entity and the second to one of its parts.
            let step = change
                .steps
                .get(1)
                .and_then(|&start| change.path[start + 1..].split(['.', '[']).next());
            match step.filter(|step| item.parts.contains(step)) {
                Some(part) => is_named(part),
                None => is_named(item.name) || item.parts.iter().any(|part| is_named(part)),
            }
        };
        self.timeline.ask(|timeline| {
            timeline.go_before(frames.start)?;
            let (mut tracer, mut entries) =
                (Tracer::complete(model, &timeline.look()), List::default());
            while timeline.position() < frames.end
                && let Some(Trace { frame, steps, .. }) = timeline.trace(&mut tracer)?
            {
                for mut step in steps.shown {
                    let pushed: Vec<_> = step
                        .pushed
                        .shown
                        .drain(..)
                        .filter(|it| is_named(it.name))
                        .take(limit)
                        .collect();
                    let mut entry = Entry { pushed, ..Entry::new(frame, step) };
                    let changes = core::mem::take(&mut entry.changes.shown);
                    changes
                        .into_iter()
                        .filter(is_wanted)
                        .for_each(|change| entry.changes.push(limit, || change));
                    if !entry.changes.is_empty() || !entry.pushed.is_empty() {
                        entries.push(limit, || entry);
                    }
                }
            }
            Ok(entries)
        })
    }
}
