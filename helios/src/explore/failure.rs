//! A failure, and the words that tell a user what broke and what to do about it.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};
use std::path::{Path, PathBuf};

use super::shrinking::Shrunk;
use super::sources::{Drawn, ORDINARY_DELTA};
use super::trial::{Cause, Kind, Trial, Variation};
use crate::encoding::value::{Value, View};
use crate::encoding::{BlockKind, Data};
use crate::inspect::Inspectable;
use crate::inspect::answer::{Actor, Difference, System};
use crate::inspect::printable::Printable;
use crate::inspect::script::{Entry, inputs_of};
use crate::inspect::text::{counted, named, quoted};

/// How many lines of input a failure prints.
const LINES: usize = 40;
/// The most characters of one value.
const WIDTH: usize = 200;

/// What broke, in the smallest game that was found to show it.
///
/// `Display` and `Debug` both give the cause, the inputs, the seed, and what to do next. So a test can just
/// `unwrap` the result of [`Explorer::run`](super::Explorer::run).
#[derive(Clone)]
pub struct Failure(pub(super) Box<Details>);

#[derive(Clone)]
pub(super) struct Details {
    pub(super) kind: Kind,
    frames: usize,
    input_count: usize,
    system: Option<System>,
    pub(super) recording: Vec<u8>,
    /// The cause and the inputs.
    story: String,
    /// Which run it was, or which kept recording.
    pub(super) source: String,
    /// Where the recording is kept, or why it could not be.
    pub(super) file: Option<Result<PathBuf, String>>,
}

impl Failure {
    /// Which check has failed.
    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    /// How many frames it takes. The last is the one that fails.
    pub fn frames(&self) -> usize {
        self.0.frames
    }

    /// How many inputs it takes. Each change of a `#[record]` value counts as one, but its first value does not.
    pub fn input_count(&self) -> usize {
        self.0.input_count
    }

    /// The system that panicked, returned the error or made the invariant false, or whose results differ first.
    pub fn system(&self) -> Option<&System> {
        self.0.system.as_ref()
    }

    /// A recording of those frames, for the inspector or a `Replay`.
    pub fn recording(&self) -> &[u8] {
        &self.0.recording
    }

    /// The file that has the recording, if the explorer has a folder to keep it in.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_ref()?.as_deref().ok()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}\n", self.0.story, self.0.source)?;
        match &self.0.file {
            Some(Ok(file)) => write!(
                f,
                "The recording is `{}`. It is played first from now on, so keep it as a test.\n\
                 To see each step, give it to a program whose `main` calls `helios::inspect::main`, with `frame last`.",
                file.display()
            ),
            Some(Err(reason)) => write!(f, "It has not been kept: {reason}"),
            None => f.write_str(
                "To get its recording as a file, add `.keep_in(\"tests/found\")` to the explorer. To see each step, give that\n\
                 file to a program whose `main` calls `helios::inspect::main`, with `frame last`.",
            ),
        }
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}

impl core::error::Error for Failure {}

impl<G: Inspectable> Trial<'_, '_, G> {
    pub(super) fn failure(
        &mut self,
        Shrunk { finding, difference, is_out_of_runs }: Shrunk,
        source: String,
    ) -> Failure {
        let (script, kind) = (&finding.played, finding.cause.kind());
        let first = self.begin(script).map_or(0, |session| session.game.time().frames_begun());
        let last = self
            .play_up_to_last(script, Variation::Again)
            .map_or(first, |it| it.game.time().frames_begun());
        let (by, cause) = match &finding.cause {
            Cause::Fault(fault) => {
                (fault.system.clone().map(Actor::System), format!("In frame {last}, {fault}"))
            }
            Cause::Invariant(index, panic) => {
                let (by, name) =
                    (self.breaker(script, *index), &self.rules.invariants[*index].name);
                let mut text = format!("The invariant \"{name}\" is false after frame {last}.");
                match &by {
                    Some(Actor::Loop) => {
                        text += "\nNo system breaks it: it holds until the loop itself switches a state or advances the time.";
                    }
                    Some(by) => _ = write!(text, "\nIt holds until {by} has run."),
                    None => {}
                }
                if let Some(it) = &panic {
                    _ = write!(text, "\nIts test panicked: {}", Printable::indented(&it.message));
                }
                (by, text)
            }
            Cause::Differs(variation) => (
                difference.clone().map(|it| it.by),
                self.how_runs_differ(*variation, difference.as_ref(), last),
            ),
            Cause::Unloadable(error) => {
                (None, format!("A save of the game does not load into a new one: {error}"))
            }
        };
        let (frames, input_count) = (script.frames(), script.inputs().count());
        let mut story = format!(
            "{cause}\n\nIt takes {} and {}",
            counted(frames, "frame"),
            counted(input_count, "input")
        );
        let lines = input_lines::<G>(script, first);
        story.push(if lines.is_empty() { '.' } else { ':' });
        lines.iter().take(LINES).for_each(|line| _ = write!(story, "\n  {line}"));
        if lines.len() > LINES {
            _ = write!(story, "\n  … and {} more, which the recording has", lines.len() - LINES);
        }
        if is_out_of_runs {
            story.push_str("\nShrinking stopped when its runs were used up. With a higher `.shrink_runs(..)` it may get smaller.");
        }
        let (recording, file) = match script.record(&self.rules.model, self.new_game(), self.lend) {
            Ok(recording) => (recording, None),
            Err(error) => (Vec::new(), Some(Err(format!("the game cannot be recorded: {error}")))),
        };
        let system =
            by.and_then(|by| if let Actor::System(system) = by { Some(system) } else { None });
        Failure(Box::new(Details {
            kind,
            frames,
            input_count,
            system,
            recording,
            story,
            source,
            file,
        }))
    }

