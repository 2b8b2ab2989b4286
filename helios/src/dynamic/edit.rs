//! Changes to a loop between frames.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use super::ordering::unknown;
use super::schedule::PhaseSpec;
use super::system::Entry;
use super::{Error, ErrorKind, IntoSystem, Loop, Phase};

/// Each edit checks the whole loop again. If that fails, the loop and its waiting events stay as
/// they were. If it succeeds, events and commands go on waiting and every reader keeps its place.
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

    /// Adds a system just before the first one that has `label`, in the same pass.
    ///
    /// # Errors
    ///
    /// If no system in a pass has the label, or the loop would have a mistake.
    pub fn add_system_before<M>(
        &mut self,
        label: &str,
        system: impl IntoSystem<O, M>,
    ) -> Result<(), Error> {
        self.runner.edit(|phases| {
            if let Some((entries, found)) = labelled(phases, label)?.next() {
                entries.insert(found.start, system.into_system().entry);
            }
            Ok(())
        })
    }

    /// Adds a system just after the last one that has `label`, in the same pass.
    ///
    /// # Errors
    ///
    /// If no system in a pass has the label, or the loop would have a mistake.
    pub fn add_system_after<M>(
        &mut self,
        label: &str,
        system: impl IntoSystem<O, M>,
    ) -> Result<(), Error> {
        self.runner.edit(|phases| {
            if let Some((entries, found)) = labelled(phases, label)?.last() {
                entries.insert(found.end, system.into_system().entry);
            }
            Ok(())
        })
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
            for (entries, _) in labelled(phases, label)? {
                entries.retain(|entry| !entry.labels.contains(&label));
            }
            Ok(())
        })
    }
}

fn find(phases: &[PhaseSpec], name: &str) -> Result<usize, Error> {
    let names = || phases.iter().map(|phase| phase.name);
    names().position(|other| other == name).ok_or_else(|| unknown("phase", name, names()))
}

/// The entries of each pass that has the label, with the range from the first to the last that has it.
fn labelled<'a>(
    phases: &'a mut [PhaseSpec],
    label: &'a str,
) -> Result<impl Iterator<Item = (&'a mut Vec<Entry>, Range<usize>)>, Error> {
    let known = || {
        phases
            .iter()
            .flat_map(PhaseSpec::passes)
            .flat_map(|pass| &pass.entries)
            .flat_map(|entry| &entry.labels)
    };
    if !known().any(|&known| known == label) {
        return Err(unknown("label", label, known().copied()));
    }
    Ok(phases.iter_mut().flat_map(PhaseSpec::passes_mut).filter_map(move |pass| {
        let has_label = |entry: &Entry| entry.labels.contains(&label);
        let found =
            pass.entries.iter().position(has_label)?..pass.entries.iter().rposition(has_label)? + 1;
        Some((&mut pass.entries, found))
    }))
}
