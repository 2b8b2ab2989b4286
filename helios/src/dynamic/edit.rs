//! Changes to a loop between frames.

use alloc::format;

use super::labels::{Labels, Position};
use super::ordering::{run_order, unknown};
use super::schedule::{PhaseSpec, all_passes};
use super::system::Entry;
use super::{Error, ErrorKind, IntoSystem, Loop, Phase};

/// Each edit checks the whole loop again. If that fails, the loop and its waiting events stay as
/// they were. If it succeeds, events and commands go on waiting and every reader keeps its place.
/// The systems keep their order too, unless a new constraint moves them.
impl<O> Loop<O> {
    /// Adds a phase just before the one named `other`.
    ///
    /// # Errors
    ///
    /// If there is no such phase, or the loop would have a mistake.
    pub fn add_phase_before(&mut self, other: &str, phase: Phase<O>) -> Result<(), Error> {
        self.runner.edit(|phases| find(phases, other).map(|index| phases.insert(index, phase.spec)))
    }

    /// Adds a phase just after the one named `other`.
    ///
    /// # Errors
    ///
    /// If there is no such phase, or the loop would have a mistake.
    pub fn add_phase_after(&mut self, other: &str, phase: Phase<O>) -> Result<(), Error> {
        self.runner
            .edit(|phases| find(phases, other).map(|index| phases.insert(index + 1, phase.spec)))
    }

    /// Adds a system that runs just before the first one that has `label`, in the same pass.
    ///
    /// # Errors
    ///
    /// If no system in a pass has the label, if a constraint would move the new one to the other
    /// side, or if the loop would have a mistake.
    pub fn add_system_before<M>(
        &mut self,
        label: &str,
        system: impl IntoSystem<O, M>,
    ) -> Result<(), Error> {
        self.runner.edit(|phases| insert(phases, Side::Before, label, system.into_system().entry))
    }

    /// Adds a system that runs just after the last one that has `label`, in the same pass.
    ///
    /// # Errors
    ///
    /// If no system in a pass has the label, if a constraint would move the new one to the other
    /// side, or if the loop would have a mistake.
    pub fn add_system_after<M>(
        &mut self,
        label: &str,
        system: impl IntoSystem<O, M>,
    ) -> Result<(), Error> {
        self.runner.edit(|phases| insert(phases, Side::After, label, system.into_system().entry))
    }

    /// Adds a system at the end of a pass. Passes are numbered from 1 within their phase, as in
    /// [`plan`](Self::plan).
    ///
    /// # Errors
    ///
    /// If there is no such pass, or the loop would have a mistake.
    pub fn add_system<M>(
        &mut self,
        phase: &str,
        pass: usize,
        system: impl IntoSystem<O, M>,
    ) -> Result<(), Error> {
        self.runner.edit(|phases| {
            let index = find(phases, phase)?;
            let count = phases[index].passes().count();
            let Some(found) =
                pass.checked_sub(1).and_then(|pass| phases[index].passes_mut().nth(pass))
            else {
                let message =
                    format!("`{phase}` has no pass {pass}\nhelp: it has {count}, numbered from 1");
                return Err(Error::new(ErrorKind::UnknownLabel, message));
            };
            found.entries.push(system.into_system().entry);
            Ok(())
        })
    }

    /// Removes every system in a pass that has `label`, with the events held for it alone.
    ///
    /// # Errors
    ///
    /// If none has the label, or the loop would have a mistake, such as a reader with no writer or
    /// a constraint on a label that is gone.
    pub fn remove_system(&mut self, label: &str) -> Result<(), Error> {
        self.runner.edit(|phases| {
            locate(phases, label)?;
            for pass in phases.iter_mut().flat_map(PhaseSpec::passes_mut) {
                pass.entries.retain(|entry| !entry.has_label(label));
            }
            Ok(())
        })
    }
}

fn find(phases: &[PhaseSpec], name: &str) -> Result<usize, Error> {
    let names = || phases.iter().map(|phase| phase.name);
    names()
        .position(|other| other == name)
        .ok_or_else(|| unknown("phase", name, names(), "name a phase that the loop has"))
}

#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

/// The first and the last system that has the label.
fn locate(phases: &[PhaseSpec], label: &str) -> Result<(Position, Position), Error> {
    let found = Labels::new(&all_passes(phases)).find(label)?;
    Ok((found[0], found[found.len() - 1]))
}

fn insert(phases: &mut [PhaseSpec], side: Side, label: &str, new: Entry) -> Result<(), Error> {
    let (first, last) = locate(phases, label)?;
    let (pass, place, word) = match side {
        Side::Before => (first.pass, first.entry, "before"),
        Side::After => (last.pass, last.entry + 1, "after"),
    };
    let name = new.name;
    if let Some(pass) = phases.iter_mut().flat_map(PhaseSpec::passes_mut).nth(pass) {
        pass.entries.insert(place, new);
    }
    let passes = all_passes(phases);
    let order =
        run_order(&mut Labels::new(&passes), pass)?.entries.into_iter().map(|(index, _)| index);
    let is_anchor = |index: usize| passes[pass].entries[index].has_label(label);
    let crossed = match side {
        Side::Before => order.take_while(|&index| index != place).any(is_anchor),
        Side::After => order.rev().take_while(|&index| index != place).any(is_anchor),
    };
    if crossed {
        let message = format!(
            "`{name}` would not run {word} `{label}`, because a constraint moves one of them\n\
             help: remove the constraint, or have the pass reordered: add `.{word}(\"{label}\")`"
        );
        return Err(Error::new(ErrorKind::Ordering, message));
    }
    Ok(())
}
