//! A dynamic loop without the type that `update` returns: its values, its schedule, its program.
#![allow(unsafe_code)]

mod frame;
mod pass;

use alloc::format;
use alloc::vec::Vec;
use core::time::Duration;

use super::layout::Layout;
use super::ordering::settle;
use super::program::Program;
use super::schedule::{PhaseSpec, Schedule};
use super::world::World;
use super::{Error, ErrorKind};
use crate::analysis::Analysis;
use crate::blueprint::SlotId;
use crate::frame::Frame;
use crate::frame::Status;
use crate::time::{FixedClock, InvalidRate};
use crate::util::span;
use frame::Run;

pub(crate) struct Runner {
    pub(crate) world: World,
    pub(crate) schedule: Schedule,
    layout: Layout,
    pub(super) program: Program,
    /// One for each phase.
    clocks: Vec<Option<FixedClock>>,
    /// The events that an earlier schedule wrote, and that may therefore still be in their buffers.
    ever_pushed: Vec<SlotId>,
    status: Status,
}

impl Runner {
    pub(crate) fn new(mut world: World, schedule: Schedule) -> Result<Self, Error> {
        let clocks = schedule.phases.iter().map(new_clock).collect::<Result<_, _>>()?;
        let layout = Layout::new(&world, &schedule)?;
        let program =
            layout.with_analysis(&world, &[], |analysis| Program::new(&analysis, &layout))?;
        world.reserve_commands(program.flush.command_capacity);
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

    /// Applies `change` to a copy of the phases in run order, and adopts that only if it passes
    /// every check.
    pub(crate) fn edit(
        &mut self,
        change: impl FnOnce(&mut Vec<PhaseSpec>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut schedule = self.schedule.clone();
        settle(&mut schedule.phases)?;
        change(&mut schedule.phases)?;
        let clock = |phase: &PhaseSpec| match self
            .schedule
            .phases
            .iter()
            .position(|old| old.name == phase.name)
        {
            Some(old) => Ok(self.clocks[old]),
            None => new_clock(phase),
        };
        let clocks = schedule.phases.iter().map(clock).collect::<Result<_, _>>()?;
        let channels = self.program.channels.iter();
        let pushed = channels
            .filter(|channel| channel.is_written || self.ever_pushed.contains(&channel.slot));
        let ever_pushed: Vec<_> = pushed.map(|channel| channel.slot).collect();
        let layout = Layout::new(&self.world, &schedule)?;
        let program = layout.with_analysis(&self.world, &ever_pushed, |analysis| {
            Program::new(&analysis, &layout)
        })?;

        // Reshaping drops the events that waited for a removed reader, and a destructor can panic.
        let status = core::mem::replace(&mut self.status, Status::Running);
        let earlier = core::mem::replace(&mut self.program, program);
        // A poisoned loop's channels are in the middle of a frame, and it never runs another.
        if matches!(status, Status::New | Status::Ready) {
            self.shape_channels(Some(&earlier));
        }
        (self.clocks, self.ever_pushed, self.layout, self.schedule) =
            (clocks, ever_pushed, layout, schedule);
        self.status = status;
        Ok(())
    }

    fn shape_channels(&mut self, earlier: Option<&Program>) {
        self.world.log.provide_sides(self.program.side_logs);
        for (index, channel) in self.program.channels.iter().enumerate() {
            channel.apply(&mut self.world, earlier.map(|program| &program.channels[index]));
        }
    }

    pub(crate) fn with_analysis<R>(&self, look: impl FnOnce(Analysis<'_>) -> R) -> R {
        self.layout.with_analysis(&self.world, &[], look)
    }

    /// # Safety
    ///
    /// Every system was boxed for the outcome `O`, and the lent slots point to values that stay
    /// borrowed for the whole call.
    #[track_caller]
    pub(crate) unsafe fn start<O>(&mut self, ok: O) -> O {
        let mut frame = Frame { lent: (), outcome: ok };
        if self.status.needs_startup(self.schedule.name) {
            span!(target: "helios::frame", "startup");
            self.status = Status::Starting;
            let Self { world, program: Program { startup, hooks, flush, .. }, status, .. } = self;
            // SAFETY: The program was checked against this world, and `frame` has its systems' `O`.
            unsafe { Run::new(world, hooks, flush, status, (&raw mut frame).cast()) }
                .start(startup);
            if self.status == Status::Starting {
                self.status = Status::Ready;
            }
        }
        frame.outcome
    }

    /// # Safety
    ///
    /// As for [`start`](Self::start).
    #[track_caller]
    pub(crate) unsafe fn update<O>(&mut self, delta: Duration, ok: O) -> O {
        // SAFETY: `start` asks the same of `O` and of the lent values as this function does.
        let mut frame = Frame { lent: (), outcome: unsafe { self.start(ok) } };
        if self.status == Status::Ready {
            self.status = Status::Running;
            self.world.time_mut().advance(delta);
            span!(target: "helios::frame", "frame", number = self.world.time().frame());
            let Self {
                world,
                program: Program { hooks, flush, phases, frame_end, .. },
                clocks,
                status,
                ..
            } = self;
            // SAFETY: The program was checked against this world, and `frame` has its systems' `O`.
            unsafe { Run::new(world, hooks, flush, status, (&raw mut frame).cast()) }
                .frame(phases, clocks, frame_end);
            self.status = Status::Ready;
        }
        frame.outcome
    }
}

fn new_clock(phase: &PhaseSpec) -> Result<Option<FixedClock>, Error> {
    let Some(fixed) = phase.fixed else { return Ok(None) };
    let message = match FixedClock::try_new(fixed.hz) {
        None => {
            let mistake = InvalidRate { phase: phase.name, hz: fixed.hz };
            format!("{mistake}\nhelp: give it the number of steps in a second")
        }
        Some(_) if fixed.max_steps == 0 => {
            format!(
                "`max_steps` is 0, so `{}` would never run\nhelp: allow at least one step a frame",
                phase.name
            )
        }
        clock => return Ok(clock),
    };
    Err(Error::new(ErrorKind::Declaration, message))
}
