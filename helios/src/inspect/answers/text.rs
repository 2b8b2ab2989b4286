//! Prints the answers. A long value is cut, unless the format is `{:#}`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::{
    Causes, Diff, Divergence, Ending, Entry, Found, History, Pushes, Shrunk, Summary, Why,
};
use crate::inspect::frame::Frame;
use crate::inspect::printable::Printable;
use crate::inspect::report::Actor;
use crate::inspect::text::{Shown, changes, counted, more, quoted};

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (seconds, frames) = (self.duration.as_secs_f64(), counted(self.frames, "frame"));
        write!(f, "A recording of `{}`: {frames}, {seconds:.1} s", self.name)?;
        let inputs =
            self.inputs.iter().map(|(name, count)| format!("{count} {}", Printable::line(name)));
        let inputs: Vec<_> =
            inputs.chain((self.edits > 0).then(|| counted(self.edits, "edit"))).collect();
        write!(
            f,
            "\nInputs: {}",
            if inputs.is_empty() { "none".into() } else { inputs.join(", ") }
        )?;
        write!(f, "\nItems: {}", self.items.join(", "))?;
        if !self.channels.is_empty() {
            write!(f, "\nEvents and commands: {}", self.channels.join(", "))?;
        }
        for loss in &self.dropped {
            write!(f, "\nA full channel has dropped {} {}.", loss.count, loss.name)?;
        }
        for (names, which) in
            [(&self.unknown, "This build lacks"), (&self.missing, "The recording lacks")]
        {
            if !names.is_empty() {
                write!(f, "\n{which} {}.", quoted(names.iter().map(|name| &**name)))?;
            }
        }
        if let Some(survived) = &self.survived {
            let count = counted(survived.count, "frame");
            write!(
                f,
                "\nThe game went on after {count} that failed. The first is frame {}:\n  {}",
                survived.frame, survived.fault
            )?;
        }
        f.write_str("\n")?;
        EndingOf(self).fmt(f)
    }
}

impl Summary {
    pub(in crate::inspect) fn ending_text(&self) -> String {
        format!("{}", EndingOf(self))
    }
}

struct EndingOf<'a>(&'a Summary);

impl Display for EndingOf<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some([first, last]) = self.0.played else {
            return f.write_str(if let Ending::CutShort = self.0.ending {
                "It is cut short."
            } else {
                "It has no frames."
            });
        };
        match &self.0.ending {
            Ending::Complete => {
                write!(f, "It plays from frame {first} to its end, in frame {last}.")
            }
            Ending::CutShort => {
                write!(f, "It plays from frame {first} to frame {last}, and is cut short there.")
            }
            Ending::Fault(fault) => {
                write!(f, "It plays from frame {first}, and ends in frame {last}, where\n  {fault}")
            }
            Ending::Diverged(divergence) => {
                write!(f, "It plays from frame {first}, and diverges ")?;
                divergence.explain(f, last)
            }
        }
    }
}

impl Divergence {
    fn explain(&self, f: &mut Formatter<'_>, last: Frame) -> fmt::Result {
        if self.since == last {
            write!(f, "in frame {last}")?;
        } else {
            write!(f, "in one of the frames {} to {last}", self.since)?;
        }
        let verb = if self.items.len() == 1 { "differs" } else { "differ" };
        write!(f, ": {} {verb} from the recording.", quoted(self.items.iter().map(|it| &**it)))?;
        if let Some((frame, difference)) = &self.inconsistency {
            write!(
                f,
                "\nThis build is not deterministic. Frame {frame} was run twice from the same state, and\n  "
            )?;
            difference.fmt(f)?;
            return f.write_str("\nLook there for a clock, a global, an unseeded random number, or the order of a hash table.");
        }
        f.write_str(
            "\nThis build is consistent with itself. So the recording was made by other code, or something that it \
             does not hold has mattered.",
        )?;
        if self.changes.is_empty() {
            f.write_str("\nIn this build, nothing has changed those items there.")?;
        } else {
            f.write_str("\nIn this build, these are the changes to those items:")?;
        }
        entries(f, "  ", &self.changes.shown)?;
        more(f, "  ", &self.changes, "step")?;
        if !self.writers.is_empty() {
            write!(f, "\nThey can be changed by {}.", quoted(self.writers.iter().map(|it| &**it)))?;
        }
        f.write_str("\nIf the code has been changed on purpose, --unchecked plays on.")
    }
}

fn entries(f: &mut Formatter<'_>, indent: &str, entries: &[Entry]) -> fmt::Result {
    entries
        .iter()
        .try_for_each(|entry| write!(f, "\n{indent}").and_then(|()| entry.write(f, indent)))
}

