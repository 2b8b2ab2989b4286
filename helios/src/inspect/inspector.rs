//! The inspector as a library: opening a recording, and the questions about single frames.

mod divergence;
mod scans;
mod shrinking;
mod why;

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;
use core::ops::{Bound, Range, RangeBounds};
use std::io::{Read, Seek};

use super::answers::{Diff, Ending, Entry, Summary, Survived};
use super::contents::Position;
use super::error::Error;
use super::frame::Frame;
use super::look::Look;
use super::model::{Inspectable, Model, Role};
use super::path::Path;
use super::play::{FrameResult, NextFrame, Played, Watches};
use super::report::{Actor, Loss, Step, Trace, Turn};
use super::timeline::{Halt, Stop, Timeline};
use super::tracer::{Listing, Target, Tracer, add_changes};
use crate::encoding::value::{Node, Value, View};

/// Answers questions about one recording, by playing it in the game's own loop.
///
/// It plays no further than a question needs, and keeps saves on the way, so that it can come back to any
/// frame quickly. Wherever a frame is asked for, a plain `u64` will do.
pub struct Inspector<'a, G: Inspectable> {
    pub(super) model: Rc<Model>,
    pub(super) timeline: Timeline<'a, G>,
    pub(super) limit: usize,
}

#[expect(
    clippy::missing_errors_doc,
    reason = "every question can fail in the two ways that `ErrorKind` has"
)]
impl<'a, G: Inspectable> Inspector<'a, G> {
    /// Opens a recording, such as a `File` or an `io::Cursor`. `new` builds the game, as often as is needed.
    pub fn new<Output: FrameResult>(
        new: impl Fn() -> G + 'a,
        recording: impl Read + Seek + 'a,
    ) -> Result<Self, Error>
    where
        G: Watches<(), Output>,
    {
        Self::with(new, |frame| frame.lend(()), recording)
    }

