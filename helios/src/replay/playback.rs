use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;
use core::time::Duration;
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
    next: Next,
    frame: RecordedFrame,
    /// The recording's latest save.
    loaded: Loaded,
    checksums: checksums::Reader,
    checks: bool,
    frames_unchecked: u64,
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
        let loaded = load(G::__catalog(), game.__store_mut(), &mut source, Goal::Replay)?;
        Ok(Self {
            game,
            next: Next::Unread,
            frame: RecordedFrame { format: source.format, delta: Duration::ZERO, lent: Vec::new() },
            checksums: checksums::Reader::new(source.format, &loaded),
            source,
            loaded,
            checks: true,
            frames_unchecked: 0,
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
        &self.loaded.report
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
        self.frame.lent.iter_mut().for_each(|(_, is_read)| *is_read = false);
        let mut has_new_values = false;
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
                    let version = self.loaded.versions.get(name).copied().unwrap_or_default();
                    G::__catalog().give(
                        store,
                        *kind,
                        name,
                        Data { bytes: data, format: self.source.format, version },
                    )?;
                }
                BlockKind::Lent => {
                    if !core::mem::replace(&mut has_new_values, true) {
                        self.frame.lent.clear();
                    }
                    self.frame.lent.push((self.source.block.clone(), false));
                }
                BlockKind::Time => {
                    self.loaded = load(G::__catalog(), store, &mut self.source, Goal::Edit)?;
                    self.checksums.follow_save(&self.loaded);
                    self.frames_unchecked = 0;
                }
                BlockKind::Frame if !store.status().can_run() => {
                    let message = "the replay cannot go on, because the loop is poisoned";
                    return Err(Error::new(ErrorKind::Stopped, message));
                }
                BlockKind::Frame => {
                    let delta: Option<_> = Data::new(data)
                        .decode()
                        .map_err(|_| Error::damaged("a frame has no delta"))?;
                    self.frame.delta = delta.unwrap_or(self.frame.delta);
                    return Ok(true);
                }
                // Those of a frame that has panicked here, but did not when it was recorded.
                BlockKind::Checksums => self.checksums.follow_frame(data)?,
                BlockKind::Checked => {
                    self.checksums.follow_list(G::__catalog(), &self.loaded, data)?;
                }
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
        self.checksums.follow_frame(&self.source.block.data)?;
        if !self.checks || self.game.__store().status() != Status::Ready {
            return Ok(());
        }
        let (mut items, mut systems) = (Vec::new(), Vec::<String>::new());
        for position in self.checksums.compare(G::__catalog(), self.game.__store()) {
            let item = &G::__catalog().items[position];
            items.push(item.name.clone());
            for writer in Catalog::writers(item) {
                if systems.iter().all(|system| system != writer) {
                    systems.push(writer.into());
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
        f.debug_struct("Replay").field("report", &self.loaded.report).finish_non_exhaustive()
    }
}