impl Entry {
    /// One line for one change, or else a line for the step and one for each change.
    fn write(&self, f: &mut Formatter<'_>, indent: &str) -> fmt::Result {
        let place = format!("{}, by {}", self.by.when(self.frame), self.by);
        if let ([change], 0, []) = (&*self.changes.shown, self.changes.more, &*self.pushed) {
            return change.fmt(f).and_then(|()| write!(f, " {place}"));
        }
        write!(f, "{place}:")?;
        changes(f, &format!("{indent}    "), &self.changes, "change")?;
        self.pushed
            .iter()
            .try_for_each(|it| write!(f, "\n{indent}    {} {}", it.verb_of_writer(), it.text(f)))
    }
}

impl Display for History {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some((first, others)) = self.entries.shown.split_first() else {
            let count = self.entries.more;
            return write!(
                f,
                "{} has {} in those frames",
                self.path,
                if count == 0 { "no change".into() } else { counted(count, "change") }
            );
        };
        first.write(f, "")?;
        entries(f, "", others)?;
        more(f, "", &self.entries, "change")
    }
}

impl Display for Why {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(change) = &self.change else {
            let value = Shown::new(self.value.as_ref(), f);
            return write!(
                f,
                "{} is {value} in frame {}, and has not changed since the recording began",
                self.path, self.frame
            );
        };
        if change.changes.shown.len() + change.changes.more > 1 {
            write!(f, "{} changed ", self.path)?;
        }
        change.write(f, "")?;
        self.causes.write(f, "  ", "which")
    }
}

impl Causes {
    /// A chain goes straight down. Where it forks, each branch is indented under its message. `subject` names the
    /// call where the chain ends, since "which read no event" after "which read `Hit`" would seem a contradiction.
    fn write(&self, f: &mut Formatter<'_>, indent: &str, subject: &str) -> fmt::Result {
        let forks = self.read.shown.len() + self.read.more > 1;
        let inner: String = if forks { format!("{indent}  ") } else { indent.into() };
        for cause in &self.read.shown {
            let message = &cause.message;
            write!(
                f,
                "\n{indent}which {} {}, {}",
                message.verb_of_reader(),
                message.text(f),
                message.provenance()
            )?;
            cause.causes.write(f, &inner, &format!("and {}", message.origin.by.short()))?;
        }
        if self.read.more > 0 {
            write!(f, "\n{indent}and {}", counted(self.read.more, "more event"))?;
        }
        if !self.borrows.is_empty() {
            write!(f, "\n{indent}{subject} read no event, and borrows")?;
        }
        for borrowed in &self.borrows {
            write!(f, "\n{indent}  {}", borrowed.name)?;
            let Some(entry) = &borrowed.change else {
                f.write_str(if borrowed.is_recorded {
                    ", unchanged since the recording began"
                } else {
                    ", which is not recorded"
                })?;
                continue;
            };
            write!(f, ", last changed {} by {}", entry.by.when(entry.frame), entry.by.short())?;
            if let Some(change) =
                entry.changes.shown.first().filter(|it| it.before.is_some() || it.after.is_some())
            {
                f.write_str(": ")?;
                change.fmt(f)?;
                let others = entry.changes.shown.len() + entry.changes.more - 1;
                (others > 0)
                    .then_some(others)
                    .iter()
                    .try_for_each(|others| write!(f, ", and {others} more"))?;
            }
        }
        if self.is_cut {
            write!(f, "\n{indent}and so on; `frame` shows what that call read")?;
        }
        Ok(())
    }
}

impl Display for Found {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let value = Shown::new(self.value.as_ref(), f);
        match self.frame.zip(self.by.as_ref()) {
            Some((frame, Actor::Start)) => {
                write!(f, "{} holds already before frame {frame}: it is {value}", self.comparison)
            }
            Some((frame, by)) => write!(
                f,
                "{} first holds in frame {frame}, where {by} makes it {value}",
                self.comparison
            ),
            None => write!(
                f,
                "{} never holds from frame {} to frame {}",
                self.comparison, self.searched[0], self.searched[1]
            ),
        }
    }
}

impl Display for Pushes {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} pushed", self.name, self.pushes.shown.len() + self.pushes.more)?;
        if self.unread > 0 {
            write!(f, ", of which no system read {}", self.unread)?;
        }
        if self.dropped > 0 {
            write!(f, "; {} more dropped, as the channel was full", self.dropped)?;
        }
        for push in &self.pushes.shown {
            let fate = if push.is_unread { "; no system read it" } else { "" };
            write!(f, "\n{}, {}{fate}", push.message.text(f), push.message.provenance())?;
        }
        more(f, "", &self.pushes, "message")
    }
}

impl Display for Diff {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ([from, to], count) = (self.frames, self.changes.shown.len() + self.changes.more);
        write!(f, "From frame {from} to frame {to}: {}", counted(count, "difference"))?;
        changes(f, "", &self.changes, "difference")
    }
}

impl Display for Shrunk {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = |when: usize| {
            format!(
                "{} and {}",
                counted(self.frames[when], "frame"),
                counted(self.inputs[when], "input")
            )
        };
        write!(f, "{}, down from {}, after {}", size(1), size(0), counted(self.runs, "run"))
    }
}
