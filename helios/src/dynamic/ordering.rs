//! Puts the phases and the systems of each pass in order.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::schedule::{PassSpec, PhaseSpec, all_passes};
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

/// The index of each entry of `passes[pass]` in run order, with the indices of its predecessors.
pub(super) fn run_order(
    passes: &[&PassSpec],
    pass: usize,
) -> Result<Vec<(usize, Vec<usize>)>, Error> {
    let entries = &passes[pass].entries;
    let mut predecessors = vec![Vec::new(); entries.len()];
    for (index, entry) in entries.iter().enumerate() {
        entry.before.iter().chain(&entry.after).try_for_each(|label| check_label(passes, label))?;
        for label in &entry.before {
            refuse_across(entry, label, &passes[..pass], "before", "an earlier")?;
            labelled(entries, label).for_each(|other| predecessors[other].push(index));
        }
        for label in &entry.after {
            refuse_across(entry, label, &passes[pass + 1..], "after", "a later")?;
            predecessors[index].extend(labelled(entries, label));
        }
    }
    let (mut order, mut taken) = (Vec::new(), vec![false; entries.len()]);
    while let Some(first_left) = taken.iter().position(|taken| !taken) {
        let is_ready =
            |&index: &usize| !taken[index] && predecessors[index].iter().all(|&other| taken[other]);
        let Some(next) = (first_left..entries.len()).find(is_ready) else {
            return Err(cycle(entries, &predecessors, &taken, first_left));
        };
        taken[next] = true;
        order.push((next, core::mem::take(&mut predecessors[next])));
    }
    Ok(order)
}

/// Rewrites each pass in its run order, so that a place in the list is that place in the frame.
pub(super) fn settle(phases: &mut [PhaseSpec]) -> Result<(), Error> {
    let passes = all_passes(phases);
    let orders: Vec<_> =
        (0..passes.len()).map(|pass| run_order(&passes, pass)).collect::<Result<_, _>>()?;
    for (pass, order) in phases.iter_mut().flat_map(PhaseSpec::passes_mut).zip(orders) {
        pass.entries = order.iter().map(|&(index, _)| pass.entries[index].clone()).collect();
    }
    Ok(())
}

fn has_label(passes: &[&PassSpec], label: &str) -> bool {
    passes.iter().flat_map(|pass| &pass.entries).any(|entry| entry.has_label(label))
}

/// Refuses a label that no system has, or that could be the path of two functions.
pub(super) fn check_label(passes: &[&PassSpec], label: &str) -> Result<(), Error> {
    let entries = || passes.iter().flat_map(|pass| &pass.entries);
    if !has_label(passes, label) {
        let names = entries().filter_map(|entry| entry.function.path.and(Some(entry.name)));
        let given = entries().flat_map(|entry| &entry.labels).copied();
        let help = "name a system of some pass, or give one a label";
        return Err(unknown("label", label, names.chain(given), help));
    }
    let mut paths = entries().filter_map(|entry| entry.path_named(label));
    if let Some(first) = paths.next()
        && let Some(second) = paths.find(|&path| path != first)
    {
        let message = format!(
            "the label `{label}` could be `{first}` or `{second}`\n\
             help: write more of the path, or give one a label"
        );
        return Err(Error::new(ErrorKind::UnknownLabel, message));
    }
    Ok(())
}

/// The indices of the entries that have the label.
pub(super) fn labelled(entries: &[Entry], label: &str) -> impl Iterator<Item = usize> {
    (0..entries.len()).filter(move |&index| entries[index].has_label(label))
}

fn refuse_across(
    entry: &Entry,
    label: &str,
    wrong_side: &[&PassSpec],
    word: &str,
    side: &str,
) -> Result<(), Error> {
    if !has_label(wrong_side, label) {
        return Ok(());
    }
    let message = format!(
        "`{}` cannot run {word} `{label}`, which is in {side} pass\n\
         help: a constraint reorders only its own pass; move one of the two",
        entry.name
    );
    Err(Error::new(ErrorKind::Ordering, message))
}

fn cycle(
    entries: &[Entry],
    predecessors: &[Vec<usize>],
    taken: &[bool],
    mut index: usize,
) -> Error {
    let mut walk = Vec::new();
    while !walk.contains(&index) {
        walk.push(index);
        index = predecessors[index].iter().copied().find(|&other| !taken[other]).unwrap_or(index);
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
