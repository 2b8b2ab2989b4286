use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;
use core::time::Duration;
use std::io::{BufReader, Read};

use super::lent::RecordedFrame;
use super::{Divergence, Error, ErrorKind, Replays, checksum};
use crate::encoding::{Block, BlockKind, FileKind, Source, decode};
use crate::frame::Status;
use crate::save::generated::Catalog;
use crate::save::{Report, Saves, Store, load};

/// A loop that plays a recording. It derefs to the loop, but never mutably.
pub struct Replay<G, R> {
    game: G,
    source: Source<BufReader<R>>,
    next: Next,
    frame: RecordedFrame,
    report: Report,
    /// For each item of the recording's latest save, its position in the catalog.
    positions: Vec<Option<usize>>,
    checks: bool,
    frames_unchecked: u64,
    scratch: Vec<u8>,
}

enum Next {
    Unread,
    /// The source's block, which was read to see whether it has checksums.
    Read,
    End,
    Cut,
    Failure(Error),
}

impl<G: Saves, R: Read> Replay<G, R> {
    /// Loads the save with which a recording begins into `game`, which `new` has built.
    ///
    /// # Errors
    ///
    /// As [`Saves::load`] does.
    pub fn new(mut game: G, reader: R) -> Result<Self, Error> {
        let mut source = Source::open(BufReader::new(reader), FileKind::Recording)?;
        source.expect_more()?;
        let loaded = load(G::__catalog(), game.__store_mut(), &mut source)?;
        Ok(Self {
            game,
            source,
            next: Next::Unread,
            frame: RecordedFrame::default(),
            report: loaded.report,
            positions: loaded.positions,
            checks: true,
            frames_unchecked: 0,
            scratch: Vec::new(),
        })
    }

    /// Plays on however the loop differs from the recording, as it will once a bug is fixed.
    #[must_use]
    pub fn without_checksums(self) -> Self {
        Self { checks: false, ..self }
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
        match self.prepare_frame() {
            Ok(true) => {}
            Ok(false) => return Ok(None),
            Err(error) if error.kind() == ErrorKind::Truncated => {
                self.next = Next::Cut;
                return Ok(None);
            }
            Err(error) => return Err(self.fail(error)),
        }
        let output = self.game.__replay(&mut self.frame, lent);
        output
            .and_then(|output| self.check().map(|()| Some(output)))
            .map_err(|error| self.fail(error))
    }

    /// Where the recording's latest save differs from the loop.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Whether the replay has come to where the file stops in the middle of a block or a save.
    pub fn was_cut_short(&self) -> bool {
        matches!(self.next, Next::Cut)
    }

    /// The loop as the replay has left it, to play on from there.
    pub fn into_inner(self) -> G {
        self.game
    }

    fn fail(&mut self, error: Error) -> Error {
        self.next = Next::Failure(error.clone());
        error
    }

    fn read_ahead(&mut self) {
        if let Next::Unread = self.next {
            self.next = match self.source.advance() {
                Ok(true) => Next::Read,
                Ok(false) => Next::End,
                Err(error) if error.kind() == ErrorKind::Truncated => Next::Cut,
                Err(error) => Next::Failure(error),
            };
        }
    }

    /// Follows the blocks up to the next frame, and returns whether there is one.
    fn prepare_frame(&mut self) -> Result<bool, Error> {
        self.frame.lent.clear();
        loop {
            self.read_ahead();
            match &self.next {
                Next::Read | Next::Unread => self.next = Next::Unread,
                Next::End | Next::Cut => return Ok(false),
                Next::Failure(error) => return Err(error.clone()),
            }
            let (store, Block { kind, name, data }) = (self.game.__store_mut(), &self.source.block);
            match kind {
                BlockKind::Send | BlockKind::Submit | BlockKind::SetState => {
                    G::__catalog().give(store, *kind, name, data)?;
                }
                BlockKind::Lent => self.frame.lent.push(self.source.block.clone()),
                BlockKind::Time => {
                    let loaded = load(G::__catalog(), store, &mut self.source)?;
                    (self.report, self.positions) = (loaded.report, loaded.positions);
                    self.frames_unchecked = 0;
                }
                BlockKind::Frame if !matches!(store.status(), Status::New | Status::Ready) => {
                    let message = "the replay cannot go on, because the loop is poisoned";
                    return Err(Error::new(ErrorKind::Stopped, message));
                }
                BlockKind::Frame => {
                    self.frame.delta = decode::<Duration>(data)
                        .map_err(|_| Error::damaged("a frame has no delta"))?;
                    return Ok(true);
                }
                // Those of a frame that has panicked here, but did not when it was recorded.
                BlockKind::Checksums => {}
                _ => return Err(Error::damaged("a part of a save lies between two frames")),
            }
        }
    }

    /// Compares the loop with the checksums that follow the frame, if there are any.
    fn check(&mut self) -> Result<(), Error> {
        self.read_ahead();
        if !matches!((&self.next, self.source.block.kind), (Next::Read, BlockKind::Checksums)) {
            self.frames_unchecked += 1;
            return Ok(());
        }
        self.next = Next::Unread;
        let unchecked = core::mem::take(&mut self.frames_unchecked);
        if !self.checks || self.game.__store().status() != Status::Ready {
            return Ok(());
        }
        let recorded = decode::<Vec<Option<u32>>>(&self.source.block.data).ok();
        let recorded = recorded.filter(|recorded| recorded.len() == self.positions.len());
        let recorded = recorded
            .ok_or_else(|| Error::damaged("a frame's checksums are not those of its items"))?;
        let (mut items, mut systems) = (Vec::new(), Vec::<String>::new());
        for (&position, recorded) in self.positions.iter().zip(recorded) {
            let Some(position) = position else { continue };
            if checksum(&self.game, position, &mut self.scratch) != recorded {
                let item = &G::__catalog().items[position];
                items.push(item.name.clone());
                for writer in Catalog::writers(item) {
                    if systems.iter().all(|system| system != writer) {
                        systems.push(writer.into());
                    }
                }
            }
        }
        if items.is_empty() {
            return Ok(());
        }
        Err(Error::diverged(Divergence {
            frame: self.game.time().frame(),
            unchecked,
            items,
            systems,
        }))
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
        f.debug_struct("Replay").field("report", &self.report).finish_non_exhaustive()
    }
}
