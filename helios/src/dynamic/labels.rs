//! Finds the systems that have a label.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::path::{abbreviates, key, keys};
use super::schedule::PassSpec;
use super::system::Entry;
use super::{Error, ErrorKind};

/// A system in a pass: the pass's position in the frame, and its own in the pass.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    pub(super) pass: usize,
    pub(super) entry: usize,
}

pub(super) struct Labels<'a> {
    pub(super) passes: &'a [&'a PassSpec],
    /// Made for the first label, so that a loop without constraints reads no path.
    index: OnceCell<LabelIndex>,
    found: FxHashMap<&'a str, Rc<[Position]>>,
}

#[derive(Default)]
struct LabelIndex {
    given: FxHashMap<&'static str, Vec<Position>>,
    /// By [`key`], each path that could have it, with the places where it is listed.
    paths: FxHashMap<String, Vec<&'static str>>,
    listings: FxHashMap<&'static str, Vec<Position>>,
}

impl<'a> Labels<'a> {
    pub(super) fn new(passes: &'a [&'a PassSpec]) -> Self {
        Self { passes, index: OnceCell::new(), found: FxHashMap::default() }
    }

    /// The systems that have `label`, in frame order. Refuses a label that none has, or that could be
    /// the path of two functions.
    pub(super) fn find(&mut self, label: &'a str) -> Result<Rc<[Position]>, Error> {
        if let Some(found) = self.found.get(label) {
            return Ok(Rc::clone(found));
        }
        let index = self.index.get_or_init(|| LabelIndex::new(self.passes));
        let mut found = index.given.get(label).cloned().unwrap_or_default();
        let candidates = index.paths.get(&key(label)).into_iter().flatten();
        let mut paths = candidates.filter(|path| abbreviates(label, path));
        match (paths.next(), paths.next()) {
            (Some(first), Some(second)) => return Err(ambiguous(label, first, second)),
            (Some(path), None) => found.extend(&index.listings[path]),
            (None, _) if found.is_empty() => return Err(self.unknown(label)),
            (None, _) => {}
        }
        found.sort();
        found.dedup();
        Ok(Rc::clone(self.found.entry(label).or_insert(found.into())))
    }

    fn unknown(&self, label: &str) -> Error {
        let entries = || entries(self.passes).map(|(_, entry)| entry);
        let names = entries().filter_map(|entry| entry.function.path.and(Some(entry.name)));
        let given = entries().flat_map(|entry| &entry.labels).copied();
        unknown(
            "label",
            label,
            names.chain(given),
            "name a system of some pass, or give one a label",
        )
    }
}

impl LabelIndex {
    fn new(passes: &[&PassSpec]) -> Self {
        let mut index = Self::default();
        for (position, entry) in entries(passes) {
            for label in &entry.labels {
                index.given.entry(label).or_default().push(position);
            }
            let Some(path) = entry.function.path else { continue };
            let listings = index.listings.entry(path).or_default();
            if listings.is_empty() {
                for key in keys(path) {
                    index.paths.entry(key).or_default().push(path);
                }
            }
            listings.push(position);
        }
        index
    }
}

fn entries<'a>(passes: &[&'a PassSpec]) -> impl Iterator<Item = (Position, &'a Entry)> {
    passes.iter().enumerate().flat_map(|(pass, spec)| {
        spec.entries.iter().enumerate().map(move |(entry, it)| (Position { pass, entry }, it))
    })
}

fn ambiguous(label: &str, first: &str, second: &str) -> Error {
    let message = format!(
        "the label `{label}` could be `{first}` or `{second}`\n\
         help: write more of the path, or give one a label"
    );
    Error::new(ErrorKind::UnknownLabel, message)
}

/// The error for a name that is none of `known`. It suggests the nearest, or else says `otherwise`.
pub(super) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
    otherwise: &str,
) -> Error {
    let word = name.to_lowercase();
    let nearest = known
        .map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known))
        .filter(|(distance, known)| *distance <= word.len().max(known.len()).div_ceil(3))
        .min();
    let help = match nearest.map(|(_, known)| known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => otherwise.into(),
    };
    Error::new(ErrorKind::UnknownLabel, format!("unknown {what} `{name}`\nhelp: {help}"))
}
