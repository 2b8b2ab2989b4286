//! Changes to a loop between frames.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::function::Function;
use super::labels::{Labels, unknown};
use super::ordering::{run_order, settle};
use super::schedule::{PhaseSpec, all_passes};
use super::system::Entry;
use super::{Error, ErrorKind, IntoSystem, Loop, Phase};

/// Changes that [`Loop::edit`] makes in order, and checks as one. So a writer and its reader can
/// come or go together, and a system can be replaced.
///
/// ```
/// use helios::dynamic::{Edit, Event, Loop, Phase};
/// use helios::prelude::*;
///
/// struct Hit;
///
/// fn collide(mut hits: EventWriter<Hit>) {
///     hits.push(Hit);
/// }
///
/// fn score(hits: EventReader<Hit>, score: &mut usize) {
///     *score += hits.len();
/// }
///
/// let builder = Loop::builder().resource(0_usize).event(Event::<Hit>::stream(8));
/// let mut game = builder.phase(Phase::new("main").pass(())).build()?;
/// game.edit(Edit::new().add_system("main", 1, score).add_system_before("score", collide))?;
/// game.update(Duration::ZERO);
/// assert_eq!(game.resource::<usize>(), Some(&1));
/// # Ok::<(), helios::dynamic::Error>(())
/// ```
#[must_use = "it changes nothing until it is given to `Loop::edit`"]
pub struct Edit<O = ()> {
    changes: Vec<EditStep>,
    outcome: super::Invariant<O>,
}

enum EditStep {
    AddPhase(Beside, String, PhaseSpec),
    AddBeside(Beside, String, Entry),
    AddToPass(String, usize, Entry),
    Remove(String),
}

impl<O> Edit<O> {
    /// Starts with no change.
    pub fn new() -> Self {
        Self { changes: Vec::new(), outcome: PhantomData }
    }

    /// As [`Loop::add_phase_before`].
    pub fn add_phase_before(self, other: &str, phase: Phase<O>) -> Self {
        self.then(EditStep::AddPhase(Beside::Before, other.into(), phase.spec))
    }

    /// As [`Loop::add_phase_after`].
    pub fn add_phase_after(self, other: &str, phase: Phase<O>) -> Self {
        self.then(EditStep::AddPhase(Beside::After, other.into(), phase.spec))
    }

    /// As [`Loop::add_system_before`].
    pub fn add_system_before<M>(self, label: &str, system: impl IntoSystem<O, M>) -> Self {
        self.then(EditStep::AddBeside(Beside::Before, label.into(), system.into_system().entry))
    }

    /// As [`Loop::add_system_after`].
    pub fn add_system_after<M>(self, label: &str, system: impl IntoSystem<O, M>) -> Self {
        self.then(EditStep::AddBeside(Beside::After, label.into(), system.into_system().entry))
    }

    /// As [`Loop::add_system`].
    pub fn add_system<M>(self, phase: &str, pass: usize, system: impl IntoSystem<O, M>) -> Self {
        self.then(EditStep::AddToPass(phase.into(), pass, system.into_system().entry))
    }

    /// As [`Loop::remove_system`].
    pub fn remove_system(self, label: &str) -> Self {
        self.then(EditStep::Remove(label.into()))
    }

    fn then(mut self, change: EditStep) -> Self {
        self.changes.push(change);
        self
    }

    fn apply(self, phases: &mut Vec<PhaseSpec>) -> Result<(), Error> {
        let mut placements = Vec::new();
        for change in self.changes {
            // A constraint may name a label that a later change adds. If none does, the check of
            // the whole says so.
            _ = settle(phases);
            match change {
                EditStep::AddPhase(side, other, phase) => {
                    let index = find(phases, &other)? + usize::from(side == Beside::After);
                    phases.insert(index, phase);
                }
                EditStep::AddBeside(side, label, entry) => {
                    placements.push(insert(phases, side, label, entry)?);
                }
                EditStep::AddToPass(phase, pass, entry) => append(phases, &phase, pass, entry)?,
                EditStep::Remove(label) => remove(phases, &label)?,
            }
        }
        placements.iter().try_for_each(|placement| placement.check(phases))
    }
}

impl<O> Default for Edit<O> {
    fn default() -> Self {
        Self::new()
    }
}

impl<O> fmt::Debug for Edit<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Edit").field("changes", &self.changes.len()).finish_non_exhaustive()
    }
}

/// Each edit checks the whole loop again. If that fails, the loop and its waiting events stay as
/// they were. If it succeeds, events and commands go on waiting, every reader keeps its place,
/// and every `Local` its value. The systems keep their order too, unless a new constraint moves them.
impl<O> Loop<O> {
    /// Makes all the changes, or none.
    ///
    /// # Errors
    ///
    /// If one of them names what the loop lacks by its turn, or the loop would have a mistake after
    /// the last.
    pub fn edit(&mut self, edit: Edit<O>) -> Result<(), Error> {
        self.runner.edit(|phases| edit.apply(phases))
    }

    /// Adds a phase just before the one named `other`.
    ///
    /// # Errors
    ///
    /// If there is no such phase, or the loop would have a mistake.
    pub fn add_phase_before(&mut self, other: &str, phase: Phase<O>) -> Result<(), Error> {
        self.edit_alone(Edit::new().add_phase_before(other, phase))
    }

