//! Shrinks a recording that ends in a panic.

use alloc::vec::Vec;
use core::time::Duration;
use std::time::Instant;

use super::Inspector;
use crate::inspect::answers::Shrunk;
use crate::inspect::error::Error;
use crate::inspect::model::Inspectable;
use crate::inspect::play::Manner;
use crate::inspect::report::{Fault, FaultKind};
use crate::inspect::script::{Entry, Script, Session};
use crate::inspect::shrinker::{Enough, Shrinker};
use crate::inspect::timeline::{Halt, Timeline};

/// A better script is recorded no more often than this, since recording takes longer than playing.
const RECORD_EVERY: Duration = Duration::from_millis(500);

impl<G: Inspectable> Inspector<'_, G> {
    /// Drops inputs and frames from a recording that ends in a panic, for as long as the same system panics
    /// in the same way. The edits stay. It returns the new recording.
    ///
    /// `progress` is called after each run. Now and then it also gets the best recording so far, if that is new.
    ///
    /// # Errors
    ///
    /// If the recording does not end in a panic, or `progress` fails.
    pub fn shrink<E: From<Error>>(
        &mut self,
        mut progress: impl FnMut(Shrunk, Option<&[u8]>) -> Result<(), E>,
    ) -> Result<(Shrunk, Vec<u8>), E> {
        self.timeline.ask(Timeline::find_end)?;
        let fault = match self.timeline.halt.clone() {
            Some((_, Halt::Fault(fault))) if fault.kind == FaultKind::Panic => fault,
            Some((_, Halt::Divergence(_))) => {
                return Err(Error::question(
                    "the game diverges from the recording before any panic; --unchecked plays on",
                )
                .into());
            }
            _ => {
                return Err(Error::question(
                    "the recording does not end in a panic, so there is nothing to shrink to",
                )
                .into());
            }
        };
        let script = Script::read::<G>(self.timeline.start.clone()).map_err(Error::from)?;
        let script = self
            .play_to(&fault, &script)
            .ok_or_else(|| Error::file("the game does not panic every time"))?;
        let mut shrunk =
            Shrunk { frames: [script.frames(); 2], inputs: [script.inputs().count(); 2], runs: 0 };
        let (mut unrecorded, mut recorded_at, mut failure) =
            (Some(script.clone()), None::<Instant>, None);
        let mut test = |candidate: &Script<()>| {
            let is_due = recorded_at.is_none_or(|then| then.elapsed() > RECORD_EVERY);
            let recording =
                unrecorded.take_if(|_| is_due).map(|best| self.record(&best)).transpose();
            recorded_at =
                if matches!(recording, Ok(Some(_))) { Some(Instant::now()) } else { recorded_at };
            if let Err(error) =
                recording.map_err(E::from).and_then(|it| progress(shrunk, it.as_deref()))
            {
                failure = Some(error);
                return Err(Enough);
            }
            shrunk.runs += 1;
            Ok(self.play_to(&fault, candidate).inspect(|played| {
                (shrunk.frames[1], shrunk.inputs[1]) = (played.frames(), played.inputs().count());
                unrecorded = Some(played.clone());
            }))
        };
        let mut shrinker = Shrinker::new(script, &mut test);
        shrinker.drop_entries();
        let best = shrinker.best;
        failure.map_or(Ok(()), Err)?;
        Ok((shrunk, self.record(&best)?))
    }

    fn record(&mut self, script: &Script<()>) -> Result<Vec<u8>, Error> {
        Ok(script.record(&self.model, (self.timeline.new)(), &mut *self.timeline.lend)?)
    }

    /// What is played of a script up to the first panic that is like this one, if it has any.
    fn play_to(&mut self, fault: &Fault, script: &Script<()>) -> Option<Script<()>> {
        let mut session = Session::begin((self.timeline.new)(), script.start.as_deref()).ok()?;
        let mut played = Script { start: script.start.clone(), entries: Vec::new() };
        for (entry, ()) in &script.entries {
            if !session.give(entry).ok()? {
                continue;
            }
            played.entries.push((entry.clone(), ()));
            if let Entry::Frame(_) = entry
                && let Some(found) = session
                    .play(&self.model, &mut *self.timeline.lend, Manner::SERIAL, |_, _| {})
                    .ok()?
                && found.is_like(fault)
            {
                return Some(played);
            }
        }
        None
    }
}
