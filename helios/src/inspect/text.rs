//! Prints what happened in a frame. A long value is cut, unless the format is `{:#}`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::frame::Frame;
use super::model::System;
use super::printable::Printable;
use super::report::{
    Actor, Change, Fault, FaultKind, List, Message, MessageKind, Origin, Step, Trace,
};
use crate::encoding::value::{Node, Value};

/// The most characters of one value.
const WIDTH: usize = 160;

fn width(f: &Formatter<'_>) -> usize {
    if f.alternate() { usize::MAX } else { WIDTH }
}

/// A value that follows its path, and that may not be there.
pub(crate) struct Shown(String);

impl Shown {
    pub(crate) fn new(value: Option<&Value>, f: &Formatter<'_>) -> Self {
        Self(
            value
                .map_or_else(|| "nothing".into(), |value| value.unwrapped_scalar().brief(width(f))),
        )
    }
}

impl Display for Shown {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A count with its noun, as in `1 frame` and `2 frames`.
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names
        .into_iter()
        .map(|name| format!("`{}`", Printable::line(name)))
        .collect::<Vec<_>>()
        .join(", ")
}

/// A message's value, after the name of its type unless the value has a name of its own.
pub(crate) fn named(name: &str, value: &Value, width: usize) -> String {
    match value.0 {
        Node::Named(_) => value.brief(width),
        Node::Hidden(_) | Node::Unit => name.into(),
        _ => format!("{name} {}", value.brief(width)),
    }
}

impl Display for System {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` ({})", self.name, self.place())
    }
}

impl Display for Actor {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::System(system) => return system.fmt(f),
            Self::Host => "the host",
            Self::Edit => "an edit of the host's",
            Self::Loop => "the loop",
            Self::Start => "the recording's first save",
        })
    }
}

impl Actor {
    /// The name without the place.
    pub(super) fn short(&self) -> String {
        match self {
            Self::System(system) => format!("`{}`", system.name),
            other => other.to_string(),
        }
    }

    /// When it acted, as in `in frame 7`.
    pub(super) fn when(&self, frame: Frame) -> String {
        format!(
            "{} frame {frame}",
            if matches!(self, Self::System(_) | Self::Loop) { "in" } else { "before" }
        )
    }
}

impl Message {
    pub(super) fn text(&self, f: &Formatter<'_>) -> String {
        named(self.name, &self.value, width(f))
    }

    pub(super) fn verb_of_writer(&self) -> &'static str {
        match (self.kind, &self.origin.by) {
            (MessageKind::Request, _) => "requested",
            (MessageKind::Event, Actor::Host) => "sent",
            (MessageKind::Command, Actor::Host) => "submitted",
            _ => "pushed",
        }
    }

    pub(super) fn verb_of_reader(&self) -> &'static str {
        match self.kind {
            MessageKind::Event => "read",
            MessageKind::Command => "handled",
            MessageKind::Request => "followed the request for",
        }
    }

    /// Who pushed it and when, as in ``pushed by `light` in frame 411``.
    pub(super) fn provenance(&self) -> String {
        match &self.origin {
            Origin { by: Actor::Start, .. } => "which was waiting as the recording began".into(),
            Origin { by: Actor::Edit, frame, .. } => {
                format!("which was waiting after an edit before frame {frame}")
            }
            Origin { by, frame, .. } => {
                format!("{} by {} {}", self.verb_of_writer(), by.short(), by.when(*frame))
            }
        }
    }
}

impl Display for Change {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [before, after] =
            [&self.before, &self.after].map(|value| Shown::new(value.as_ref(), f));
        match (&self.before, &self.after) {
            (None, None) => write!(f, "{} changed", self.path),
            (None, Some(_)) => write!(f, "{} came as {after}", self.path),
            (Some(_), None) => write!(f, "{} is gone, and was {before}", self.path),
            (Some(_), Some(_)) => write!(f, "{} went from {before} to {after}", self.path),
        }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.system {
            Some(system) => system.fmt(f)?,
            None => f.write_str("the loop")?,
        }
        f.write_str(if self.kind == FaultKind::Panic {
            " panicked"
        } else {
            " returned an error"
        })?;
        self.location.iter().try_for_each(|location| write!(f, " at {location}"))?;
        write!(f, ": {}", Printable::indented(&self.message))
    }
}

/// Ends a list that has been cut.
pub(super) fn more<T>(
    f: &mut Formatter<'_>,
    indent: &str,
    list: &List<T>,
    noun: &str,
) -> fmt::Result {
    if list.more == 0 {
        return Ok(());
    }
    write!(f, "\n{indent}… and {} (--all shows them)", counted(list.more, &format!("more {noun}")))
}

/// A line for each change, each after a line break.
pub(super) fn changes(
    f: &mut Formatter<'_>,
    indent: &str,
    list: &List<Change>,
    noun: &str,
) -> fmt::Result {
    for change in &list.shown {
        write!(f, "\n{indent}")?;
        change.fmt(f)?;
    }
    more(f, indent, list, noun)
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(skipped) = &self.skipped {
            return write!(
                f,
                "skipped {}: {}",
                quoted(skipped.systems.iter().map(|it| it.name)),
                skipped.reason
            );
        }
        write!(f, "{}", self.by)?;
        if self.calls > 1 {
            write!(f, ", in {} calls together", self.calls)?;
        }
        for message in &self.read.shown {
            write!(
                f,
                "\n  {} {}, {}",
                message.verb_of_reader(),
                message.text(f),
                message.provenance()
            )?;
        }
        more(f, "  ", &self.read, "read")?;
        changes(f, "  ", &self.entities, "spawn or despawn")?;
        changes(f, "  ", &self.changes, "change")?;
        for message in &self.pushed.shown {
            write!(f, "\n  {} {}", message.verb_of_writer(), message.text(f))?;
        }
        more(f, "  ", &self.pushed, "message")?;
        self.dropped.iter().try_for_each(|it| {
            write!(f, "\n  dropped {} {}, as the channel was full", it.count, it.name)
        })
    }
}

impl Display for Trace {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "frame {}, with a delta of {:?}", self.frame, self.delta)?;
        for step in &self.steps.shown {
            f.write_str("\n")?;
            step.fmt(f)?;
        }
        more(f, "", &self.steps, "step")?;
        for loss in &self.unread {
            write!(f, "\ndiscarded {} {}, which no system had read", loss.count, loss.name)?;
        }
        self.fault.iter().try_for_each(|fault| write!(f, "\n{fault}"))
    }
}