    fn how_runs_differ(
        &self,
        variation: Variation,
        difference: Option<&Difference>,
        frame: u64,
    ) -> String {
        const SHARED: &str = "Look for state that systems of a parallel pass change through `&`, as in a `Mutex` or an atomic, or in a global.";
        let (cause, mut advice) = match variation {
            Variation::Again => (
                "The same input gives another game on a second run.",
                "Look there for a clock, a global, an unseeded random number, or the order of a `HashMap` or a `HashSet`.".to_string(),
            ),
            Variation::Reversed => ("The game depends on the order in which the systems of a parallel pass run.", SHARED.into()),
            Variation::Threads => ("The game differs when its parallel passes run on several threads.", SHARED.into()),
            Variation::Reloaded => (
                "A game that is saved and loaded goes on differently.",
                "Look for something that a save leaves out: an item with `#[save(skip)]`, or a field with `#[serde(skip)]`.".into(),
            ),
        };
        let place = match difference {
            None => format!("The runs part in frame {frame}, but not every time."),
            Some(Difference { by: by @ (Actor::Start | Actor::Loop), path, values, .. }) => {
                let [first, second] = values.each_ref().map(|it| {
                    it.as_ref().map_or("nothing".into(), |it| it.unwrapped_scalar().brief(WIDTH))
                });
                let when = if *by == Actor::Start { "Before" } else { "After" };
                format!(
                    "{when} frame {frame}, {path} is {first} in one run, and {second} in the other."
                )
            }
            Some(difference) => format!("In frame {frame}, {difference}."),
        };
        if let (Variation::Reloaded, Some(Actor::System(system))) =
            (variation, difference.map(|it| &it.by))
            && let unsaved @ [_, ..] = &self.rules.model.unsaved[system.id.0][..]
        {
            advice = format!(
                "That system borrows {}, which a save does not hold. Save it, or rebuild it before it is read.",
                quoted(unsaved.iter().copied())
            );
        }
        format!("{cause}\n{place}\n{advice}")
    }
}

/// A line for each input, and for each delta that is not the one before it.
fn input_lines<G: Inspectable>(script: &Drawn, mut frame: u64) -> Vec<String> {
    let (mut lines, mut last_delta) = (Vec::new(), ORDINARY_DELTA);
    for (entry, _) in &script.entries {
        let line = match entry {
            Entry::Message(input, data) | Entry::Recorded(input, data) => {
                let input = &inputs_of::<G>()[*input];
                let value =
                    (input.show)(Data::new(data), View::WHOLE).unwrap_or_else(Value::unsaved);
                let verb = match input.kind {
                    BlockKind::Send => "send",
                    BlockKind::Submit => "submit",
                    BlockKind::SetState => "set the state to",
                    _ => "from now on, lend",
                };
                Some(format!("{verb} {}", named(input.name, &value, WIDTH)))
            }
            Entry::Edit(_) => Some("edit the game".into()),
            Entry::Reload => Some("save the game, and load it into a new one".into()),
            Entry::Frame(delta) => (core::mem::replace(&mut last_delta, *delta) != *delta)
                .then(|| format!("from now on, each delta is {delta:?}")),
        };
        lines.extend(line.map(|line| format!("before frame {frame}: {line}")));
        frame += u64::from(matches!(entry, Entry::Frame(_)));
    }
    lines
}
