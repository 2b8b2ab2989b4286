//! Random event patterns, through random deltas and gates: every reader of a real loop sees what it
//! would in an independent model, once and in order.

mod model;
mod script;
mod systems;

use helios::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::model::{Fixed, Layout, Model};
use crate::script::{Frame, Kind, Mode};
use crate::systems::{Journal, Signal, gate, inside, outside, switch_mode};

/// Whether a full channel makes room or refuses the event.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    Grows,
    Bounded,
}

fn for_random_frames(test: impl Fn(&[Frame])) {
    // `PROPTEST_CASES` asks for more.
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&script::frames(), |frames| {
        test(&frames);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

macro_rules! agrees_with_the_model {
    ($test:ident, $Loop:ident) => {
        #[test]
        fn $test() {
            for_random_frames(|frames| {
                let mut game = $Loop::new();
                let capacities = Kind::ALL.map(|kind| match ROOM {
                    Room::Grows => usize::MAX,
                    Room::Bounded => game.stats()[kind as usize].capacity,
                });
                let mut model = Model::new(LAYOUTS, capacities);
                for (number, frame) in frames.iter().enumerate() {
                    for kind in &frame.sends {
                        let event = game.resource_mut::<Journal>().next_event();
                        let is_refused = match kind {
                            Kind::Frame => game.send(Signal::<1>(event)).is_err(),
                            Kind::Held => game.send(Signal::<2>(event)).is_err(),
                            _ => game.send(Signal::<4>(event)).is_err(),
                        };
                        game.resource_mut::<Journal>().refused.extend(is_refused.then_some(event));
                    }
                    game.resource_mut::<Journal>().tape = frame.tape.clone();
                    game.update(frame.delta);

                    let journal = game.resource_mut::<Journal>();
                    let expected = model.run(frame, std::mem::take(&mut journal.refused));
                    assert_eq!(journal.sightings.len(), expected.len(), "runs in frame {number}");
                    for (seen, expected) in journal.sightings.drain(..).zip(expected) {
                        assert_eq!(seen, expected, "in frame {number}");
                    }
                }
            });
        }
    };
}

macro_rules! optional {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}

/// Declares a loop, its twin and the model's description of them from one list of phases.
macro_rules! loops {
    ($(#[$attribute:meta])? $module:ident, $room:ident [$($capacity:tt)+] $(
        $index:literal $phase:ident: $reader:ident
        $(unless $paused:ident)? $(at $hz:literal up to $max_steps:literal)?;
    )+) => {
        mod $module {
            use super::*;

            const ROOM: Room = Room::$room;
            const LAYOUTS: &[Layout] = &[$(Layout {
                paused_in: optional!($(Mode::$paused)?),
                fixed: optional!($(Fixed { hz: $hz, max_steps: $max_steps })?),
            }),+];

            gameloop! {
                $(#[$attribute])?
                #[dynamic(Twin)]
                struct Game;
                resources { Journal }
                states { Mode }
                events {
                    #[allow(empty_readers, lost_events)] phase Signal<0>[$($capacity)+],
                    extern frame Signal<1>[$($capacity)+],
                    extern frame Signal<2>[$($capacity)+, hold],
                    #[allow(empty_readers, lost_events)] phase Signal<3>[$($capacity)+],
                    extern frame Signal<4>[$($capacity)+],
                }
                $(phase $phase $((!Mode::$paused))? $(fixed(hz = $hz, max_steps = $max_steps))? {
                    pass if gate::<2> {
                        $reader::<$index, 0> if gate::<0>,
                        $reader::<$index, 1> if gate::<1>,
                    }
                    pass { $reader::<$index, 2>, switch_mode }
                })+
            }

            agrees_with_the_model!(the_static_loop_agrees_with_the_model, Game);
            agrees_with_the_model!(the_twin_agrees_with_the_model, Twin);
        }
    };
}

loops!(fixed_phases_apart, Grows [1, grow]
    0 input: outside;
    1 physics: inside unless First at 100 up to 3;
    2 logic: outside unless Second;
    3 network: inside unless Third at 40 up to 2;
);

loops!(fixed_phases_first, Bounded [2]
    0 physics: inside unless First at 100 up to 3;
    1 network: inside at 30 up to 1;
    2 logic: outside unless Second;
    3 render: outside;
);

loops!(#[no_alloc] one_fixed_phase_inline, Bounded [3]
    0 input: outside unless Third;
    1 physics: inside unless First at 60 up to 2;
    2 render: outside;
);

loops!(no_fixed_phase, Bounded [4]
    0 input: outside unless First;
    1 logic: outside;
);
