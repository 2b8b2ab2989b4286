//! What the runs have covered, from which a user sees what they have not.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::blueprint::{Kind, Place};
use crate::channel::{ChannelStats, Stats, StepStats};
use crate::compiled::Moment;
use crate::inspect::look::Look;
use crate::inspect::model::Model;
use crate::inspect::text::{counted, quoted};

/// What the runs have covered, when none has failed. Print it to see what the inputs never reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many random games were played.
    pub runs: usize,
    /// How many recordings were played from the folder of `keep_in`.
    pub kept: usize,
    /// The frames of all those games. The checks play them again, which is not counted.
    pub frames: u64,
    /// The events, commands and requests that the games took, and the changes of `#[record]` values.
    pub inputs: u64,
    /// The inputs that found their channels full.
    pub refused_inputs: u64,
    /// The times that a game could not be saved, in the check for [`Kind::Unsaved`](super::Kind::Unsaved).
    pub refused_saves: u64,
    /// The systems, conditions, hooks and handlers that never ran. Those of `shutdown` are not listed.
    pub never_ran: Vec<&'static str>,
    /// The states that were never entered, as in `Screen::GameOver`.
    pub never_entered: Vec<String>,
    /// The events and commands that were never pushed.
    pub never_pushed: Vec<&'static str>,
    /// The fullest that each channel has been in any run, and the events that it dropped in all.
    pub channels: Stats<Vec<ChannelStats>>,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "No failure in {}", counted(self.runs, "run"))?;
        if self.kept > 0 {
            write!(f, " and {}", counted(self.kept, "kept recording"))?;
        }
        write!(
            f,
            ", with {} and {}.",
            counted(self.frames, "frame"),
            counted(self.inputs, "input")
        )?;
        if self.refused_inputs + self.refused_saves > 0 {
            write!(
                f,
                "\nRefused: {} and {}",
                counted(self.refused_inputs, "input"),
                counted(self.refused_saves, "save")
            )?;
        }
        for (heading, names) in [
            ("Systems that never ran", quoted(self.never_ran.iter().copied())),
            ("States never entered", quoted(self.never_entered.iter().map(|it| &**it))),
            ("Events and commands never pushed", quoted(self.never_pushed.iter().copied())),
        ] {
            write!(f, "\n{heading}: {}", if names.is_empty() { "none" } else { &names })?;
        }
        if self.channels.is_empty() { Ok(()) } else { write!(f, "\n{}", self.channels) }
    }
}

/// What some of the runs have covered. The order in which they are added does not matter.
pub(super) struct Coverage {
    has_run: Vec<bool>,
    /// For each slot that is a state, a bit for each variant that it has had.
    entered: Vec<u64>,
    channels: Vec<ChannelStats>,
    pub(super) frames: u64,
    pub(super) inputs: u64,
    pub(super) refused_inputs: u64,
    pub(super) refused_saves: u64,
}

impl Coverage {
    pub(super) fn new(model: &Model) -> Self {
        let (has_run, entered) =
            (vec![false; model.systems.len()], vec![0; model.blueprint().slots.len()]);
        Self {
            has_run,
            entered,
            channels: Vec::new(),
            frames: 0,
            inputs: 0,
            refused_inputs: 0,
            refused_saves: 0,
        }
    }

    #[inline]
    pub(super) fn hear(&mut self, model: &Model, look: &dyn Look, moment: Moment) {
        match moment {
            Moment::Call(system, _) => self.has_run[system.0] = true,
            Moment::StatesSwitched => self.note_states(model, look),
            _ => {}
        }
    }

    pub(super) fn note_states(&mut self, model: &Model, look: &dyn Look) {
        for (slot, entered) in model.blueprint().slots.iter().zip(&mut self.entered) {
            if let Kind::State(state) = slot.kind {
                *entered |= look.state(state.id).bit;
            }
        }
    }

    pub(super) fn note_channels(&mut self, channels: &[ChannelStats]) {
        if self.channels.is_empty() {
            return self.channels.extend(channels);
        }
        for (own, other) in self.channels.iter_mut().zip(channels) {
            (own.capacity, own.high_water) =
                (own.capacity.max(other.capacity), own.high_water.max(other.high_water));
            own.dropped = own.dropped.saturating_add(other.dropped);
            own.busiest_step =
                own.busiest_step.zip(other.busiest_step).map(|(own, other)| StepStats {
                    pushed: own.pushed.max(other.pushed),
                    capacity: own.capacity.max(other.capacity),
                });
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.has_run.iter_mut().zip(&other.has_run).for_each(|(own, other)| *own |= other);
        self.entered.iter_mut().zip(&other.entered).for_each(|(own, other)| *own |= other);
        self.note_channels(&other.channels);
        self.frames += other.frames;
        self.inputs += other.inputs;
        self.refused_inputs += other.refused_inputs;
        self.refused_saves += other.refused_saves;
    }

    pub(super) fn summary(self, model: &Model, runs: usize, kept: usize) -> Summary {
        let blueprint = model.blueprint();
        let idle = blueprint
            .systems
            .iter()
            .zip(&self.has_run)
            .filter(|(it, has_run)| !**has_run && it.place != Place::Shutdown);
        let mut never_entered = Vec::new();
        for (slot, entered) in blueprint.slots.iter().zip(&self.entered) {
            if let Kind::State(state) = slot.kind {
                let others =
                    state.variants.iter().enumerate().filter(|(bit, _)| entered >> bit & 1 == 0);
                never_entered
                    .extend(others.map(|(_, variant)| format!("{}::{variant}", slot.name)));
            }
        }
        let Self { frames, inputs, refused_inputs, refused_saves, .. } = self;
        Summary {
            runs,
            kept,
            frames,
            inputs,
            refused_inputs,
            refused_saves,
            never_ran: idle.map(|(system, _)| system.name).collect(),
            never_entered,
            never_pushed: self
                .channels
                .iter()
                .filter(|it| it.high_water == 0 && it.dropped == 0)
                .map(|it| it.name)
                .collect(),
            channels: Stats(self.channels),
        }
    }
}
