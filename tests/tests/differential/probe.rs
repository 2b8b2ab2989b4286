//! What the generated systems do with their parameters.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use helios::prelude::*;
use helios::{Local, Pace, Timer, Transition};

use crate::feature::Feature;

/// The event or command of one channel.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Message<const CHANNEL: usize>(pub u32);

/// Names the pace of one phase.
pub struct Dial<const PHASE: usize>;

pub trait Level: State + Debug {
    const ALL: [Self; 3];
}

macro_rules! levels {
    ($($name:ident),+) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, State, serde::Serialize, serde::Deserialize)]
        pub enum $name { #[default] Low, Middle, High }

        impl Level for $name {
            const ALL: [Self; 3] = [Self::Low, Self::Middle, Self::High];
        }
    )+};
}

levels!(Sky, Tide);

/// Either kind of writer.
pub trait Writer {
    const IS_FOR_COMMANDS: bool;
    /// Whether the value was taken without complaint.
    fn put(&mut self, value: u32, may_refuse: bool) -> bool;
}

macro_rules! writer {
    ($Writer:ident, $is_for_commands:literal) => {
        impl<const CHANNEL: usize> Writer for $Writer<'_, Message<CHANNEL>> {
            const IS_FOR_COMMANDS: bool = $is_for_commands;

            fn put(&mut self, value: u32, may_refuse: bool) -> bool {
                if may_refuse {
                    return self.try_push(Message(value)).is_ok();
                }
                self.push(Message(value));
                true
            }
        }
    };
}

writer!(EventWriter, false);
writer!(CommandWriter, true);

#[derive(Clone, Copy)]
pub enum Manner {
    Push,
    Try,
    TryUnlessReckless,
}

/// What happened, and which features that reached.
#[derive(Default)]
pub struct Trace {
    pub lines: Vec<String>,
    pub reached: BTreeSet<Feature>,
}

impl Trace {
    pub fn append(&mut self, other: &mut Self) {
        self.lines.append(&mut other.lines);
        self.reached.append(&mut other.reached);
    }
}

/// Takes seeded decisions and keeps a trace. A loop has several, so that systems can run at once.
pub struct Probe<const ID: usize> {
    pub trace: Trace,
    /// Lets a full channel panic.
    pub is_reckless: bool,
    pub rng: fastrand::Rng,
    /// How many more commands it may push in this frame, which ends every chain.
    pub fuel: u32,
    pub timer: Timer,
    /// How often each `Local` has been found at its default.
    starts: BTreeMap<&'static str, u32>,
}

impl<const ID: usize> Probe<ID> {
    pub fn new(seed: u64) -> Self {
        let rng = fastrand::Rng::with_seed(seed << 8 | ID as u64);
        Self {
            trace: Trace::default(),
            is_reckless: false,
            rng,
            fuel: 10,
            timer: Timer::repeating(Duration::from_millis(50)),
            starts: BTreeMap::new(),
        }
    }

    pub fn note(&mut self, line: String, reached: &[Feature]) {
        self.trace.lines.push(line);
        self.trace.reached.extend(reached);
    }

    pub fn ran(&mut self, system: &str, reached: &[Feature]) {
        self.note(system.to_owned(), reached);
    }

    pub fn look(&mut self, value: &dyn Debug) {
        self.note(format!("  {value:?}"), &[]);
    }

    pub fn receive<const CHANNEL: usize>(&mut self, message: &Message<CHANNEL>) {
        self.look(&(CHANNEL, message.0));
    }

    pub fn clock(&mut self, time: &Time) {
        self.look(&(time.frame(), time.delta(), time.elapsed(), time.dropped(), time.alpha()));
        let laps = self.timer.tick(time);
        self.note(format!("  {laps} laps"), if laps > 0 { &[Feature::TimerRanOut] } else { &[] });
    }

