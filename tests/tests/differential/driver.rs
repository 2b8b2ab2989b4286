//! Plays the host for a generated loop.

use helios::ChannelStats;
use helios::prelude::*;
use helios_tests::panics::catch;

use crate::feature::Feature;
use crate::inspecting::Inspected;
use crate::probe::{Level, Probe, Sky, Tide, Trace};
use crate::saving::Saving;

pub const FRAMES: usize = 60;
/// In the last frames of every other run a full channel may panic, which poisons the loop.
const RECKLESS_FRAMES: usize = 2;

/// The host's own decisions and trace.
pub type Host = Probe<9>;

/// Makes a loop from the seed of its probes.
pub type Constructor = fn(u64) -> Box<dyn Subject>;

pub type SavingConstructor = fn(u64) -> Box<dyn Saving>;

pub struct Case {
    pub seed: u64,
    pub static_loop: Constructor,
    pub twin: Constructor,
    /// Absent if the builder cannot say all that the loop declares.
    pub built: Option<Constructor>,
    /// The loop and its twin again, if they have `#[save]`.
    pub saving: &'static [SavingConstructor],
    /// Records and inspects the loop, if it has `#[save]`.
    pub inspect: Option<fn(u64) -> Inspected>,
}

/// A generated loop, its twin, or the same loop from the builder.
pub trait Subject {
    /// Perhaps sends and submits to each extern channel, and steers each pace.
    fn feed(&mut self, host: &mut Host);
    fn request(&mut self, sky: Option<Sky>, tide: Option<Tide>);
    fn frame(&mut self, delta: Duration, is_reckless: bool, host: &mut Host);
    /// Shuts the loop down, if it has the section for that.
    fn end(&mut self, host: &mut Host);
    /// Moves the probes' traces into the host's trace.
    fn report(&mut self, host: &mut Host);
    fn channels(&self) -> Vec<ChannelStats>;
}

/// Defines `CASE` for the `Game`, `Twin` and `builder` in scope.
macro_rules! case {
    (@new $seed:ident) => { Box::new(Game::new($seed)) };
    (@in_place $seed:ident) => {{
        let mut place = Box::new_uninit();
        Game::new_in(&mut place, $seed);
        // SAFETY: `new_in` has written the whole loop.
        unsafe { place.assume_init() }
    }};
    (@built $seed:literal [] $($lists:tt)+) => { const BUILT: Option<crate::driver::Constructor> = None; };
    (@built $seed:literal [$Outcome:ty] $($lists:tt)+) => {
        case!(Built<$Outcome, $seed>, $($lists)+);
        const BUILT: Option<crate::driver::Constructor> =
            Some(|seed| Box::new(Built::<_, $seed>(builder(seed).build().unwrap())));
    };
    (@inspect [] $($lists:tt)+) => { None };
    (@inspect [$($Saved:ty),+] send [$($event:literal),*], submit [$($command:literal),*], $($lists:tt)+) => {
        Some(|seed| crate::inspecting::inspect(Game::new, seed, |_game, _host| {
            $(offer(_host, Feature::SentEvent, &mut |n| _game.send(Message::<$event>(n)).is_ok());)*
            $(offer(_host, Feature::SubmittedCommand, &mut |n| _game.submit(Message::<$command>(n)).is_ok());)*
        }))
    };
    (seed $seed:literal, $new:ident, built $built:tt, saves [$($Saved:ty),*], $($verb:ident $list:tt),+) => {
        $(impl Saving for $Saved {
            fn begin(&mut self) {
                let _ = self.start();
            }

            fn to_bytes(&self) -> Vec<u8> {
                crate::saving::to_bytes(self)
            }

            fn load_bytes(&mut self, bytes: &[u8]) -> Result<helios::save::Report, helios::save::Error> {
                self.load(bytes)
            }
        })*

        case!(Game, $($verb $list),+);
        case!(Twin, $($verb $list),+);
        case!(@built $seed $built $($verb $list),+);

        pub const CASE: Case = Case {
            seed: $seed,
            static_loop: |seed| case!(@$new seed),
            twin: |seed| Box::new(Twin::new(seed)),
            built: BUILT,
            saving: &[$(|seed| Box::new(<$Saved>::new(seed))),*],
            inspect: case!(@inspect [$($Saved),*] $($verb $list),+),
        };
    };
    (
        $Loop:ty, send [$($event:literal),*], submit [$($command:literal),*],
        steer [$($pace:literal),*], end [$($shutdown:ident)?]
    ) => {
        impl Subject for $Loop {
            fn feed(&mut self, host: &mut Host) {
                $(offer(host, Feature::SentEvent, &mut |n| {
                    self.send(Message::<$event>(n)).is_ok()
                });)*
                $(host.look(&self.events::<Message<$event>>());)*
                $(offer(host, Feature::SubmittedCommand, &mut |n| {
                    self.submit(Message::<$command>(n)).is_ok()
                });)*
                $(host.steer(self.resource_mut::<Pace<Dial<$pace>>>());)*
                host.look(&(self.state::<Sky>(), self.state::<Tide>()));
            }

            fn request(&mut self, sky: Option<Sky>, tide: Option<Tide>) {
                if let Some(sky) = sky {
                    self.set_state(sky);
                }
                if let Some(tide) = tide {
                    self.set_state(tide);
                }
            }

            fn frame(&mut self, delta: Duration, is_reckless: bool, host: &mut Host) {
                self.resource_mut::<Probe<0>>().is_reckless = is_reckless;
                host.look(&self.update(delta));
                host.clock(&self.time());
                if !self.time().dropped().is_zero() {
                    host.trace.reached.insert(Feature::Stall);
                }
            }

            fn end(&mut self, host: &mut Host) {
                self.resource_mut::<Probe<0>>().is_reckless = false;
                $(host.look(&self.$shutdown());)?
                self.report(host);
            }

            fn report(&mut self, host: &mut Host) {
                collect(self.resource_mut::<Probe<0>>(), host);
                collect(self.resource_mut::<Probe<1>>(), host);
                collect(self.resource_mut::<Probe<2>>(), host);
            }

            fn channels(&self) -> Vec<helios::ChannelStats> {
                self.stats().to_vec()
            }
        }
    };
}

