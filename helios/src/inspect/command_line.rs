//! The inspector's commands, as a program's arguments.

mod focus;
mod progress;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::Bound;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use progress::ProgressLine;
use serde::Serialize;

use super::comparison::Operator;
use super::error::{Error, ErrorKind};
use super::frame::Frame;
use super::inspector::Inspector;
use super::model::Inspectable;
use super::play::{NextFrame, Played};
use crate::encoding::value::Value;
use crate::save::replace_file;

/// Explains a recording of this game. With no command, it says what the recording holds and how it ends.
#[derive(Parser)]
#[command(after_help = AFTER_HELP, disable_help_subcommand = true)]
struct Arguments {
    /// A file that a `helios::replay::Recorder` has written
    file: PathBuf,
    #[command(subcommand)]
    command: Option<Command>,
    /// Play on where the game differs from the recording, as it will once a bug is fixed
    #[arg(long, global = true)]
    unchecked: bool,
    /// Print the answer as JSON, with every list whole
    #[arg(long, global = true)]
    json: bool,
    /// Cut no list and no value
    #[arg(long, global = true, conflicts_with = "limit")]
    all: bool,
    /// Cut each list after N entries
    #[arg(long, global = true, value_name = "N")]
    limit: Option<usize>,
}

const AFTER_HELP: &str = "\
A FRAME is a number, as `Time::frame()` gives it, or `first` or `last`. FROM..TO has both its ends,
and either may be left out. A PATH is the name of an item, and then fields, indices and keys:
Score, Player.hp, 'Board.rows[3]', 'Stock[\"ore\"]', or 'World[7].Pos.x' for the entity with id 7.

To find a bug, go from where it shows to where it began:
  FILE                        see how the recording ends, and the names of the items
  FILE find Player.hp le 0    find the frame in which a value goes wrong
  FILE why Player.hp 412      follow that change back to the input behind it
  FILE frame 412              see all else that happened in that frame
  FILE frame 412 Bombs        or only what has to do with one name

The exit status is 2 for a wrong frame, path or argument, and 1 for a file that cannot be used.";

#[derive(clap::Subcommand)]
enum Command {
    /// FRAME [PATH]: the game after a frame, or one value of it, as JSON
    Show { frame: String, path: Option<String> },
    /// FRAME [WORD]: what each system read, changed and pushed in a frame, and what was skipped
    Frame {
        frame: String,
        /// Show only the systems, values and events with this in their name
        word: Option<String>,
    },
    /// PATH [FROM..TO]: each change of a value
    History {
        path: String,
        #[arg(value_name = "FROM..TO")]
        frames: Option<String>,
    },
    /// PATH [FRAME]: the last change of a value, and what may have caused it
    Why {
        path: String,
        #[arg(default_value = "last")]
        frame: String,
    },
    /// PATH OP VALUE [FROM..TO]: the first frame in which a comparison holds; OP is eq, ne, lt, le, gt or ge
    Find {
        path: String,
        /// One of eq ne lt le gt ge, or in quotes one of == != < <= > >=
        op: String,
        /// As the inspector prints it: 0, true, Running, or "a text"
        #[arg(allow_hyphen_values = true)]
        value: String,
        #[arg(value_name = "FROM..TO")]
        frames: Option<String>,
    },
    /// NAME [FROM..TO]: each push of an event or a command, and whether any system read it
    Events {
        name: String,
        #[arg(value_name = "FROM..TO")]
        frames: Option<String>,
    },
    /// FRAME FRAME: the values that differ between two frames
    Diff { from: String, to: String },
    /// FRAME OUT: writes a save of the game after a frame, to play on from
    Save { frame: String, out: PathBuf },
    /// OUT: writes the smallest recording that ends in the same panic; OUT always has the best so far
    Shrink { out: PathBuf },
    /// OUT [FROM..TO]: writes a page for a browser; without a range, of the last 600 frames
    Html {
        out: PathBuf,
        #[arg(value_name = "FROM..TO")]
        frames: Option<String>,
    },
}

