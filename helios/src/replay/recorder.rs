use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;
use core::time::Duration;
use std::io::Write;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, ErrorKind, Records, checksum};
use crate::blueprint::SlotId;
use crate::compiled::{ExternCommand, ExternEvent};
use crate::encoding::{BlockKind, Blocks, FileKind};
use crate::frame::Status;
use crate::param::{Command, Event, TrackedState};
use crate::save::{Saves, Store};
use crate::state::{NextState, State};

/// A loop, and the recording of all that it is given. It derefs to the loop, but never mutably.
///
/// Each frame is written and flushed before it runs, so the file has the frame that crashed. Once
/// a recording cannot go on, every method returns that error, and the loop is left alone.
pub struct Recorder<G, W> {
    game: G,
    writer: W,
    /// What has been given since the last frame.
    blocks: Blocks,
    checksum_interval: u32,
    frames_unchecked: u32,
    checksums: Vec<Option<u32>>,
    scratch: Vec<u8>,
    failure: Option<Error>,
}

impl<G: Saves, W: Write> Recorder<G, W> {
    /// Begins a recording with a save of `game`, which may be new or in the middle of a game.
    ///
    /// # Errors
    ///
    /// As [`Saves::save`] does.
    pub fn new(game: G, mut writer: W) -> Result<Self, Error> {
        let mut blocks = Blocks::default();
        blocks.begin_file(FileKind::Recording);
        G::__catalog().save(game.__store(), &mut blocks)?;
        blocks.write(&mut writer)?;
        Ok(Self {
            game,
            writer,
            blocks,
            checksum_interval: 1,
            frames_unchecked: 0,
            checksums: Vec::new(),
            scratch: Vec::new(),
            failure: None,
        })
    }

    /// Writes checksums only after every so many frames, or with 0 never. At first it is 1, which
    /// places a divergence exactly, and costs about as much as a save in each frame.
    #[must_use]
    pub fn checksum_every(self, frames: u32) -> Self {
        Self { checksum_interval: frames, ..self }
    }

    /// Records an `extern` event, and sends it.
    ///
    /// # Errors
    ///
    /// If its channel is full, or it cannot be saved. It is then neither recorded nor sent.
    pub fn send<E: ExternEvent<G::__Loop> + Serialize + DeserializeOwned>(
        &mut self,
        event: E,
    ) -> Result<(), Error> {
        self.give(BlockKind::Send, <E as Event<_>>::KEY.slot(), event, |store, event| {
            store.events_mut().send(event).is_ok()
        })
    }

    /// Records an `extern` command, and submits it.
    ///
    /// # Errors
    ///
    /// If its queue is full, or it cannot be saved. It is then neither recorded nor submitted.
    pub fn submit<C: ExternCommand<G::__Loop> + Serialize + DeserializeOwned>(
        &mut self,
        command: C,
    ) -> Result<(), Error> {
        self.give(BlockKind::Submit, <C as Command<_>>::KEY.slot(), command, |store, command| {
            store.submit(command).is_ok()
        })
    }

    /// Records a request for a state, and makes it.
    ///
    /// # Errors
    ///
    /// If the recording has failed before.
    pub fn set_state<S: TrackedState<G::__Loop> + State>(&mut self, state: S) -> Result<(), Error> {
        let variant = S::VARIANT_NAMES[usize::from(state.variant_index())];
        self.give(BlockKind::SetState, S::KEY.slot(), variant, |store, _| {
            NextState::new(store.request(S::ID)).set(state);
            true
        })
    }

    /// Makes any other change to the loop, such as a `load`, and records a whole save of the result.
    ///
    /// # Errors
    ///
    /// As [`Saves::save`] does. The change has been made, so the recording cannot go on.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut G) -> R) -> Result<R, Error> {
        self.check()?;
        self.failure = Some(Error::new(
            ErrorKind::Stopped,
            "the recording has ended, because an edit panicked",
        ));
        let result = change(&mut self.game);
        let saved = G::__catalog().save(self.game.__store(), &mut self.blocks);
        self.failure = saved.and_then(|()| self.blocks.write(&mut self.writer)).err();
        self.check().map(|()| result)
    }

    /// Records a frame, and runs it. It returns what the loop's `update` does.
    ///
    /// # Errors
    ///
    /// If a `#[record]` value cannot be saved, or the writer fails or has failed. The frame has
    /// then not run.
    #[track_caller]
    pub fn run_frame<Lent, Output>(&mut self, delta: Duration, lent: Lent) -> Result<Output, Error>
    where
        G: Records<Lent, Output>,
    {
        self.check()?;
        let start = self.blocks.len();
        G::__record(&lent, &mut self.blocks)
            .and_then(|()| {
                self.blocks.push(BlockKind::Frame, "", &(delta.as_secs(), delta.subsec_nanos()))
            })
            .inspect_err(|_| self.blocks.truncate(start))?;
        self.failure = self.blocks.write(&mut self.writer).err();
        self.check()?;
        let output = self.game.__update(delta, lent);
        self.frames_unchecked = self.frames_unchecked.saturating_add(1);
        if (1..=self.frames_unchecked).contains(&self.checksum_interval) {
            // The frame has run, and its result must not be lost, so the next call reports this.
            self.failure = self.write_checksums().err();
        }
        Ok(output)
    }

    /// Writes what has been given since the last frame, and hands back the loop, with the writer
    /// or with the reason why the recording is not complete.
    pub fn finish(mut self) -> (G, Result<W, Error>) {
        let result = self.check().and_then(|()| self.blocks.write(&mut self.writer));
        (self.game, result.map(|()| self.writer))
    }

    fn check(&self) -> Result<(), Error> {
        self.failure.as_ref().map_or(Ok(()), |error| Err(error.clone()))
    }

    fn give<T: Serialize>(
        &mut self,
        kind: BlockKind,
        slot: SlotId,
        value: T,
        fits: impl FnOnce(&mut G::__Store, T) -> bool,
    ) -> Result<(), Error> {
        self.check()?;
        let (name, start) = (G::__catalog().names[slot.0], self.blocks.len());
        self.blocks.push(kind, name, &value)?;
        if fits(self.game.__store_mut(), value) {
            return Ok(());
        }
        self.blocks.truncate(start);
        Err(Error::new(ErrorKind::Full, format_args!("the channel of `{name}` is full"))
            .about(name))
    }

    fn write_checksums(&mut self) -> Result<(), Error> {
        if self.game.__store().status() != Status::Ready {
            return Ok(());
        }
        let positions = 0..G::__catalog().items.len();
        self.frames_unchecked = 0;
        self.checksums.clear();
        self.checksums
            .extend(positions.map(|position| checksum(&self.game, position, &mut self.scratch)));
        self.blocks.push(BlockKind::Checksums, "", &self.checksums)?;
        self.blocks.write(&mut self.writer)
    }
}

impl<G, W> Deref for Recorder<G, W> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}

impl<G, W> fmt::Debug for Recorder<G, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("failure", &self.failure).finish_non_exhaustive()
    }
}
