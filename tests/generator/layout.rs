//! A loop's declaration in pieces, which `split` deals out to plugins.

use crate::channels::Channel;
use crate::joined;

#[derive(Default)]
pub struct Layout {
    pub has_world: bool,
    pub resources: Vec<String>,
    /// Each with the `in ..` of a sub-state, or nothing.
    pub states: Vec<(&'static str, String)>,
    /// Each with its handler or its listeners.
    pub channels: Vec<(Channel, Vec<String>)>,
    pub managers: Vec<String>,
    pub startup: Vec<List>,
    pub enters: Vec<List>,
    pub exits: Vec<List>,
    pub shutdown: Vec<List>,
    pub phases: Vec<Phase>,
    /// The functions that push to a stream.
    pub stream_writers: Vec<String>,
}

/// Start-up, shutdown or a hook.
pub struct List {
    pub heading: String,
    pub systems: Vec<String>,
}

pub struct Phase {
    pub heading: String,
    pub is_fixed: bool,
    pub nodes: Vec<Node>,
}

#[derive(Clone)]
pub enum Node {
    Pass(Pass),
    Commit { text: String, swaps: bool },
}

#[derive(Clone)]
pub struct Pass {
    pub is_parallel: bool,
    pub head: Head,
    /// Whether its condition would mean the same on a placement.
    pub has_plain_guard: bool,
    pub entries: Vec<Entry>,
}

/// What both a pass and a placement can have.
#[derive(Clone, Default)]
pub struct Head {
    pub options: String,
    pub filter: String,
    pub guard: String,
}

#[derive(Clone)]
pub struct Entry {
    /// Its options and its label.
    pub before: String,
    pub system: String,
    /// Its order and its condition.
    pub after: String,
    pub has_guard: bool,
}

impl Head {
    pub fn around(&self, name: &str) -> String {
        format!("{}{name}{}{}", self.options, self.filter, self.guard)
    }
}

impl Node {
    pub fn declaration(&self) -> String {
        match self {
            Self::Commit { text, .. } => format!("    {text}"),
            Self::Pass(Pass { is_parallel, head, entries, .. }) => {
                let head = head.around(if *is_parallel { "parallel pass" } else { "pass" });
                let entry = |it: &Entry| format!("{}{}{}", it.before, it.system, it.after);
                format!("    {head} {{ {} }}", joined(entries.iter().map(entry), ", "))
            }
        }
    }
}