/// How many entries of a list the terminal gets, unless the user says otherwise.
const LIMIT: usize = 100;
/// The same for a frame, which has many lists.
const LIMIT_IN_A_FRAME: usize = 12;
/// `show` cuts its lists shorter and shorter, until it has no more values than this.
const MOST_SHOWN: usize = 2000;

type Range = (Bound<Frame>, Bound<Frame>);

fn range(text: Option<&str>) -> Result<Range, Error> {
    let text = text.unwrap_or("..");
    let (from, to) =
        text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or((text, text));
    let bound = |text: &str| {
        if text.is_empty() { Ok(Bound::Unbounded) } else { text.parse().map(Bound::Included) }
    };
    Ok((bound(from)?, bound(to)?))
}

pub(super) fn run<G: Inspectable>(
    arguments: Vec<OsString>,
    new: &dyn Fn() -> G,
    lend: &mut dyn FnMut(NextFrame<'_, G>) -> Played,
) -> ExitCode {
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(error) => {
            _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    let progress = ProgressLine::default();
    let result = arguments.open(new, lend).and_then(|mut inspector| {
        inspector.on_progress(|position, frames| progress.show_frame(position, frames));
        arguments.answer(&mut inspector, &progress)?;
        if let Some(frame) = inspector.diverges_in().filter(|_| arguments.command.is_some()) {
            _ = writeln!(
                io::stderr(),
                "warning: the game diverges from the recording in frame {frame}. The values in that frame are \
                 this build's, and no later frame was played. With no command, the inspector says why."
            );
        }
        Ok(())
    });
    progress.clear();
    let Err(error) = result else { return ExitCode::SUCCESS };
    _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::from(if error.kind() == ErrorKind::Question { 2 } else { 1 })
}

impl Arguments {
    fn open<'a, G: Inspectable>(
        &self,
        new: &'a dyn Fn() -> G,
        lend: &'a mut dyn FnMut(NextFrame<'_, G>) -> Played,
    ) -> Result<Inspector<'a, G>, Error> {
        let failed = |cause: &dyn Display| {
            Error::file(format_args!("cannot read `{}`: {cause}", self.file.display()))
        };
        let file = File::open(&self.file).map_err(|cause| failed(&cause))?;
        let inspector = Inspector::with(new, lend, file).map_err(|cause| failed(&cause))?;
        if self.unchecked { inspector.without_checksums() } else { Ok(inspector) }
    }

    /// The limit that the user has asked for, if any.
    fn limit(&self) -> Option<usize> {
        self.limit.or((self.all || self.json).then_some(usize::MAX))
    }

    fn answer<G: Inspectable>(
        &self,
        inspector: &mut Inspector<'_, G>,
        progress: &ProgressLine,
    ) -> Result<(), Error> {
        let out = Output { arguments: self, progress };
        let frame = |text: &str| text.parse::<Frame>();
        let is_frame =
            matches!(self.command, None | Some(Command::Frame { .. } | Command::Why { .. }));
        inspector.set_limit(self.limit().unwrap_or(if is_frame {
            LIMIT_IN_A_FRAME
        } else {
            LIMIT
        }));
        let Some(command) = &self.command else { return out.print(&inspector.summary()?) };
        match command {
            Command::Show { frame: at, path } => {
                self.show(inspector, frame(at)?, path.as_deref(), &out)
            }
            Command::Frame { frame: at, word: None } => out.print(&inspector.frame(frame(at)?)?),
            Command::Frame { frame: at, word: Some(word) } => {
                inspector.set_limit(usize::MAX);
                let mut trace = inspector.frame(frame(at)?)?;
                focus::narrow(&mut trace, word, self.limit().unwrap_or(LIMIT_IN_A_FRAME));
                out.print(&trace)
            }
            Command::History { path, frames } => {
                out.print(&inspector.history(path, range(frames.as_deref())?)?)
            }
            Command::Why { path, frame: at } => out.print(&inspector.why(path, frame(at)?)?),
            Command::Find { path, op, value, frames } => out.print(&inspector.find(
                path,
                op.parse::<Operator>()?,
                value,
                range(frames.as_deref())?,
            )?),
            Command::Events { name, frames } => {
                out.print(&inspector.events(name, range(frames.as_deref())?)?)
            }
            Command::Diff { from, to } => out.print(&inspector.diff(frame(from)?, frame(to)?)?),
            Command::Save { frame: at, out: path } => {
                self.protect_recording(path)?;
                let at = inspector.go_after(frame(at)?)?;
                let saved = inspector.seek(at)?.save_file(path);
                saved.map_err(|cause| Error::file(format_args!("after frame {at}: {cause}")))?;
                out.print(&Written::new(path, format!("the game after frame {at}"), at))
            }
            Command::Shrink { out: path } => {
                self.protect_recording(path)?;
                let (shrunk, recording) = inspector.shrink(|shrunk, best| {
                    progress.show(&shrunk);
                    best.map_or(Ok(()), |best| replace_file(path, best)).map_err(Error::from)
                })?;
                replace_file(path, &recording)?;
                out.print(&Written::new(path, shrunk.to_string(), shrunk))
            }
            Command::Html { out: path, frames } => {
                self.protect_recording(path)?;
                inspector.set_limit(self.limit.unwrap_or(usize::MAX));
                let page = match frames {
                    Some(frames) => inspector.page(range(Some(frames))?)?,
                    None => inspector.last_page()?,
                };
                replace_file(path, page.html.as_bytes())?;
                out.print(&Written::new(
                    path,
                    format!("the frames {} to {}", page.frames[0], page.frames[1]),
                    page.frames,
                ))
            }
        }
    }

    fn show<G: Inspectable>(
        &self,
        inspector: &mut Inspector<'_, G>,
        frame: Frame,
        path: Option<&str>,
        out: &Output<'_>,
    ) -> Result<(), Error> {
        let mut limit = self.limit().unwrap_or(MOST_SHOWN);
        let value: Value = loop {
            inspector.set_limit(limit);
            let value = match path {
                Some(path) => inspector.show(frame, path)?,
                None => inspector.show_all(frame)?,
            };
            if self.limit().is_some() || limit == 1 || value.size().shown <= MOST_SHOWN {
                break value;
            }
            limit = limit.div_ceil(2);
        };
        out.json(&value)?;
        if self.limit().is_none() && value.size().cut > 0 {
            _ = writeln!(
                io::stderr(),
                "Lists are cut after {limit} entries. A longer path or --all shows more."
            );
        }
        Ok(())
    }

    fn protect_recording(&self, out: &Path) -> Result<(), Error> {
        if fs::canonicalize(out)
            .is_ok_and(|out| fs::canonicalize(&self.file).is_ok_and(|file| file == out))
        {
            return Err(Error::question(format_args!(
                "`{}` is the recording itself; write to another file",
                out.display()
            )));
        }
        Ok(())
    }
}

