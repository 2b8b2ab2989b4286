//! Resolves `before` and `after` into the run order of each pass.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::errors::{Errors, nearest};
use crate::spelling::{Extent, spell};
use crate::syntax::{Declaration, Entry, Kind, Label, Labelled, Node, Relation};

/// A pass's position among all the passes of the frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PassIndex(pub usize);

/// A constraint whose label is on the wrong side, in passes that may never run together with its own.
/// A mask can be a constant, so only the analysis knows whether they do.
pub struct Crossing {
    pub pass: PassIndex,
    pub others: Vec<PassIndex>,
    pub label: Extent,
    pub error: String,
}

pub struct Labels<'a> {
    declaration: &'a Declaration,
    /// For each label, the pass and the index of every entry that has it.
    entries: HashMap<String, Vec<(PassIndex, usize)>>,
    /// For each pass, whether it or its phase has a filter.
    filtered: Vec<bool>,
    /// For each pass, the position of its phase.
    phases: Vec<usize>,
    pub crossings: Vec<Crossing>,
}

impl<'a> Labels<'a> {
    pub fn collect(declaration: &'a Declaration) -> Self {
        let mut entries: HashMap<_, Vec<_>> = HashMap::new();
        for (pass, written) in declaration.passes().enumerate() {
            for (index, entry) in written.entries.iter().enumerate() {
                for label in entry.labels() {
                    entries.entry(label).or_default().push((PassIndex(pass), index));
                }
            }
        }
        let filtered = declaration.phases.iter().flat_map(|phase| {
            phase.nodes.iter().filter_map(|node| match node {
                Node::Pass(pass) => Some(!phase.filter.is_empty() || !pass.filter.is_empty()),
                Node::Commit(_) => None,
            })
        });
        let phases = declaration
            .phases
            .iter()
            .enumerate()
            .flat_map(|(index, phase)| phase.passes().map(move |_| index));
        Self {
            declaration,
            entries,
            phases: phases.collect(),
            filtered: filtered.collect(),
            crossings: Vec::new(),
        }
    }

    /// The index of each entry in run order, with the indices of its predecessors. With a cycle,
    /// the written order.
    pub fn order(
        &mut self,
        pass: PassIndex,
        entries: &[Entry],
        errors: &mut Errors,
    ) -> Vec<(usize, Vec<usize>)> {
        let mut predecessors = vec![Vec::new(); entries.len()];
        for (index, entry) in entries.iter().enumerate() {
            for (order, label) in &entry.constraints {
                for other in self.resolve(pass, entry, *order, label, errors) {
                    match order {
                        Relation::Before => predecessors[other].push(index),
                        Relation::After => predecessors[index].push(other),
                    }
                }
            }
        }
        let sorted = sort(&predecessors);
        if sorted.len() < entries.len() {
            report_cycle(entries, &predecessors, &sorted, errors);
            return (0..entries.len()).map(|index| (index, Vec::new())).collect();
        }
        sorted.into_iter().map(|index| (index, std::mem::take(&mut predecessors[index]))).collect()
    }

    /// The entries of `pass` that have the label. With those of other passes it must already hold.
    fn resolve(
        &mut self,
        pass: PassIndex,
        entry: &Entry,
        order: Relation,
        label: &Label,
        errors: &mut Errors,
    ) -> Vec<usize> {
        let name = spell(&label.0);
        let Some(others) = self.entries.get(&name) else {
            if !self.declaration.disabled_labels.contains(&name) {
                let help = match nearest(&name, self.entries.keys().map(String::as_str)) {
                    Some(nearest) => format!("did you mean `{nearest}`?"),
                    None => "name a system of some pass as it is written there, or give one a label with `label: system`".into(),
                };
                errors.at(&label.0, format!("unknown label `{name}`\nhelp: {help}"));
            }
            return Vec::new();
        };
        // A plugin's user decides the order of its stages.
        let mut others = &others[..];
        if self.declaration.kind == Kind::Plugin {
            let stage =
                |(other, _): &(PassIndex, usize)| self.phases[other.0].cmp(&self.phases[pass.0]);
            others = &others[others.partition_point(|it| stage(it).is_lt())
                ..others.partition_point(|it| stage(it).is_le())];
            if others.is_empty() {
                let help =
                    "help: a plugin's user decides the order of its stages; put the two in one";
                errors.at(&label.0, format!("`{name}` is in another stage\n{help}"));
            }
        }
        let (earlier, rest) = others.split_at(others.partition_point(|(other, _)| *other < pass));
        let (own, later) = rest.split_at(rest.partition_point(|(other, _)| *other == pass));
        let (word, wrong_side, side) = match order {
            Relation::Before => ("before", earlier, "an earlier"),
            Relation::After => ("after", later, "a later"),
        };
        if !wrong_side.is_empty() {
            let error = format!(
                "`{}` cannot run {word} `{name}`, which is in {side} pass\n\
                 help: a constraint reorders only its own pass; move one of the two",
                entry.name()
            );
            let mut others: Vec<_> = wrong_side.iter().map(|(other, _)| *other).collect();
            others.dedup();
            if others.iter().chain([&pass]).all(|pass| self.filtered[pass.0]) {
                self.crossings.push(Crossing { pass, others, label: Extent::of(&label.0), error });
            } else {
                errors.at(&label.0, error);
            }
        }
        own.iter().map(|(_, index)| *index).collect()
    }
}

/// Takes, again and again, the first-written entry whose predecessors have all been taken.
fn sort(predecessors: &[Vec<usize>]) -> Vec<usize> {
    let mut successors = vec![Vec::new(); predecessors.len()];
    for (index, before) in predecessors.iter().enumerate() {
        for &predecessor in before {
            successors[predecessor].push(index);
        }
    }
    let mut waiting_for: Vec<_> = predecessors.iter().map(Vec::len).collect();
    let mut ready: BinaryHeap<_> =
        (0..predecessors.len()).filter(|&index| waiting_for[index] == 0).map(Reverse).collect();
    let mut sorted = Vec::new();
    while let Some(Reverse(index)) = ready.pop() {
        sorted.push(index);
        for &successor in &successors[index] {
            waiting_for[successor] -= 1;
            if waiting_for[successor] == 0 {
                ready.push(Reverse(successor));
            }
        }
    }
    sorted
}

/// Every entry that was not sorted has a predecessor that was not, so walking back must repeat.
fn report_cycle(
    entries: &[Entry],
    predecessors: &[Vec<usize>],
    sorted: &[usize],
    errors: &mut Errors,
) {
    let mut stuck = vec![true; entries.len()];
    for &index in sorted {
        stuck[index] = false;
    }
    let mut walk: Vec<usize> = Vec::new();
    let mut next = stuck.iter().position(|&stuck| stuck);
    while let Some(index) = next {
        if let Some(start) = walk.iter().position(|&earlier| earlier == index) {
            let cycle = [index].into_iter().chain(walk[start..].iter().rev().copied());
            let names: Vec<_> = cycle.map(|index| format!("`{}`", entries[index].name())).collect();
            let help = "help: remove one of these constraints";
            let message = format!("ordering cycle: {}\n{help}", names.join(" before "));
            return errors.at(&entries[index].target, message);
        }
        walk.push(index);
        next = predecessors[index].iter().copied().find(|&predecessor| stuck[predecessor]);
    }
}
