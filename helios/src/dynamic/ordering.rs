//! Puts the phases and the systems of each pass in order.

use alloc::collections::BinaryHeap;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::cmp::Reverse;

use super::labels::{Labels, Position};
use super::schedule::{PhaseSpec, all_passes};
use super::system::Entry;
use super::{Error, ErrorKind};

pub(super) fn check_phases(phases: &[PhaseSpec]) -> Result<(), Error> {
    const STANDARD: [&str; 3] = ["pre", "main", "post"];
    let rank = |name| STANDARD.iter().position(|&standard| standard == name);
    for (index, &PhaseSpec { name, .. }) in phases.iter().enumerate() {
        for &PhaseSpec { name: earlier, .. } in &phases[..index] {
            if earlier == name {
                let message = format!(
                    "the phase `{name}` is declared twice\nhelp: join the two, or rename one"
                );
                return Err(Error::new(ErrorKind::Declaration, message));
            }
            if rank(name).is_some() && rank(earlier) > rank(name) {
                let message = format!(
                    "phases out of order: `pre`, `main` and `post` run as written, and must keep that order\n\
                     help: move `{name}` before `{earlier}`"
                );
                return Err(Error::new(ErrorKind::Ordering, message));
            }
        }
    }
    Ok(())
}

/// A constraint whose label is on the wrong side, in other passes. It is an error unless none of them
/// can run together with its own, which the analysis knows.
pub(super) struct Crossing {
    pub(super) pass: usize,
    pub(super) others: Vec<usize>,
    pub(super) error: Error,
}

pub(super) struct RunOrder {
    /// The index of each entry in run order, with the indices of its predecessors.
    pub(super) entries: Vec<(usize, Vec<usize>)>,
    pub(super) crossings: Vec<Crossing>,
}

pub(super) fn run_order(labels: &mut Labels<'_>, pass: usize) -> Result<RunOrder, Error> {
    let entries = &labels.passes[pass].entries;
    let mut predecessors: Vec<_> = entries.iter().map(|entry| entry.follows.clone()).collect();
    let mut crossings = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        for label in &entry.before {
            let found = labels.find(label)?;
            let [earlier, own, _] = around(&found, pass);
            crossings.extend(crossing(pass, earlier, entry, label, "before", "an earlier"));
            for other in own {
                predecessors[other.entry].push(index);
            }
        }
        for label in &entry.after {
            let found = labels.find(label)?;
            let [_, own, later] = around(&found, pass);
            crossings.extend(crossing(pass, later, entry, label, "after", "a later"));
            predecessors[index].extend(own.iter().map(|other| other.entry));
        }
    }
    let sorted = sort(entries, &predecessors)?.into_iter();
    let entries = sorted.map(|index| (index, core::mem::take(&mut predecessors[index]))).collect();
    Ok(RunOrder { entries, crossings })
}

/// Rewrites each pass in its run order, so that a place in the list is that place in the frame.
pub(super) fn settle(phases: &mut [PhaseSpec]) -> Result<(), Error> {
    let passes = all_passes(phases);
    let mut labels = Labels::new(&passes);
    let orders: Vec<_> =
        (0..passes.len()).map(|pass| run_order(&mut labels, pass)).collect::<Result<_, _>>()?;
    for (pass, order) in phases.iter_mut().flat_map(PhaseSpec::passes_mut).zip(orders) {
        pass.entries =
            order.entries.iter().map(|&(index, _)| pass.entries[index].clone()).collect();
    }
    Ok(())
}

/// Those before `pass`, those in it, and those after it.
fn around(positions: &[Position], pass: usize) -> [&[Position]; 3] {
    let (earlier, rest) = positions.split_at(positions.partition_point(|it| it.pass < pass));
    let (own, later) = rest.split_at(rest.partition_point(|it| it.pass == pass));
    [earlier, own, later]
}

fn crossing(
    pass: usize,
    wrong_side: &[Position],
    entry: &Entry,
    label: &str,
    word: &str,
    side: &str,
) -> Option<Crossing> {
    wrong_side.first()?;
    let message = format!(
        "`{}` cannot run {word} `{label}`, which is in {side} pass\n\
         help: a constraint reorders only its own pass; move one of the two",
        entry.name
    );
    let others = wrong_side.chunk_by(|one, other| one.pass == other.pass).map(|same| same[0].pass);
    Some(Crossing {
        pass,
        others: others.collect(),
        error: Error::new(ErrorKind::Ordering, message),
    })
}

/// Takes, again and again, the first-written entry whose predecessors have all been taken.
fn sort(entries: &[Entry], predecessors: &[Vec<usize>]) -> Result<Vec<usize>, Error> {
    let mut successors = vec![Vec::new(); entries.len()];
    for (index, earlier) in predecessors.iter().enumerate() {
        for &predecessor in earlier {
            successors[predecessor].push(index);
        }
    }
    let mut waiting_for: Vec<_> = predecessors.iter().map(Vec::len).collect();
    let mut ready: BinaryHeap<_> =
        (0..entries.len()).filter(|&index| waiting_for[index] == 0).map(Reverse).collect();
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
    match waiting_for.iter().position(|&count| count > 0) {
        Some(stuck) => Err(cycle(entries, predecessors, &waiting_for, stuck)),
        None => Ok(sorted),
    }
}

fn cycle(
    entries: &[Entry],
    predecessors: &[Vec<usize>],
    waiting_for: &[usize],
    mut index: usize,
) -> Error {
    let (mut walk, mut visited) = (Vec::new(), vec![false; entries.len()]);
    while !core::mem::replace(&mut visited[index], true) {
        walk.push(index);
        index = predecessors[index]
            .iter()
            .copied()
            .find(|&other| waiting_for[other] > 0)
            .unwrap_or(index);
    }
    let members = walk.iter().rev().take_while(|&&member| member != index);
    let names: Vec<String> = [&index]
        .into_iter()
        .chain(members)
        .chain([&index])
        .map(|&member| format!("`{}`", entries[member].name))
        .collect();
    let message = format!(
        "ordering cycle: {}\nhelp: remove one of these constraints",
        names.join(" before ")
    );
    Error::new(ErrorKind::Ordering, message)
}