    /// Adds a phase just after the one named `other`.
    ///
    /// # Errors
    ///
    /// If there is no such phase, or the loop would have a mistake.
    pub fn add_phase_after(&mut self, other: &str, phase: Phase<O>) -> Result<(), Error> {
        self.edit_alone(Edit::new().add_phase_after(other, phase))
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
        self.edit_alone(Edit::new().add_system_before(label, system))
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
        self.edit_alone(Edit::new().add_system_after(label, system))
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
        self.edit_alone(Edit::new().add_system(phase, pass, system))
    }

    /// Removes every system in a pass that has `label`, with the events held for it alone.
    ///
    /// # Errors
    ///
    /// If none has the label, or the loop would have a mistake, such as a reader with no writer or
    /// a constraint on a label that is gone.
    pub fn remove_system(&mut self, label: &str) -> Result<(), Error> {
        self.edit_alone(Edit::new().remove_system(label))
    }

    fn edit_alone(&mut self, edit: Edit<O>) -> Result<(), Error> {
        self.edit(edit).map_err(|error| match error.kind() {
            kind @ (ErrorKind::EmptyReader | ErrorKind::LostEvents) => {
                let note = "note:  to change a writer and its reader together, give `edit` an `Edit` with both";
                Error::new(kind, format!("{error}\n{note}"))
            }
            _ => error,
        })
    }
}

fn find(phases: &[PhaseSpec], name: &str) -> Result<usize, Error> {
    let names = || phases.iter().map(|phase| phase.name);
    names()
        .position(|other| other == name)
        .ok_or_else(|| unknown("phase", name, names(), "name a phase that the loop has"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Beside {
    Before,
    After,
}

fn append(phases: &mut [PhaseSpec], phase: &str, pass: usize, new: Entry) -> Result<(), Error> {
    let index = find(phases, phase)?;
    let count = phases[index].passes().count();
    let Some(found) = pass.checked_sub(1).and_then(|pass| phases[index].passes_mut().nth(pass))
    else {
        let message =
            format!("`{phase}` has no pass {pass}\nhelp: it has {count}, numbered from 1");
        return Err(Error::new(ErrorKind::UnknownLabel, message));
    };
    found.entries.push(new);
    Ok(())
}

fn remove(phases: &mut [PhaseSpec], label: &str) -> Result<(), Error> {
    Labels::new(&all_passes(phases)).find(label)?;
    for pass in phases.iter_mut().flat_map(PhaseSpec::passes_mut) {
        pass.entries.retain(|entry| !entry.has_label(label));
    }
    Ok(())
}

fn insert(
    phases: &mut [PhaseSpec],
    side: Beside,
    label: String,
    new: Entry,
) -> Result<Insertion, Error> {
    let found = Labels::new(&all_passes(phases)).find(&label)?;
    let anchor = if side == Beside::Before { found[0] } else { found[found.len() - 1] };
    let mut passes = phases.iter_mut().flat_map(PhaseSpec::passes_mut);
    let entries = &mut passes.nth(anchor.pass).expect("the label is in this pass").entries;
    let anchors = entries.iter().filter(|entry| entry.has_label(&label));
    let anchors = anchors.map(|entry| Rc::clone(&entry.function)).collect();
    let system = Rc::clone(&new.function);
    entries.insert(anchor.entry + usize::from(side == Beside::After), new);
    Ok(Insertion { system, side, label, anchors })
}

/// Where a new system was asked to run. A function is boxed for one entry, and so stands for it.
struct Insertion {
    system: Rc<Function>,
    side: Beside,
    label: String,
    anchors: Vec<Rc<Function>>,
}

impl Insertion {
    /// Refuses an order in which a constraint has moved it past an anchor.
    fn check(&self, phases: &[PhaseSpec]) -> Result<(), Error> {
        let Self { system, side, label, anchors } = self;
        let is_new = |entry: &Entry| Rc::ptr_eq(&entry.function, system);
        let passes = all_passes(phases);
        let Some(pass) = passes.iter().position(|pass| pass.entries.iter().any(is_new)) else {
            return Ok(());
        };
        let order = run_order(&mut Labels::new(&passes), pass)?.entries;
        let order: Vec<_> = order.iter().map(|&(index, _)| &passes[pass].entries[index]).collect();
        let place = order.iter().position(|entry| is_new(entry)).expect("it is in this pass");
        let (wrong_side, word) = match side {
            Beside::Before => (&order[..place], "before"),
            Beside::After => (&order[place + 1..], "after"),
        };
        let is_anchor = |entry: &&Entry| anchors.iter().any(|it| Rc::ptr_eq(it, &entry.function));
        if !wrong_side.iter().any(is_anchor) {
            return Ok(());
        }
        let message = format!(
            "`{}` would not run {word} `{label}`, because a constraint moves one of them\n\
             help: remove the constraint, or have the pass reordered: add `.{word}(\"{label}\")`",
            order[place].name
        );
        Err(Error::new(ErrorKind::Ordering, message))
    }
}