pub fn offer(host: &mut Host, feature: Feature, accepts: &mut dyn FnMut(u32) -> bool) {
    for _ in 0..host.rng.u8(..3) {
        let value = host.rng.u32(..10_000);
        if accepts(value) {
            host.note(format!("gave {value}"), &[feature]);
        }
    }
}

pub fn collect<const ID: usize>(probe: &mut Probe<ID>, host: &mut Host) {
    host.note(format!("probe {ID}"), &[]);
    host.trace.append(&mut probe.trace);
    probe.fuel = 40;
}

pub fn play(build: Constructor, seed: u64) -> Trace {
    play_with(build(seed), seed, |_| {})
}

/// `interfere` is called before each frame, once the host has given the loop its part.
pub fn play_with<S: Subject + ?Sized>(
    mut game: Box<S>,
    seed: u64,
    mut interfere: impl FnMut(&mut Box<S>),
) -> Trace {
    let mut host = Host::new(seed);
    let declared = game.channels();
    for frame in 0..FRAMES {
        host.note(format!("frame {frame}"), &[]);
        game.feed(&mut host);
        game.request(perhaps(&mut host), perhaps(&mut host));
        interfere(&mut game);
        let longest = if host.rng.u8(..8) == 0 { 200_000 } else { 25_000 };
        let delta = Duration::from_micros(host.rng.u64(..longest));
        let is_reckless = seed % 2 == 1 && frame + RECKLESS_FRAMES >= FRAMES;
        let panic = catch(|| game.frame(delta, is_reckless, &mut host));
        game.report(&mut host);
        if let Some(panic) = panic {
            assert!(is_reckless, "loop {seed} panicked: {}", panic.message);
            // The advice that follows is in the words of the macro, or of the builder.
            let facts = panic.message.split("Raise it").next().unwrap_or_default();
            host.note(facts.to_owned(), &[Feature::OverflowPanic]);
            break;
        }
        for (now, declared) in game.channels().iter().zip(&declared) {
            host.look(now);
            host.trace.reached.extend((now.dropped > 0).then_some(Feature::Dropped));
            host.trace
                .reached
                .extend((now.high_water > declared.capacity).then_some(Feature::Grown));
        }
    }
    game.end(&mut host);
    host.trace
}

pub fn perhaps<S: Level>(host: &mut Host) -> Option<S> {
    S::ALL.get(host.rng.usize(..12)).copied()
}
