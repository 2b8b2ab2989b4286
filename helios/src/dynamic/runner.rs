//! A dynamic loop without the type that `update` returns: its values, its schedule, its program.
#![allow(unsafe_code)]

mod frame;
mod pass;
#[cfg(feature = "parallel")]
mod threads;

use alloc::format;
use alloc::vec::Vec;
use core::mem::replace;
use core::time::Duration;

use super::layout::Layout;
use super::program::{Phase, Program};
use super::schedule::{Fixed, PhaseSpec, Schedule};
use super::world::World;
use super::{Error, ErrorKind};
use crate::analysis::Analysis;
use crate::blueprint::SlotId;
use crate::frame::{Frame, Lifecycle, Status, ensure_started, shut_down, start};
use crate::time::{FixedClock, InvalidRate, Rate};
use crate::util::{frame_mark, span};
use frame::Run;

pub struct Runner {
    pub(crate) world: World,
    pub(crate) schedule: Schedule,
    layout: Layout,
    pub(super) program: Program,
    /// One for each phase. A phase with a pace has its clock in that resource.
    pub(crate) clocks: Vec<Option<FixedClock>>,
    /// The events that an earlier schedule wrote, and that may therefore still be in their buffers.
    ever_pushed: Vec<SlotId>,
    pub(crate) status: Status,
}

impl Runner {
    pub(crate) fn new(mut world: World, schedule: Schedule) -> Result<Self, Error> {
        let clocks = schedule
            .phases
            .iter()
            .map(|phase| new_clock(&mut world, phase))
            .collect::<Result<_, _>>()?;
        let layout = Layout::new(&world, &schedule)?;
        let program =
            layout.with_analysis(&[], |analysis| Program::new(&analysis, &layout, None))?;
        world.reserve_commands(program.log);
        let mut runner = Self {
            world,
            schedule,
            layout,
            program,
            clocks,
            ever_pushed: Vec::new(),
            status: Status::New,
        };
        runner.shape_channels(None);
        Ok(runner)
    }

    /// Applies `change` to a copy of the phases, and adopts that only if it passes
    /// every check.
    pub(crate) fn edit(
        &mut self,
        change: impl FnOnce(&mut Vec<PhaseSpec>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        /// Takes back the paces of phases that did not join, even if a `Local`'s `Default` panics.
        struct Editing<'a>(&'a mut Runner);

        impl Drop for Editing<'_> {
            fn drop(&mut self) {
                self.0.world.truncate(self.0.layout.slots.len());
            }
        }