    pub fn count<T>(&mut self, mut runs: Local<T>, name: &'static str)
    where
        T: Copy + From<u8> + Into<u64>,
    {
        /// More than one function has listings.
        const MANY: u32 = 8;
        let before = u8::try_from((*runs).into()).unwrap();
        *runs = T::from(before.saturating_add(1));
        let starts = self.starts.entry(name).or_default();
        *starts += u32::from(before == 0);
        self.trace.reached.extend((*starts > MANY).then_some(Feature::LocalReset));
        self.note(
            format!("  local {before}"),
            if before > 0 { &[Feature::LocalKept] } else { &[] },
        );
    }

    pub fn read<E: Debug>(&mut self, events: EventReader<E>, reached: &[Feature]) {
        self.note(format!("  read {:?}", &*events), if events.is_empty() { &[] } else { reached });
    }

    pub fn write<W: Writer>(&mut self, mut writer: W, manner: Manner, reached: &[Feature]) {
        let may_refuse = match manner {
            Manner::Push => false,
            Manner::Try => true,
            Manner::TryUnlessReckless => !self.is_reckless,
        };
        let mut count = self.rng.u32(..4).saturating_sub(1);
        if W::IS_FOR_COMMANDS {
            count = count.min(self.fuel);
            self.fuel -= count;
        }
        for _ in 0..count {
            let value = self.rng.u32(..10_000);
            if writer.put(value, may_refuse) {
                self.note(format!("  pushed {value}"), reached);
            } else {
                self.note(format!("  refused {value}"), &[Feature::Refused]);
            }
        }
    }

    pub fn request<S: Level>(&mut self, mut next: NextState<S>) {
        self.look(&next.pending());
        match self.rng.usize(..8) {
            choice @ 0..3 => {
                next.set(S::ALL[choice]);
                self.note(format!("  set {:?}", S::ALL[choice]), &[Feature::SetState]);
            }
            3 => {
                next.reenter();
                self.note("  reenter".to_owned(), &[Feature::Reenter]);
            }
            _ => {}
        }
    }

    pub fn witness<S: Level>(&mut self, transition: Transition<S>) {
        let (from, to) = (transition.from(), transition.to());
        let feature = match (from, to) {
            (None, _) => Feature::TransitionInStartup,
            (_, None) => Feature::TransitionInShutdown,
            _ => Feature::TransitionInFrame,
        };
        self.note(format!("  from {from:?} to {to:?}"), &[feature]);
    }

    pub fn pace<M>(&mut self, pace: &Pace<M>) {
        let settings = (pace.is_paused(), pace.speed(), pace.step());
        self.look(&(settings, pace.alpha(), pace.dropped(), pace.steps()));
    }

    pub fn steer<M>(&mut self, pace: &mut Pace<M>) {
        self.pace(pace);
        let feature = match (self.rng.u8(..16), pace.is_paused()) {
            (0 | 1, false) => {
                pace.pause();
                Feature::Pause
            }
            (0..3, true) => {
                pace.resume();
                Feature::Resume
            }
            (3..8, true) => {
                pace.single_step();
                Feature::SingleStep
            }
            (8, _) => {
                pace.set_speed(0.25 + 2.0 * self.rng.f32());
                Feature::SetSpeed
            }
            (9, _) => {
                pace.set_hz(self.rng.u32(30..=120));
                Feature::SetStep
            }
            (10, _) => {
                pace.set_step(Duration::from_micros(self.rng.u64(8_000..=33_000)));
                Feature::SetStep
            }
            _ => return,
        };
        self.note(format!("  {feature:?}"), &[feature]);
    }

    pub fn decide(&mut self) -> bool {
        self.rng.u8(..3) != 0
    }

    pub fn should_run(&mut self) -> ShouldRun {
        let is_again = self.rng.u8(..3) == 0;
        self.trace.reached.extend(is_again.then_some(Feature::CheckAgain));
        match (self.decide(), is_again) {
            (false, false) => ShouldRun::No,
            (true, false) => ShouldRun::Yes,
            (false, true) => ShouldRun::NoAndCheckAgain,
            (true, true) => ShouldRun::YesAndCheckAgain,
        }
    }

    pub fn attempt(&mut self) -> Result<(), u32> {
        if self.decide() {
            return Ok(());
        }
        self.trace.reached.insert(Feature::Error);
        Err(self.rng.u32(..10_000))
    }
}

/// With `toss`, one of the many entries of a large pass.
pub fn mark<const NUMBER: usize>(probe: &mut Probe<0>) {
    probe.look(&NUMBER);
}

pub fn toss<const NUMBER: usize>(probe: &mut Probe<0>) -> bool {
    probe.rng.usize(..32) == NUMBER % 32
}
