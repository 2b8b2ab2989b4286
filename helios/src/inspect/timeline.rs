//! Plays a recording to any of its frames, forwards or back.
//!
//! The first time that a frame is played, the timeline notes a digest of the game, and now and then a save.
//! It goes back by loading a save and playing on. A save lacks the items with `#[save(skip)]`, which may
//! matter, so each frame from there has to give the same digest again. If one does not, the timeline stops
//! trusting its saves, and the question is put again from the recording's start.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom};

use super::contents::{Contents, Position};
use super::error::Error;
use super::look::{Look, Seen};
use super::model::{Inspectable, Model, Role};
use super::play::{Lend, Manner, play, trace};
use super::report::{Fault, Trace};
use super::script::Save;
use super::tracer::Tracer;
use crate::encoding::value::{Value, View};
use crate::encoding::{Checksum, Divergence};
use crate::replay::{Bookmark, Replay};
use crate::save::{Goal, Store};

/// The frames between two saves, at first. With the load, a seek then costs less than 1,000 frames.
const SAVE_INTERVAL: usize = 750;
/// When the saves take more than this, every other one is dropped.
const MAX_SAVED_BYTES: usize = 128 << 20;

pub(super) trait ReadSeek: Read + Seek {}

impl<R: Read + Seek> ReadSeek for R {}

/// A place in the file. Several replays read the one file, each through its own.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    file: Rc<RefCell<dyn ReadSeek + 'a>>,
    offset: u64,
}

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.borrow_mut();
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&count| self.offset += count as u64)
    }
}

/// Why a question has no answer yet.
pub(super) enum Stop {
    /// A game that was resumed from a save has turned out differently.
    Distrust,
    Error(Error),
}

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

/// What keeps a recording from being played on.
#[derive(Clone)]
pub(super) enum Halt {
    Fault(Fault),
    Divergence(Divergence),
}

/// A replay, and how it came to where it is.
pub(super) struct Run<'a, G> {
    replay: Box<Replay<G, Cursor<'a>>>,
    /// The next frame to be played.
    position: Position,
    is_resumed: bool,
}

impl<'a, G: Inspectable> Run<'a, G> {
    pub(super) fn position(&self) -> Position {
        self.position
    }

    pub(super) fn can_go_on(&self) -> bool {
        self.replay.__store().status().can_run()
    }

    pub(super) fn replay(&self) -> &Replay<G, Cursor<'a>> {
        &self.replay
    }

    pub(super) fn look(&self) -> impl Look {
        Seen { engine: self.replay.__store(), frame: Some(self.replay.frame()) }
    }
}

/// The game before one frame.
pub(super) struct Checkpoint {
    position: Position,
    save: Save,
    offset: u64,
    bookmark: Bookmark,
}

/// What playing a frame has come to.
pub(super) struct Outcome {
    fault: Option<Fault>,
    divergence: Option<Divergence>,
    digest: Checksum,
    pub(super) trace: Option<Trace>,
}

pub(super) struct Timeline<'a, G: Inspectable> {
    model: Rc<Model>,
    pub(super) contents: Contents,
    pub(super) new: Box<dyn Fn() -> G + 'a>,
    pub(super) lend: Box<Lend<'a, G>>,
    /// Is told how many frames of how many have been played.
    pub(super) progress: Box<dyn FnMut(usize, usize) + 'a>,
    pub(super) start: Cursor<'a>,
    is_checked: bool,
    run: Run<'a, G>,
    /// The run that has come furthest, while another is in use. Only it can tell what the next frames are,
    /// since they have no digests yet.
    pioneer: Option<Run<'a, G>>,
    digests: Vec<Checksum>,
    checkpoints: Vec<Checkpoint>,
    interval: usize,
    trusts_saves: bool,
    /// The last frame that can be played, if that is not the recording's last or has a fault.
    pub(super) halt: Option<(Position, Halt)>,
    /// The first frame with a fault from which the game has gone on, and how many there are.
    pub(super) survived: Option<(Position, Fault, usize)>,
}

impl<'a, G: Inspectable> Timeline<'a, G> {
    pub(super) fn open(
        model: Rc<Model>,
        (new, lend): (Box<dyn Fn() -> G + 'a>, Box<Lend<'a, G>>),
        mut file: impl ReadSeek + 'a,
    ) -> Result<Self, crate::save::Error> {
        let start = Cursor { offset: file.stream_position()?, file: Rc::new(RefCell::new(file)) };
        let replay = Box::new(Replay::new(new(), start.clone())?);
        Ok(Self {
            model,
            contents: Contents::read(start.clone())?,
            new,
            lend,
            progress: Box::new(|_, _| {}),
            start,
            is_checked: true,
            run: Run { replay, position: 0, is_resumed: false },
            pioneer: None,
            digests: Vec::new(),
            checkpoints: Vec::new(),
            interval: SAVE_INTERVAL,
            trusts_saves: true,
            halt: None,
            survived: None,
        })
    }