    /// Like [`new`](Self::new), for a loop that is lent values without `#[record]`:
    /// `|frame| frame.lend((&mut screen,))`.
    pub fn with(
        new: impl Fn() -> G + 'a,
        lend: impl FnMut(NextFrame<'_, G>) -> Played + 'a,
        recording: impl Read + Seek + 'a,
    ) -> Result<Self, Error> {
        let model = Rc::new(Model::of::<G>());
        let timeline =
            Timeline::open(Rc::clone(&model), (Box::new(new), Box::new(lend)), recording)?;
        Ok(Self { model, timeline, limit: usize::MAX })
    }

    /// Plays on however the game differs from the recording, as it will once a bug is fixed.
    pub fn without_checksums(mut self) -> Result<Self, Error> {
        self.timeline.uncheck().map(|()| self)
    }

    /// Has each list in an answer keep only so many entries, and count the others. At first all are kept.
    pub fn set_limit(&mut self, entries: usize) {
        self.limit = entries;
    }

    /// Calls `progress` before each frame that is played, with its position and the number of frames.
    pub fn on_progress(&mut self, progress: impl FnMut(usize, usize) + 'a) {
        self.timeline.progress = Box::new(progress);
    }

    /// Plays the whole recording, and says how it ends.
    pub fn summary(&mut self) -> Result<Summary, Error> {
        let start = self.timeline.run_from_start()?;
        let (report, at_first) = (start.replay().report(), start.replay().stats().to_vec());
        self.timeline.ask(Timeline::find_end)?;
        let at_last = if self.timeline.end() > 0 {
            self.seek(Frame::LAST)?.stats().to_vec()
        } else {
            Vec::new()
        };
        let dropped = at_first.iter().zip(at_last).map(|(first, last)| Loss {
            name: last.name,
            count: last.dropped.saturating_sub(first.dropped),
        });
        let dropped = dropped.filter(|loss| loss.count > 0).collect();
        let ending = match self.explain_divergence()? {
            Some(divergence) => Ending::Diverged(divergence),
            None => match &self.timeline.halt {
                Some((_, Halt::Fault(fault))) => Ending::Fault(fault.clone()),
                _ if self.timeline.contents.is_cut_short => Ending::CutShort,
                _ => Ending::Complete,
            },
        };
        let (contents, last) = (&self.timeline.contents, self.timeline.end().checked_sub(1));
        let survived = self.timeline.survived.clone();
        Ok(Summary {
            name: self.model.blueprint().name,
            frames: contents.frames,
            played: last.map(|last| [0, last].map(|position| contents.frame_at(position))),
            duration: contents.duration,
            inputs: contents.inputs.clone(),
            edits: contents.edits.len(),
            items: self
                .model
                .items
                .iter()
                .filter(|it| it.role != Role::Channel)
                .map(|it| it.name)
                .collect(),
            channels: at_first.iter().map(|channel| channel.name).collect(),
            dropped,
            unknown: report.unknown().to_vec(),
            missing: report.missing().to_vec(),
            survived: survived.map(|(position, fault, count)| Survived {
                count,
                frame: contents.frame_at(position),
                fault,
            }),
            ending,
        })
    }

    /// The frame in which the game diverges from the recording, if a question has played that far. Its values
    /// are this build's, and no answer covers a later frame.
    pub fn diverges_in(&self) -> Option<Frame> {
        let has_diverged = matches!(self.timeline.halt, Some((_, Halt::Divergence(_))));
        has_diverged.then(|| self.timeline.contents.frame_at(self.timeline.end() - 1))
    }

    /// The game after a frame, which may be before or after the last one that was asked for. After a
    /// frame that panics, the game is as the panic has left it.
    pub fn seek(&mut self, frame: impl Into<Frame>) -> Result<&G, Error> {
        self.go_after(frame.into())?;
        Ok(self.timeline.replay())
    }

    /// The whole game after a frame: each item by its name, and the events and commands that wait.
    pub fn show_all(&mut self, frame: impl Into<Frame>) -> Result<Value, Error> {
        self.go_after(frame.into())?;
        let (look, view) = (self.timeline.look(), View::new(&[], self.limit));
        let items = self.model.items.iter().filter_map(|item| {
            let value = look.value(item, view)?;
            let is_idle = item.role == Role::Channel
                && matches!(value.children(), (shown, 0) if shown.is_empty());
            (!is_idle).then_some((item.name, value))
        });
        Ok(Value(Node::Fields(items.collect())))
    }

    /// One value after a frame.
    pub fn show(&mut self, frame: impl Into<Frame>, path: &str) -> Result<Value, Error> {
        let path = Path::parse(&self.model, path)?;
        let (frame, look) = (self.go_after(frame.into())?, self.timeline.look());
        let value = look.value(self.model.item(path.item), View::new(&path.steps, self.limit));
        value.ok_or_else(|| path.not_found(&self.model, &look, format_args!("after frame {frame}")))
    }

    /// What each system did in a frame.
    pub fn frame(&mut self, frame: impl Into<Frame>) -> Result<Trace, Error> {
        let (position, limit, model) =
            (self.position(frame.into())?, self.limit, Rc::clone(&self.model));
        let mut traces = self.trace(position..position + 1, &|tracer, look| {
            tracer.follow(look, Target::all(&model, |_| usize::MAX), limit);
            tracer.list(Listing::up_to(limit));
            tracer.account_for_skips();
        })?;
        let mut trace = traces.pop().ok_or_else(|| self.beyond_the_end(position))?;
        // A handler may run thousands of times. Each system keeps its first steps, and a panic its own.
        let (mut counts, all) =
            (alloc::vec![0_usize; model.systems.len()], trace.steps.shown.len());
        let last_turn = trace
            .steps
            .shown
            .iter()
            .rfind(|step| matches!(step.by, Actor::System(_)))
            .map(|step| step.turn);
        trace.steps.shown.retain(|step| {
            let Actor::System(system) = &step.by else { return true };
            counts[system.id.0] += 1;
            counts[system.id.0] <= limit
                || step.calls > 1
                || trace.fault.is_some() && Some(step.turn) == last_turn
        });
        trace.steps.more = all - trace.steps.shown.len();
        Ok(trace)
    }

    /// The values that differ between the game after one frame and after another.
    pub fn diff(&mut self, from: impl Into<Frame>, to: impl Into<Frame>) -> Result<Diff, Error> {
        let model = Rc::clone(&self.model);
        let items = || model.ids().filter(|&item| model.item(item).role != Role::Clock);
        let mut values_after = |frame| {
            let (frame, look) = (self.go_after(frame)?, self.timeline.look());
            Ok::<_, Error>((
                frame,
                items().map(|item| look.value(model.item(item), View::WHOLE)).collect::<Vec<_>>(),
            ))
        };
        let ((from, before), (to, after)) = (values_after(from.into())?, values_after(to.into())?);
        let mut step = Step::new(Actor::Loop, Turn::default());
        for ((item, before), after) in items().zip(&before).zip(&after) {
            // After a panic, the channels cannot be shown.
            if before.is_some() && after.is_some() {
                add_changes(
                    &Path::of_item(&model, item),
                    before.as_ref(),
                    after.as_ref(),
                    &mut step,
                    self.limit,
                );
            }
        }
        Ok(Diff { frames: [from, to], changes: Entry::new(to, step).changes })
    }

    /// Plays until the frame has run, and returns its proper name.
    pub(super) fn go_after(&mut self, frame: Frame) -> Result<Frame, Error> {
        let position = self.position(frame)?;
        if !self.timeline.ask(|timeline| timeline.go_before(position + 1))? {
            return Err(self.beyond_the_end(position));
        }
        Ok(self.timeline.contents.frame_at(position))
    }

    /// Only for `last` does this play anything.
    fn position(&mut self, frame: Frame) -> Result<Position, Error> {
        if self.timeline.contents.frames == 0 {
            return Err(Error::question("the recording has no frames"));
        }
        if frame == Frame::LAST {
            self.timeline.ask(Timeline::find_end)?;
            return Ok(self.timeline.end() - 1);
        }
        let contents = &self.timeline.contents;
        (frame == Frame::FIRST).then_some(0).or_else(|| contents.position_of(frame)).ok_or_else(|| {
            let [first, last] = [0, contents.frames - 1].map(|position| contents.frame_at(position));
            let nearest = contents.frame_at(contents.position_up_to(frame).unwrap_or(0));
            Error::question(format_args!(
                "there is no frame {frame}; the nearest is {nearest}, and the recording has the frames {first} to {last}"
            ))
        })
    }

    /// The positions of a range. Its end may lie beyond the recording's, or beyond what can be played.
    pub(super) fn positions(
        &mut self,
        frames: &impl RangeBounds<Frame>,
    ) -> Result<Range<Position>, Error> {
        let start = match frames.start_bound() {
            Bound::Included(&frame) => self.position(frame)?,
            Bound::Excluded(&frame) => self.position(frame)? + 1,
            Bound::Unbounded => 0,
        };
        let contents = &self.timeline.contents;
        let end = match frames.end_bound() {
            Bound::Unbounded | Bound::Included(&Frame::LAST) => contents.frames,
            Bound::Excluded(&frame)
                if frame == Frame::LAST || contents.position_of(frame).is_some() =>
            {
                self.position(frame)?
            }
            Bound::Included(&frame) | Bound::Excluded(&frame) => {
                match contents.position_up_to(frame) {
                    Some(position) => position + 1,
                    None => self.position(frame)? + 1,
                }
            }
        };
        if start >= end && end > 0 {
            return Err(Error::question("the range of frames ends before it begins"));
        }
        if !self.timeline.ask(|timeline| timeline.go_before(start))?
            || (start > 0 && start == self.timeline.end())
        {
            return Err(self.beyond_the_end(start));
        }
        Ok(start..end)
    }

    pub(super) fn beyond_the_end(&self, position: Position) -> Error {
        let [frame, last] = [position, self.timeline.end().saturating_sub(1)]
            .map(|it| self.timeline.contents.frame_at(it));
        let cause = match self.timeline.halt {
            Some((_, Halt::Divergence(_))) => {
                "the game diverges from the recording; --unchecked plays on"
            }
            Some((_, Halt::Fault(_))) => "the game fails",
            None => "the recording ends",
        };
        Error::question(format_args!(
            "frame {frame} cannot be played; the last is {last}, in which {cause}"
        ))
    }

    /// The traces of some frames, with the origin of every message that is read in them. `prepare` sets up
    /// the tracer before the first.
    fn trace(
        &mut self,
        frames: Range<Position>,
        prepare: &Prepare<'_>,
    ) -> Result<Vec<Trace>, Error> {
        let traces = RefCell::new(Vec::new());
        let begin = |tracer: &mut Tracer<'_>, look: &dyn Look| {
            traces.borrow_mut().clear();
            prepare(tracer, look);
        };
        self.each_trace(frames, &begin, &mut |trace| {
            traces.borrow_mut().push(trace);
            true
        })?;
        Ok(traces.into_inner())
    }