/// The answer of a command that writes a file.
#[derive(Serialize)]
struct Written<T> {
    file: String,
    holds: T,
    #[serde(skip)]
    words: String,
}

impl<T> Written<T> {
    fn new(path: &Path, words: String, holds: T) -> Self {
        Self { file: path.display().to_string(), holds, words }
    }
}

impl<T> Display for Written<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "Wrote `{}`: {}", self.file, self.words)
    }
}

struct Output<'a> {
    arguments: &'a Arguments,
    progress: &'a ProgressLine,
}

impl Output<'_> {
    fn print(&self, answer: &(impl Display + Serialize)) -> Result<(), Error> {
        match (self.arguments.json, self.arguments.all) {
            (true, _) => self.json(answer),
            (false, true) => self.write(&|out| write!(out, "{answer:#}")),
            (false, false) => self.write(&|out| write!(out, "{answer}")),
        }
    }

    fn json(&self, answer: &impl Serialize) -> Result<(), Error> {
        self.write(&|out| Ok(serde_json::to_writer_pretty(out, answer)?))
    }

    /// A reader such as `head` may close the pipe once it has enough.
    fn write(&self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        self.progress.clear();
        let mut out = BufWriter::new(io::stdout().lock());
        match write(&mut out).and_then(|()| writeln!(out)).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::file(format_args!("cannot print the answer: {error}")))
            }
            _ => Ok(()),
        }
    }
}