        Editing(self).0.try_edit(change)
    }

    fn try_edit(
        &mut self,
        change: impl FnOnce(&mut Vec<PhaseSpec>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut schedule = self.schedule.clone();
        change(&mut schedule.phases)?;
        super::ordering::check_phases(&schedule.phases)?;
        let clock = |phase: &PhaseSpec| match self
            .schedule
            .phases
            .iter()
            .position(|old| old.name == phase.name)
        {
            Some(old) => Ok(self.clocks[old]),
            None => new_clock(&mut self.world, phase),
        };
        let clocks = schedule.phases.iter().map(clock).collect::<Result<_, _>>()?;
        let channels = self.program.channels.iter();
        let pushed = channels
            .filter(|channel| channel.is_written || self.ever_pushed.contains(&channel.slot));
        let ever_pushed: Vec<_> = pushed.map(|channel| channel.slot).collect();
        let layout = Layout::new(&self.world, &schedule)?;
        let program = layout.with_analysis(&ever_pushed, |analysis| {
            Program::new(&analysis, &layout, Some(&self.program))
        })?;

        // Reshaping drops the events that waited for a removed reader, and a destructor can panic.
        let status = replace(&mut self.status, Status::Running);
        let earlier = replace(&mut self.program, program);
        (self.clocks, self.ever_pushed) = (clocks, ever_pushed);
        let replaced = (replace(&mut self.layout, layout), replace(&mut self.schedule, schedule));
        // A poisoned loop's channels are in the middle of a frame, and it never runs another.
        if status.can_run() {
            self.shape_channels(Some(&earlier));
        }
        self.status = status;
        drop(replaced);
        Ok(())
    }

    fn shape_channels(&mut self, earlier: Option<&Program>) {
        self.world.log.provide_sides(self.program.log);
        for (index, channel) in self.program.channels.iter().enumerate() {
            channel.apply(&mut self.world, earlier.map(|program| &program.channels[index]));
        }
    }

    /// One of all the `Local`s, counted in the order of the systems.
    #[cfg(feature = "save")]
    pub(crate) fn local(&self, index: usize) -> &dyn core::any::Any {
        // SAFETY: The runner owns the value, and no system runs while the runner is borrowed.
        unsafe { &*self.program.local(index) }
    }

    #[cfg(feature = "save")]
    pub(crate) fn local_mut(&mut self, index: usize) -> &mut dyn core::any::Any {
        // SAFETY: The runner owns the value, and is borrowed exclusively.
        unsafe { &mut *self.program.local(index) }
    }

    pub(crate) fn with_analysis<R>(&self, look: impl FnOnce(Analysis<'_>) -> R) -> R {
        self.layout.with_analysis(&[], look)
    }

    /// # Safety
    ///
    /// Every system was boxed for the outcome `O`, and the lent slots point to values that stay
    /// borrowed for the whole call.
    #[track_caller]
    pub(crate) unsafe fn start<O>(&mut self, ok: O) -> O {
        let mut frame = Frame { lent: (), outcome: ok };
        // SAFETY: The caller vouches for `O` and for the lent values.
        start(&mut unsafe { self.run(&mut frame) }.0);
        frame.outcome
    }

    /// # Safety
    ///
    /// As for [`start`](Self::start).
    pub(crate) unsafe fn shutdown<O>(&mut self, ok: O) -> O {
        let mut frame = Frame { lent: (), outcome: ok };
        // SAFETY: The caller vouches for `O` and for the lent values.
        shut_down(&mut unsafe { self.run(&mut frame) }.0);
        frame.outcome
    }

    /// The run, and the phases with their clocks, which it changes.
    ///
    /// # Safety
    ///
    /// As for [`start`](Self::start), while the result lives.
    #[inline]
    unsafe fn run<'a, O>(
        &'a mut self,
        frame: &'a mut Frame<(), O>,
    ) -> (Run<'a>, &'a mut [Phase], &'a mut [Option<FixedClock>]) {
        let Self { world, program: Program { outside, phases, .. }, clocks, status, .. } = self;
        let (name, frame) = (self.schedule.name, (&raw mut *frame).cast());
        // SAFETY: The program was checked against this world, and the caller vouches for the rest.
        (unsafe { Run::new(name, world, outside, status, frame) }, phases, clocks)
    }

    /// # Safety
    ///
    /// As for [`start`](Self::start).
    #[track_caller]
    pub(crate) unsafe fn update<O>(&mut self, delta: Duration, ok: O) -> O {
        let mut frame = Frame { lent: (), outcome: ok };
        // SAFETY: The caller vouches for `O` and for the lent values.
        let (mut run, phases, clocks) = unsafe { self.run(&mut frame) };
        if *run.status() != Status::Ready {
            ensure_started(&mut run);
        }
        if *run.status() == Status::Ready {
            *run.status() = Status::Running;
            run.world.time_mut().advance(delta);
            span!(target: "helios::frame", "frame");
            run.frame(phases, clocks);
            self.status = Status::Ready;
            frame_mark!(self.world.time().frame());
        }
        frame.outcome
    }
}

/// The clock of a fixed phase, unless it has a pace, which is then added to the world.
fn new_clock(world: &mut World, phase: &PhaseSpec) -> Result<Option<FixedClock>, Error> {
    let name = phase.name;
    let message = match (phase.fixed, phase.fixed.and_then(|fixed| FixedClock::try_new(fixed.rate)))
    {
        (None, _) if phase.pace.is_none() => return Ok(None),
        (None, _) => format!(
            "`{name}` has a pace, but is not fixed\nhelp: call `fixed` or `fixed_step` on it"
        ),
        (Some(Fixed { rate, .. }), None) => {
            let meaning = match rate {
                Rate::Hz(_) => "the number of steps in a second",
                Rate::Step(_) => "the length of one step",
            };
            format!("{}\nhelp: give it {meaning}", InvalidRate { phase: name, rate })
        }
        (Some(Fixed { max_steps: 0, .. }), _) => {
            format!(
                "`max_steps` is 0, so `{name}` would never run\nhelp: allow at least one step a frame"
            )
        }
        (Some(_), Some(clock)) => {
            let Some(pace) = phase.pace else { return Ok(Some(clock)) };
            return pace.declare.map(|declare| declare(world, clock)).transpose().map(|_| None);
        }
    };
    Err(Error::new(ErrorKind::Declaration, message))
}