    /// Forgets all that has been played, and ignores the recording's checksums from now on.
    pub(super) fn uncheck(&mut self) -> Result<(), Error> {
        self.is_checked = false;
        self.forget_from(0);
        (self.halt, self.survived, self.run) = (None, None, self.run_from_start()?);
        Ok(())
    }

    fn forget_from(&mut self, position: Position) {
        self.digests.truncate(position);
        self.checkpoints.retain(|checkpoint| checkpoint.position < position);
        self.pioneer = None;
    }

    pub(super) fn replay(&self) -> &Replay<G, Cursor<'a>> {
        &self.run.replay
    }

    pub(super) fn look(&self) -> impl Look {
        self.run.look()
    }

    pub(super) fn position(&self) -> Position {
        self.run.position
    }

    /// How many frames can be played, as far as is known.
    pub(super) fn end(&self) -> Position {
        self.halt.as_ref().map_or(self.contents.frames, |(last, _)| last + 1)
    }

    /// Answers a question, which may have to be put twice.
    pub(super) fn ask<T>(
        &mut self,
        mut question: impl FnMut(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Error> {
        loop {
            match question(self) {
                Ok(answer) => return Ok(answer),
                Err(Stop::Error(error)) => return Err(error),
                Err(Stop::Distrust) => {
                    (self.trusts_saves, self.checkpoints) = (false, Vec::new());
                    self.run = self.run_from_start()?;
                }
            }
        }
    }

    /// The latest frame up to `position` that can be reached without playing any.
    pub(super) fn resumable(&self, position: Position) -> Position {
        self.checkpoint_for(position).map_or(0, |checkpoint| checkpoint.position)
    }

    fn checkpoint_for(&self, position: Position) -> Option<&Checkpoint> {
        self.checkpoints[..self.checkpoints.partition_point(|it| it.position <= position)].last()
    }

    pub(super) fn run_from_start(&self) -> Result<Run<'a, G>, Error> {
        let replay = Replay::new((self.new)(), self.start.clone())?;
        let replay = Box::new(if self.is_checked { replay } else { replay.without_checksums() });
        Ok(Run { replay, position: 0, is_resumed: false })
    }

    pub(super) fn checkpoint(&self) -> Result<Checkpoint, crate::save::Error> {
        let replay = &self.run.replay;
        let save = Save::of::<G>(replay)?;
        let bookmark = replay.bookmark();
        let offset = replay.reader().offset - bookmark.read_ahead as u64;
        Ok(Checkpoint { position: self.run.position, save, offset, bookmark })
    }

    pub(super) fn run_from(&self, checkpoint: &Checkpoint) -> Result<Run<'a, G>, Error> {
        let mut game = (self.new)();
        checkpoint.save.load_into(&mut game, Goal::Replay)?;
        let cursor = Cursor { offset: checkpoint.offset, ..self.start.clone() };
        let replay = Box::new(Replay::resume(game, cursor, &checkpoint.bookmark));
        Ok(Run { replay, position: checkpoint.position, is_resumed: true })
    }

    /// Plays until `position` is the next frame, or no more can be played. It returns whether it got there.
    pub(super) fn go_before(&mut self, position: Position) -> Result<bool, Stop> {
        let target = position.min(self.end());
        // A save is known to be the same game only once a frame has been played from it, so the game that
        // is shown comes from an earlier one.
        let resumable = self.resumable(target.saturating_sub(1));
        if let Some(pioneer) = self.pioneer.take_if(|pioneer| pioneer.position <= target) {
            self.run = pioneer;
        } else if !(resumable..=target).contains(&self.run.position) {
            let run = match self.checkpoint_for(resumable) {
                Some(checkpoint) => self.run_from(checkpoint)?,
                None => self.run_from_start()?,
            };
            let left = core::mem::replace(&mut self.run, run);
            if !left.is_resumed && left.position == self.digests.len() {
                self.pioneer = Some(left);
            }
        }
        while self.run.position < target.min(self.end()) {
            self.step(None)?;
        }
        Ok(self.run.position == position)
    }

    /// Plays whatever has not been played yet, so that `end` is final.
    pub(super) fn find_end(&mut self) -> Result<(), Stop> {
        if self.digests.len() < self.end() {
            self.go_before(Position::MAX).map(drop)
        } else {
            Ok(())
        }
    }

    /// Plays the next frame with a tracer, unless no more can be played.
    pub(super) fn trace(&mut self, tracer: &mut Tracer<'_>) -> Result<Option<Trace>, Stop> {
        if self.run.position < self.end() { self.step(Some(tracer)) } else { Ok(None) }
    }

    fn step(&mut self, tracer: Option<&mut Tracer<'_>>) -> Result<Option<Trace>, Stop> {
        let position = self.run.position;
        let is_new = position == self.digests.len();
        if let Some(pioneer) = self.pioneer.take_if(|_| is_new).filter(|_| self.run.is_resumed) {
            self.run = pioneer;
        }
        (self.progress)(position, self.contents.frames);
        let player = Player { model: &self.model, contents: &self.contents, lend: &mut *self.lend };
        let Outcome { fault, divergence, digest, trace } =
            player.play(&mut self.run, Manner::SERIAL, tracer)?;
        if self.run.is_resumed {
            return if self.digests.get(position) == Some(&digest) {
                Ok(trace)
            } else {
                Err(Stop::Distrust)
            };
        }
        let is_stuck = !self.run.can_go_on() && !self.contents.edits.contains(&(position + 1));
        let halt = divergence
            .map(Halt::Divergence)
            .or_else(|| fault.clone().filter(|_| is_stuck).map(Halt::Fault));
        if let Some(halt) = halt {
            // A game that is not deterministic may halt earlier than it did the first time.
            self.forget_from(position + 1);
            self.halt = Some((position, halt));
        } else if let Some(fault) = fault.filter(|_| is_new) {
            self.survived.get_or_insert((position, fault, 0)).2 += 1;
        }
        if is_new {
            self.digests.push(digest);
            self.save_if_due();
        }
        Ok(trace)
    }

    /// A loop may refuse to be saved in some frames, so this tries several times in each interval.
    fn save_if_due(&mut self) {
        let since = self.run.position - self.checkpoints.last().map_or(0, |last| last.position);
        if self.trusts_saves && since >= self.interval && since.is_multiple_of(SAVE_INTERVAL / 15) {
            self.checkpoints.extend(self.checkpoint().ok());
            if self.checkpoints.iter().map(|it| it.save.len()).sum::<usize>() > MAX_SAVED_BYTES {
                let mut is_kept = [false, true].into_iter().cycle();
                self.checkpoints.retain(|_| is_kept.next() == Some(true));
                self.interval *= 2;
            }
        }
    }

    /// Plays the next frame of a run that the timeline keeps no account of.
    pub(super) fn play_aside(
        &mut self,
        run: &mut Run<'a, G>,
        manner: Manner,
        tracer: Option<&mut Tracer<'_>>,
    ) -> Result<Outcome, Error> {
        Player { model: &self.model, contents: &self.contents, lend: &mut *self.lend }
            .play(run, manner, tracer)
    }
}

