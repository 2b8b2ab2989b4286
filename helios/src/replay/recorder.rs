use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;
use core::time::Duration;
use std::io::Write;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, ErrorKind, Records, checksums, refuse_writes};
use crate::blueprint::SlotId;
use crate::compiled::{ExternCommand, ExternEvent};
use crate::encoding::{BlockKind, Blocks, FileKind};
use crate::frame::Status;
use crate::param::{Command, Event, HostCall, HostParam, TrackedState};
use crate::save::{Saves, Store};
use crate::state::{NextState, State};
use crate::system::Signature;

/// A loop, and the recording of all that it is given. It derefs to the loop, but never mutably.
///
/// Each frame is written and flushed before it runs, so the file has the frame that crashed. Once
/// a recording cannot go on, every method returns that error, and the loop is left alone.
pub struct Recorder<G, W> {
    game: G,
    writer: W,
    /// What has been given since the last frame.
    blocks: Blocks,
    /// The length of the inputs among them. More is there only after a `Serialize` has failed or panicked.
    given: usize,
    is_writing: bool,
    last_delta: Option<Duration>,
    /// The blocks of the latest `#[record]` values.
    last_lent: Vec<u8>,
    checksum_interval: u32,
    frames_unchecked: u32,
    checksums: checksums::Writer,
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
        G::__catalog().save(game.__store(), FileKind::Recording, &mut blocks)?;
        blocks.write(&mut writer)?;
        checksums::Writer::list(G::__catalog(), &mut blocks)?;
        Ok(Self {
            game,
            writer,
            given: blocks.len(),
            blocks,
            checksum_interval: 1,
            frames_unchecked: 0,
            is_writing: false,
            last_delta: None,
            last_lent: Vec::new(),
            checksums: checksums::Writer::default(),
            failure: None,
        })
    }

    /// Writes checksums only after every so many frames, or with 0 never. At first it is 1, which
    /// places a divergence exactly.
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
        self.give::<E, E>(BlockKind::Send, <E as Event<_>>::KEY.slot(), event, |store, event| {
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
        self.give::<C, C>(
            BlockKind::Submit,
            <C as Command<_>>::KEY.slot(),
            command,
            |store, command| store.submit(command).is_ok(),
        )
    }

    /// Records a request for a state, and makes it.
    ///
    /// # Errors
    ///
    /// If the recording has failed before.
    pub fn set_state<S: TrackedState<G::__Loop> + State>(&mut self, state: S) -> Result<(), Error> {
        let variant = S::VARIANT_NAMES[usize::from(state.variant_index())];
        self.give::<_, alloc::string::String>(
            BlockKind::SetState,
            S::KEY.slot(),
            variant,
            |store, _| {
                NextState::new(store.request(S::ID)).set(state);
                true
            },
        )
    }

    /// Makes any other change to the loop, such as a `load`, and records a whole save of the result.
    ///
    /// # Errors
    ///
    /// If the loop cannot be saved just now. `change` is then not called, and the recording goes on. A
    /// poisoned loop is not refused, since a `load` can revive it.
    ///
    /// If the loop cannot be saved after the change, the recording cannot go on.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut G) -> R) -> Result<R, Error> {
        self.resume()?;
        if self.game.__store().status().can_run() {
            G::__catalog().save(self.game.__store(), FileKind::Recording, &mut self.blocks)?;
            self.blocks.truncate(self.given);
        }
        self.failure = Some(Error::new(
            ErrorKind::Stopped,
            "the recording has ended, because an edit panicked",
        ));
        let result = change(&mut self.game);
        self.failure =
            G::__catalog().save(self.game.__store(), FileKind::Recording, &mut self.blocks).err();
        self.write().map(|()| result)
    }

    /// Calls a function that only reads, as the loop's own `run` does.
    pub fn run<'w, F: Signature<P>, P: HostParam<'w, G::__Loop, HostCall<F, P>>>(
        &'w mut self,
        function: F,
    ) -> F::Output {
        const { refuse_writes::<G::__Loop, P>() };
        self.game.__store_mut().run(function)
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
        self.resume()?;
        // The frame of a loop that has stopped is refused by the loop, and is no part of the game.
        if self.game.__store().status().can_run() {
            self.write_frame(delta, &lent)?;
        }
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
        let result = self.resume().and_then(|()| self.write());
        (self.game, result.map(|()| self.writer))
    }

    /// Leaves out the delta and the `#[record]` values if they are those of the frame before.
    fn write_frame<Lent, Output>(&mut self, delta: Duration, lent: &Lent) -> Result<(), Error>
    where
        G: Records<Lent, Output>,
    {
        G::__record(lent, &mut self.blocks)?;
        if self.blocks.since(self.given) == self.last_lent {
            self.blocks.truncate(self.given);
        } else {
            self.blocks.since(self.given).clone_into(&mut self.last_lent);
        }
        self.blocks.push_frame(delta, &mut self.last_delta)?;
        self.write()
    }

    fn check(&self) -> Result<(), Error> {
        self.failure.as_ref().map_or(Ok(()), |error| Err(error.clone()))
    }

    /// Drops whatever an earlier call has left half done.
    fn resume(&mut self) -> Result<(), Error> {
        self.blocks.truncate(self.given);
        self.check()
    }

    /// A writer that fails or panics may have taken half a block, so either ends the recording.
    fn write(&mut self) -> Result<(), Error> {
        self.check()?;
        if core::mem::replace(&mut self.is_writing, true) {
            self.failure = Some(Error::new(
                ErrorKind::Stopped,
                "the recording has ended, because its writer panicked",
            ));
        } else {
            self.failure = self.blocks.write(&mut self.writer).err();
            (self.given, self.is_writing) = (0, false);
        }
        self.check()
    }

    fn give<T: Serialize, Owned: DeserializeOwned>(
        &mut self,
        kind: BlockKind,
        slot: SlotId,
        value: T,
        fits: impl FnOnce(&mut G::__Store, T) -> bool,
    ) -> Result<(), Error> {
        self.resume()?;
        let name = G::__catalog().names[slot.0];
        self.blocks.push_proved::<T, Owned>(kind, name, &value)?;
        if fits(self.game.__store_mut(), value) {
            self.given = self.blocks.len();
            return Ok(());
        }
        Err(Error::new(ErrorKind::Full, format_args!("the channel of `{name}` is full"))
            .about(name))
    }

    fn write_checksums(&mut self) -> Result<(), Error> {
        if self.game.__store().status() != Status::Ready {
            return Ok(());
        }
        self.checksums.push(G::__catalog(), self.game.__store(), &mut self.blocks)?;
        self.frames_unchecked = 0;
        self.write()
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
