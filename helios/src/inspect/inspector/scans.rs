//! The questions that follow one value, or one channel, through many frames.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::ToString;
use alloc::vec;
use core::ops::RangeBounds;

use super::Inspector;
use crate::blueprint::{Kind, SlotId};
use crate::inspect::answers::{Entry, Found, History, Push, Pushes};
use crate::inspect::comparison::{Comparison, Operator};
use crate::inspect::error::Error;
use crate::inspect::frame::Frame;
use crate::inspect::model::{Inspectable, Role};
use crate::inspect::path::{Path, find_name};
use crate::inspect::report::{Actor, List, Origin};
use crate::inspect::tracer::{Keeps, Listing, Target, Tracer};

#[expect(
    clippy::missing_errors_doc,
    reason = "every question can fail in the two ways that `ErrorKind` has"
)]
impl<G: Inspectable> Inspector<'_, G> {
    /// Each change of a value in some frames. `..` is all of them.
    pub fn history(
        &mut self,
        path: &str,
        frames: impl RangeBounds<Frame>,
    ) -> Result<History, Error> {
        let (path, frames) = (self.path_to_follow(path)?, self.positions(&frames)?);
        let (model, limit) = (&*self.model, self.limit);
        let (entries, is_there) = self.timeline.ask(|timeline| {
            let (mut tracer, mut entries) = (Tracer::new(model), List::default());
            timeline.go_before(frames.start)?;
            tracer.follow(
                &timeline.look(),
                vec![Target::new(path.clone(), Keeps::Innermost, usize::MAX)],
                limit,
            );
            while timeline.position() < frames.end
                && let Some(trace) = timeline.trace(&mut tracer)?
            {
                trace
                    .steps
                    .shown
                    .into_iter()
                    .for_each(|step| entries.push(limit, || Entry::new(trace.frame, step)));
                if entries.shown.len() == limit {
                    tracer.keep_changes(0);
                }
            }
            Ok((entries, tracer.targets()[0].value().is_some()))
        })?;
        if entries.is_empty() && !is_there {
            return Err(path.not_found(
                model,
                &self.timeline.look(),
                format_args!("in any of those frames"),
            ));
        }
        Ok(History { path: path.to_string(), entries })
    }

    /// The first of some frames in which a value compares so with `operand`, which is typed as the value
    /// prints. `..` is all of them.
    pub fn find(
        &mut self,
        path: &str,
        operator: Operator,
        operand: &str,
        frames: impl RangeBounds<Frame>,
    ) -> Result<Found, Error> {
        let (path, frames) = (self.path_to_follow(path)?, self.positions(&frames)?);
        let model = &*self.model;
        let comparison = Comparison { operator, operand: operand.trim().into() };
        let (found, was_there) = self.timeline.ask(|timeline| {
            let mut tracer = Tracer::new(model);
            timeline.go_before(frames.start)?;
            tracer.follow(
                &timeline.look(),
                vec![Target::new(path.clone(), Keeps::Whole, usize::MAX)],
                usize::MAX,
            );
            let first = tracer.targets()[0].value().cloned();
            let (mut was_there, mut values) =
                (false, vec![(timeline.contents.frame_at(frames.start), Actor::Start, first)]);
            loop {
                for (frame, by, value) in values.drain(..) {
                    was_there |= value.is_some();
                    if value.as_ref().map_or(Ok(false), |value| comparison.holds(value))? {
                        return Ok((Some((frame, by, value)), true));
                    }
                }
                let is_due = timeline.position() < frames.end;
                let Some(trace) =
                    is_due.then(|| timeline.trace(&mut tracer)).transpose()?.flatten()
                else {
                    return Ok((None, was_there));
                };
                for step in trace.steps.shown {
                    values.extend(
                        step.changes
                            .shown
                            .into_iter()
                            .map(|change| (trace.frame, step.by.clone(), change.after)),
                    );
                }
            }
        })?;
        if !was_there {
            return Err(path.not_found(model, &self.timeline.look(), format_args!("in any frame")));
        }
        let comparison = format!("{path} {operator} {}", comparison.operand);
        let (frame, by, value) =
            found.map_or((None, None, None), |(frame, by, value)| (Some(frame), Some(by), value));
        let last = frames.end.min(self.timeline.end()).saturating_sub(1);
        let searched =
            [frames.start, last].map(|position| self.timeline.contents.frame_at(position));
        Ok(Found { comparison, searched, frame, by, value })
    }

    /// Each push of an event or a command in some frames. `..` is all of them.
    pub fn events(&mut self, name: &str, frames: impl RangeBounds<Frame>) -> Result<Pushes, Error> {
        let (slot, frames, limit) = (self.channel(name)?, self.positions(&frames)?, self.limit);
        let (name, first) =
            (self.model.names[slot.0], self.timeline.contents.frame_at(frames.start));
        let model = &*self.model;
        self.timeline.ask(|timeline| {
            let mut answer = Pushes { name, pushes: List::default(), unread: 0, dropped: 0 };
            let (mut tracer, mut positions) = (Tracer::new(model), BTreeMap::new());
            let key = |origin: &Origin| (origin.frame, origin.turn, origin.nth);
            timeline.go_before(frames.start)?;
            tracer.open_ledger(
                &timeline.look(),
                first,
                Listing { limit: usize::MAX, only: Some(slot) },
            );
            while timeline.position() < frames.end
                && let Some(trace) = timeline.trace(&mut tracer)?
            {
                for step in trace.steps.shown {
                    answer.dropped += step
                        .dropped
                        .iter()
                        .filter(|it| it.name == name)
                        .map(|it| it.count)
                        .sum::<u64>();
                    for message in step.pushed.shown {
                        answer.pushes.push(limit, || {
                            positions.insert(key(&message.origin), positions.len());
                            Push { message, is_unread: false }
                        });
                    }
                }
                for (_, origin) in tracer.unread().iter().filter(|&&(of, _)| of == slot) {
                    answer.unread += 1;
                    positions
                        .get(&key(origin))
                        .into_iter()
                        .for_each(|&it| answer.pushes.shown[it].is_unread = true);
                }
            }
            Ok(answer)
        })
    }

    fn channel(&self, name: &str) -> Result<SlotId, Error> {
        let slots = self.model.blueprint().slots.iter().enumerate();
        let mut channels = slots
            .filter(|(_, slot)| matches!(slot.kind, Kind::Event(_) | Kind::Command(_)))
            .map(|(slot, _)| slot);
        match find_name(
            channels.clone().map(|slot| self.model.names[slot]),
            name.trim(),
            "event or command",
        )? {
            (position, "") => Ok(SlotId(channels.nth(position).expect("the name is one of these"))),
            (_, rest) => {
                Err(Error::question(format_args!("`events` takes only a name; leave out `{rest}`")))
            }
        }
    }

    pub(super) fn path_to_follow(&self, text: &str) -> Result<Path, Error> {
        let path = Path::parse(&self.model, text)?;
        let item = self.model.item(path.item);
        if item.role == Role::Channel {
            return Err(Error::question(format_args!(
                "`{0}` is an event or a command; `events {0}` lists its pushes",
                item.name
            )));
        }
        Ok(path)
    }
}