    /// Like [`trace`](Self::trace), for frames that are too many to keep. `visit` returns whether to go on.
    /// The frames may have to be played again, and `prepare` is then called again.
    pub(super) fn each_trace(
        &mut self,
        frames: Range<Position>,
        prepare: &Prepare<'_>,
        visit: &mut dyn FnMut(Trace) -> bool,
    ) -> Result<(), Error> {
        let model = &*self.model;
        let mut play_from = |timeline: &mut Timeline<'a, G>, start| {
            let mut tracer = Tracer::new(model);
            timeline.go_before(start)?;
            tracer.open_ledger(&timeline.look(), timeline.contents.frame_at(start), Listing::NONE);
            while timeline.position() < frames.start && timeline.trace(&mut tracer)?.is_some() {}
            prepare(&mut tracer, &timeline.look());
            while timeline.position() < frames.end
                && let Some(trace) = timeline.trace(&mut tracer)?
            {
                let mut read = trace.steps.shown.iter().flat_map(|step| &step.read.shown);
                if start > 0 && read.any(|message| message.origin.by == Actor::Start) {
                    return Ok::<_, Stop>(false);
                }
                if !visit(trace) {
                    break;
                }
            }
            Ok(true)
        };
        // Most messages are read within a frame or two. One that has waited longer takes a longer run-up.
        self.timeline.ask(|timeline| {
            let mut run_up = 16_usize;
            while !play_from(timeline, frames.start.saturating_sub(run_up))? {
                run_up = run_up.saturating_mul(16);
            }
            Ok(())
        })
    }
}

type Prepare<'p> = dyn Fn(&mut Tracer<'_>, &dyn Look) + 'p;

impl<G: Inspectable> fmt::Debug for Inspector<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspector")
            .field("frames", &self.timeline.contents.frames)
            .finish_non_exhaustive()
    }
}
