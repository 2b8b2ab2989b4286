//! Runs one frame of a recording, with the values that the user lends it.

use alloc::format;
use alloc::string::String;
use core::fmt;

use super::look::{Look, Seen};
use super::model::{Inspectable, Model};
use super::panics::{Caught, catch};
use super::report::{Fault, FaultKind, Trace};
use super::tracer::Tracer;
use crate::compiled::{Engine, JobOrder, Loop, Moment, Watcher};
use crate::replay::Replays;
use crate::replay::generated::RecordedFrame;
use crate::save::Error;

/// A loop that is lent the tuple `Lent`, beside its `#[record]` values, and returns `Output`: the bound of
/// [`NextFrame::lend`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a loop with `#[save]` that is replayed with `{Lent}` and returns `{Output}`",
    note = "lend the arguments of `fn update(..);` that have no `#[record]`, as a tuple: `|frame| frame.lend((&mut screen,))`",
    note = "that closure goes to `inspect::main_with`, `Inspector::with` or `Explorer::lending`"
)]
pub trait Watches<Lent, Output>: Loop + Replays<Lent, Output> {
    #[doc(hidden)]
    fn __watch(
        &mut self,
        frame: &RecordedFrame,
        lent: Lent,
        watcher: Watcher<'_, Self>,
    ) -> Result<Output, Error>;
}

/// What `update` returns: nothing, or a `Result` whose error is `Debug`.
#[diagnostic::on_unimplemented(
    message = "the inspector cannot show what `update` returns, which is `{Self}`",
    note = "derive `Debug` for the error"
)]
pub trait FrameResult {
    #[doc(hidden)]
    fn __error(self) -> Option<String>;
}

impl FrameResult for () {
    fn __error(self) -> Option<String> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<E: fmt::Debug> FrameResult for Result<(), E> {
    fn __error(self) -> Option<String> {
        self.err().map(|error| format!("{error:?}"))
    }
}

/// A frame that is ready to run, but for the lent values that have no `#[record]`.
pub struct NextFrame<'a, G: Loop> {
    game: &'a mut G,
    frame: &'a RecordedFrame,
    /// Without one, the frame is the loop's ordinary one, with its threads.
    watcher: Option<Watcher<'a, G>>,
}

/// The proof that a [`NextFrame`] has run. The closure that lends returns it.
#[must_use = "the closure that lends has to return it"]
pub struct Played(Result<Option<String>, Error>);

impl<G: Loop> NextFrame<'_, G> {
    /// Runs the frame. `lent` is a tuple: `()`, `(&a,)` or `(&a, &mut b)`.
    pub fn lend<Lent, Output: FrameResult>(self, lent: Lent) -> Played
    where
        G: Watches<Lent, Output>,
    {
        let output = match self.watcher {
            Some(watcher) => self.game.__watch(self.frame, lent, watcher),
            None => self.game.__replay(self.frame, lent),
        };
        Played(output.map(Output::__error))
    }
}

impl<G: Loop> fmt::Debug for NextFrame<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NextFrame").finish_non_exhaustive()
    }
}

impl fmt::Debug for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Played").finish_non_exhaustive()
    }
}

pub(crate) type Lend<'a, G> = dyn FnMut(NextFrame<'_, G>) -> Played + 'a;

/// How a frame's parallel passes are run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Manner {
    /// On the calling thread, where a listener can hear of each system.
    Watched(JobOrder),
    /// As the game itself runs them. The listener hears nothing.
    #[cfg_attr(not(feature = "explore"), expect(dead_code))]
    Plain,
}

impl Manner {
    pub(crate) const SERIAL: Self = Self::Watched(JobOrder::Listed);
    pub(crate) const REVERSED: Self = Self::Watched(JobOrder::Reversed);
}

/// Runs the frame, and returns its panic or else its error. It fails if a `#[record]` value does not fit.
pub(crate) fn play<G: Inspectable>(
    model: &Model,
    (game, frame): (&mut G, &RecordedFrame),
    lend: &mut Lend<'_, G>,
    manner: Manner,
    mut listener: impl FnMut(&dyn Look, Moment),
) -> Result<Option<Fault>, Error> {
    let (mut running, mut failed) = (None, None);
    let mut hear = |engine: &Engine<G>, moment| {
        match moment {
            Moment::Call(system, _) => running = Some(system),
            Moment::Failed => failed = failed.or(running),
            Moment::Returned => running = None,
            _ => {}
        }
        listener(&Seen { engine, frame: Some(frame) }, moment);
    };
    let watcher = match manner {
        Manner::Watched(order) => Some(Watcher::new(&mut hear, order)),
        Manner::Plain => None,
    };
    let (kind, system, Caught { message, location }) =
        match catch(|| lend(NextFrame { game, frame, watcher })) {
            Ok(Played(played)) => match played? {
                Some(message) => (FaultKind::Error, failed, Caught { message, location: None }),
                None => return Ok(None),
            },
            Err(caught) => (FaultKind::Panic, running, caught),
        };
    Ok(Some(Fault {
        kind,
        system: system.map(|it| model.systems[it.0].clone()),
        message,
        location,
    }))
}

/// Like [`play`], with a tracer that has been told of the frame's inputs.
pub(crate) fn trace<G: Inspectable>(
    model: &Model,
    (game, frame): (&mut G, &RecordedFrame),
    lend: &mut Lend<'_, G>,
    manner: Manner,
    tracer: &mut Tracer<'_>,
) -> Result<Trace, Error> {
    tracer.before_run(&Seen { engine: game.__store(), frame: Some(frame) });
    let fault = play(model, (game, frame), lend, manner, |look, moment| tracer.hear(look, moment))?;
    Ok(tracer.end_frame(&Seen { engine: game.__store(), frame: Some(frame) }, frame.delta(), fault))
}
