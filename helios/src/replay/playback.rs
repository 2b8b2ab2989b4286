use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;
use std::io::{BufReader, Read};

use super::lent::RecordedFrame;
use super::{Divergence, Error, ErrorKind, Replays, checksums, refuse_writes};
use crate::encoding::{Block, BlockKind, Data, FileKind, Source};
use crate::frame::Status;
use crate::param::{HostCall, HostParam};
use crate::save::generated::Catalog;
use crate::save::{Goal, Loaded, Report, Saves, Store, load};
use crate::system::Signature;

/// A loop that plays a recording. It derefs to the loop, but never mutably.
pub struct Replay<G, R> {
    game: G,
    source: Source<BufReader<R>>,
    at: Progress,
}

/// What a replay remembers of the blocks that it has read.
#[derive(Clone)]
struct Progress {
    next: Next,
    frame: RecordedFrame,
    /// The recording's latest save.
    loaded: Loaded,
    checksums: checksums::Reader,
    checks: bool,
    frames_unchecked: u64,
}

#[derive(Clone)]
enum Next {
    Unread,
    /// The source's block, which was read to see whether it has checksums.
    Read,
    End,
    Cut,
    Failure(Error),
}

type Given<'a, S> = dyn FnMut(&S, &Block, Data<'_>) + 'a;

impl<G: Saves, R: Read> Replay<G, R> {
    /// Loads the save with which a recording begins into `game`, which `new` has built.
    ///
    /// # Errors
    ///
    /// As [`Saves::load`] does.
    pub fn new(mut game: G, reader: R) -> Result<Self, Error> {
        let mut source = Source::open(BufReader::new(reader), FileKind::Recording)?;
        source.expect_more()?;
        let loaded = load(G::__catalog(), game.__store_mut(), &mut source, Goal::Replay)?;
        let at = Progress {
            next: Next::Unread,
            frame: RecordedFrame::new(source.format),
            checksums: checksums::Reader::new(source.format, &loaded),
            loaded,
            checks: true,
            frames_unchecked: 0,
        };
        Ok(Self { game, source, at })
    }

    /// Plays on however the loop differs from the recording, as it will once a bug is fixed.
    #[must_use]
    pub fn without_checksums(mut self) -> Self {
        self.at.checks = false;
        self
    }

    /// Gives the loop what the host gave it before the next frame, and runs that frame. `lent` has
    /// the values without `#[record]`.
    ///
    /// It returns what the loop's `update` does, or `None` at the end of the recording, or where
    /// that was cut short.
    ///
    /// # Errors
    ///
    /// If the loop now differs from the recording, or the file cannot be read, is damaged or does
    /// not fit. Every later call returns the same error.
    ///
    /// # Panics
    ///
    /// If the frame does, as it may have done when it was recorded.
    #[track_caller]
    pub fn run_frame<Lent, Output>(&mut self, lent: Lent) -> Result<Option<Output>, Error>
    where
        G: Replays<Lent, Output>,
    {
        match self.prepare_frame(&mut |_, _, _| {}) {
            Ok(true) => {}
            Ok(false) => return Ok(None),
            Err(error) if error.kind() == ErrorKind::Truncated => {
                self.at.next = Next::Cut;
                return Ok(None);
            }
            Err(error) => return Err(self.fail(error)),
        }
        let output = self.game.__replay(&self.at.frame, lent);
        output
            .and_then(|output| self.check().map(|_| Some(output)))
            .map_err(|error| self.fail(error))
    }

    /// Calls a function that only reads, as the loop's own `run` does.
    pub fn run<'w, F: Signature<P>, P: HostParam<'w, G::__Loop, HostCall<F, P>>>(
        &'w mut self,
        function: F,
    ) -> F::Output {
        const { refuse_writes::<G::__Loop, P>() };
        self.game.__store_mut().run(function)
    }

    /// Where the recording's latest save differs from the loop.
    pub fn report(&self) -> &Report {
        &self.at.loaded.report
    }

    /// Whether the replay has come to where the file stops in the middle of a block or a save.
    pub fn was_cut_short(&self) -> bool {
        matches!(self.at.next, Next::Cut)
    }

    /// The loop as the replay has left it, to play on from there.
    pub fn into_inner(self) -> G {
        self.game
    }

    fn fail(&mut self, error: Error) -> Error {
        self.at.next = Next::Failure(error.clone());
        error
    }

    fn read_ahead(&mut self) {
        if let Next::Unread = self.at.next {
            self.at.next = match self.source.advance() {
                Ok(true) => Next::Read,
                Ok(false) => Next::End,
                Err(error) if error.kind() == ErrorKind::Truncated => Next::Cut,
                Err(error) => Next::Failure(error),
            };
        }
    }