struct Player<'p, 'a, G: Inspectable> {
    model: &'p Model,
    contents: &'p Contents,
    lend: &'p mut Lend<'a, G>,
}

impl<G: Inspectable> Player<'_, '_, G> {
    fn play(
        self,
        run: &mut Run<'_, G>,
        manner: Manner,
        mut tracer: Option<&mut Tracer<'_>>,
    ) -> Result<Outcome, Error> {
        let (model, replay) = (self.model, &mut *run.replay);
        if let Some(tracer) = &mut tracer {
            tracer.begin_frame(self.contents.frame_at(run.position));
        }
        let has_frame = replay.prepare_frame(&mut |engine, block, data| {
            let (Some(tracer), look) = (&mut tracer, Seen { engine, frame: None }) else { return };
            match G::__catalog().views.input(block.kind, &block.name) {
                Some(input) => tracer.given(&look, input.slot, &|| {
                    (input.show)(data, View::WHOLE).unwrap_or_else(Value::unsaved)
                }),
                None => tracer.edited(&look),
            }
        })?;
        if !has_frame {
            return Err(Error::file("the file has changed while it was being read"));
        }
        let (game, frame) = replay.game_and_frame();
        let (fault, trace) = match tracer {
            Some(tracer) => {
                let trace = trace(model, (game, frame), self.lend, manner, tracer)?;
                (trace.fault.clone(), Some(trace))
            }
            None => (play(model, (game, frame), self.lend, manner, |_, _| {})?, None),
        };
        run.position += 1;
        let (checked, digest) = run.replay.finish_frame();
        let divergence = match checked {
            Ok(()) => None,
            Err(error) => Some(error.divergence().cloned().ok_or(error)?),
        };
        let digest = digest.unwrap_or_else(|| {
            let items = model.items.iter().filter(|item| item.role != Role::Channel);
            Checksum::of_all(&items.map(|item| Some(run.look().checksum(item))).collect::<Vec<_>>())
        });
        Ok(Outcome { fault, divergence, digest, trace })
    }
}