    /// Follows the blocks up to the next frame, and returns whether there is one. `given` is told of each
    /// input once the loop has it, and of each edit by the `End` of its save.
    pub(crate) fn prepare_frame(
        &mut self,
        given: &mut Given<'_, G::__Store>,
    ) -> Result<bool, Error> {
        self.at.frame.rewind();
        let mut has_new_values = false;
        loop {
            self.read_ahead();
            match &self.at.next {
                Next::Read | Next::Unread => self.at.next = Next::Unread,
                Next::End | Next::Cut => return Ok(false),
                Next::Failure(error) => return Err(error.clone()),
            }
            let (store, Block { kind, name, data }) = (self.game.__store_mut(), &self.source.block);
            match kind {
                BlockKind::Send | BlockKind::Submit | BlockKind::SetState => {
                    let version = self.at.loaded.versions.get(name).copied().unwrap_or_default();
                    let data = Data { bytes: data, format: self.source.format, version };
                    G::__catalog().give(store, *kind, name, data)?;
                    given(store, &self.source.block, data);
                }
                BlockKind::Lent => {
                    if !core::mem::replace(&mut has_new_values, true) {
                        self.at.frame.lent.clear();
                    }
                    self.at.frame.lent.push((self.source.block.clone(), false.into()));
                }
                BlockKind::Time => {
                    self.at.loaded = load(G::__catalog(), store, &mut self.source, Goal::Edit)?;
                    self.at.checksums.follow_save(&self.at.loaded);
                    self.at.frames_unchecked = 0;
                    given(store, &self.source.block, Data::new(&[]));
                }
                BlockKind::Frame if !store.status().can_run() => {
                    let message = "the replay cannot go on, because the loop is poisoned";
                    return Err(Error::new(ErrorKind::Stopped, message));
                }
                BlockKind::Frame => {
                    self.at.frame.delta = self.source.block.delta()?.unwrap_or(self.at.frame.delta);
                    return Ok(true);
                }
                // Those of a frame that has panicked here, but did not when it was recorded.
                BlockKind::Checksums => self.at.checksums.follow_frame(data)?,
                BlockKind::Checked => {
                    self.at.checksums.follow_list(G::__catalog(), &self.at.loaded, data)?;
                }
                _ => return Err(Error::damaged("a part of a save lies between two frames")),
            }
        }
    }

    /// Compares the loop with the checksums that follow the frame, if there are any, and returns whether it did.
    fn check(&mut self) -> Result<bool, Error> {
        self.read_ahead();
        if !matches!((&self.at.next, self.source.block.kind), (Next::Read, BlockKind::Checksums)) {
            self.at.frames_unchecked += 1;
            return Ok(false);
        }
        self.at.next = Next::Unread;
        let unchecked = core::mem::take(&mut self.at.frames_unchecked);
        self.at.checksums.follow_frame(&self.source.block.data)?;
        if !self.at.checks || self.game.__store().status() != Status::Ready {
            return Ok(false);
        }
        let (mut items, mut systems) = (Vec::new(), Vec::<String>::new());
        for position in self.at.checksums.compare(G::__catalog(), self.game.__store()) {
            let item = &G::__catalog().items[position];
            items.push(item.name.clone());
            for writer in Catalog::writers(item) {
                if systems.iter().all(|system| system != writer) {
                    systems.push(writer.into());
                }
            }
        }
        if items.is_empty() {
            return Ok(true);
        }
        Err(Error::diverged(Divergence {
            frame: self.game.time().frame(),
            unchecked,
            items,
            systems,
        }))
    }
}

/// The place in a recording between two frames, from which a replay can go on.
#[cfg(feature = "inspect")]
pub(crate) struct Bookmark {
    /// How many bytes the replay had taken from its reader, and not yet used.
    pub(crate) read_ahead: usize,
    block: Block,
    at: Progress,
}

/// The steps of `run_frame`, for the inspector.
#[cfg(feature = "inspect")]
impl<G: Saves, R: Read> Replay<G, R> {
    pub(crate) fn game_and_frame(&mut self) -> (&mut G, &RecordedFrame) {
        (&mut self.game, &self.at.frame)
    }

    pub(crate) fn frame(&self) -> &RecordedFrame {
        &self.at.frame
    }

    /// Compares the loop with the recording. It also gives the loop's `digest`, unless that is poisoned.
    pub(crate) fn finish_frame(
        &mut self,
    ) -> (Result<(), Error>, Option<crate::encoding::Checksum>) {
        let checked = self.check();
        let (store, is_compared) = (self.game.__store(), matches!(checked, Ok(true)));
        let digest = store
            .status()
            .can_run()
            .then(|| self.at.checksums.digest(G::__catalog(), store, is_compared));
        (checked.map(drop), digest)
    }

    pub(crate) fn reader(&self) -> &R {
        self.source.reader.get_ref()
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        let read_ahead = self.source.reader.buffer().len();
        Bookmark { read_ahead, block: self.source.block.clone(), at: self.at.clone() }
    }

    /// `game` is as the replay was at the bookmark, and `reader` is at the first byte that it had not used.
    pub(crate) fn resume(game: G, reader: R, Bookmark { block, at, .. }: &Bookmark) -> Self {
        let mut source = Source::headless(BufReader::new(reader), at.frame.format);
        source.block = block.clone();
        Self { game, source, at: at.clone() }
    }
}

impl<G, R> Deref for Replay<G, R> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}

impl<G, R> fmt::Debug for Replay<G, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("report", &self.at.loaded.report).finish_non_exhaustive()
    }
}
