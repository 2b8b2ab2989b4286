//! Random event patterns, through random deltas, gates and pauses: every reader of a real loop sees
//! what it would in an independent model, once and in order.

mod clock;
mod kinds;
mod model;
mod room;
mod script;
mod systems;

use std::cell::RefCell;
use std::collections::BTreeSet;

use helios::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::model::{Fixed, Layout, Model};
use crate::room::Refusal::{self, Backlog, Batch, StreamBacklog, StreamFrame, StreamStep};
use crate::script::{Frame, HOST_CONTROLS, Mode};
use crate::systems::{
    Journal, Signal, Sim, gate, inside, numbers, outside, produce, steer, switch_mode,
};

/// The model knows nothing of this sub-state. It discards the events that are kept `in` it as if
/// they were kept in its parent's mask.
#[derive(Clone, Copy, Default, State)]
enum Lamp {
    #[default]
    Lit,
}

/// Runs `test` on random frames, which between them must meet just these kinds of refusal.
fn for_random_frames(refusals: &[Refusal], test: impl Fn(&[Frame]) -> Model) {
    // `PROPTEST_CASES` asks for more.
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let met = RefCell::new(BTreeSet::new());
    let outcome = TestRunner::new(config).run(&script::frames(), |frames| {
        let model = test(&frames);
        met.borrow_mut().extend(model.refusals);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert_eq!(Vec::from_iter(met.take()), refusals);
}

macro_rules! agrees_with_the_model {
    ($test:ident, $Loop:ident, $paces:tt) => {
        agrees_with_the_model!($test, $Loop, $paces, extern [1 2 3 4 5 10]);
    };
    ($test:ident, $Loop:ident, [$($pace:ident)?], extern [$($sent:literal)+]) => {
        #[test]
        fn $test() {
            for_random_frames(REFUSALS, |frames| {
                let (mut game, mut model) = ($Loop::new(), Model::new(LAYOUTS, CAPACITY, ALLOCATES));
                for (number, frame) in frames.iter().enumerate() {
                    for kind in &frame.sends {
                        let event = game.resource_mut::<Journal>().next_event();
                        let is_refused = match kind.id {
                            $($sent => game.send(Signal::<$sent>(event)).is_err(),)+
                            _ => unreachable!("{kind:?} is not extern"),
                        };
                        game.resource_mut::<Journal>().refused.extend(is_refused.then_some(event));
                    }
                    game.resource_mut::<Journal>().tape = frame.tape.clone();
                    $((0..HOST_CONTROLS).for_each(|_| game.run(steer::<$pace>));)?
                    game.update(frame.delta);

                    let journal = game.resource_mut::<Journal>();
                    let expected = model.run(frame, std::mem::take(&mut journal.refused));
                    assert_eq!(journal.sightings.len(), expected.len(), "runs in frame {number}");
                    for (seen, expected) in journal.sightings.drain(..).zip(expected) {
                        assert_eq!(seen, expected, "in frame {number}");
                    }
                    $(assert_eq!(
                        numbers(game.events::<Signal<$sent>>()),
                        model.events($sent),
                        "the host's events of kind {} after frame {number}",
                        $sent,
                    );)+
                }
                model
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
    ($(#[$attribute:meta])? $module:ident, [$($capacity:literal,)? $($grow:ident)?]
        refuses $refusals:tt $(
        $index:literal $phase:ident: $reader:ident $(and $produce:ident)?
        $(unless $paused:ident)? $(holding $held:literal)?
        $(at $hz:literal up to $max_steps:literal $(paced by $pace:ident)?)?;
    )+) => {
        mod $module {
            use super::*;

            const REFUSALS: &[Refusal] = &$refusals;
            const CAPACITY: usize =
                if stringify!($($grow)?).is_empty() { [$($capacity,)? 0][0] } else { usize::MAX };
            const ALLOCATES: bool = stringify!($($attribute)?).is_empty();
            const LAYOUTS: &[Layout] = &[$(Layout {
                paused_in: optional!($(Mode::$paused)?),
                fixed: optional!($(Fixed { hz: $hz, max_steps: $max_steps })?),
                has_pace: !stringify!($($($pace)?)?).is_empty(),
                produces: !stringify!($($produce)?).is_empty(),
                holds: optional!($($held)?),
            }),+];

            gameloop! {
                $(#[$attribute])?
                #[dynamic(Twin)]
                struct Game;
                resources { Journal }
                states { Mode, Lamp in Mode::Free | Mode::First }
                events {
                    #[allow(empty_readers, lost_events)] phase Signal<0>[$($capacity,)? $($grow)?],
                    #[allow(lost_events)] extern frame Signal<1>[$($capacity,)? $($grow)?],
                    #[allow(lost_events)] extern frame Signal<2>[$($capacity,)? hold $(, $grow)?],
                    #[allow(lost_events)]
                    extern frame Signal<3>[$($capacity,)? $($grow)?] in Lamp::Any,
                    #[allow(lost_events)] extern stream Signal<4>[$($capacity,)? $($grow)?],
                    #[allow(lost_events)]
                    extern stream Signal<5>[$($capacity,)? hold $(, $grow)?] in Mode::Free | Mode::First,
                    #[allow(lost_events)] stream Signal<6>[$($capacity,)? $($grow)?],
                    #[allow(lost_events)] frame Signal<7>[$($capacity,)? $($grow)?],
                    #[allow(lost_events)] stream Signal<8>[$($capacity,)? $($grow)?],
                    #[allow(empty_readers, lost_events)] phase Signal<9>[$($capacity,)? $($grow)?],
                    #[allow(lost_events)] extern frame Signal<10>[$($capacity,)? $($grow)?],
                }
                $(
                    $(#[hold(Signal<$held>)])?
                    phase $phase $((!Mode::$paused))?
                    $(fixed(hz = $hz, max_steps = $max_steps $(, pace = $pace)?))? {
                        #[hold(Signal<6>)]
                        pass if gate::<2> {
                            #[hold(Signal<3>)] $reader::<$index, 0> if gate::<0>,
                            $reader::<$index, 1> if gate::<1>,
                        }
                        pass { $reader::<$index, 2>, switch_mode, $($(steer::<$pace>,)?)? $($produce)? }
                    }
                )+
            }

            agrees_with_the_model!(the_static_loop_agrees_with_the_model, Game, [$($($($pace)?)?)+]);
            agrees_with_the_model!(the_twin_agrees_with_the_model, Twin, [$($($($pace)?)?)+]);
        }
    };
}

loops!(fixed_phases_apart, [1, grow] refuses []
    0 input: outside;
    1 physics: inside and produce unless First at 100 up to 3 paced by Sim;
    2 logic: outside unless Second holding 6;
    3 network: inside unless Third holding 1 at 40 up to 2;
);

loops!(fixed_phases_first, [2,] refuses [Batch, Backlog, StreamStep, StreamFrame, StreamBacklog]
    0 physics: inside unless First holding 3 at 100 up to 3 paced by Sim;
    1 network: inside and produce at 30 up to 1;
    2 logic: outside unless Second;
    3 render: outside;
);

loops!(#[no_alloc] one_fixed_phase_inline, [3,]
    refuses [Batch, Backlog, StreamStep, StreamFrame, StreamBacklog]
    0 input: outside unless Third holding 4;
    1 physics: inside and produce unless First at 50 up to 2 paced by Sim;
    2 render: outside;
);

loops!(no_pace, [1,] refuses [Batch, Backlog, StreamStep, StreamFrame, StreamBacklog]
    0 physics: inside and produce unless Second at 60 up to 2;
    1 render: outside holding 8;
);

loops!(no_fixed_phase, [4,] refuses [Batch, Backlog, StreamFrame, StreamBacklog]
    0 input: outside unless First;
    1 logic: outside and produce;
);

loops!(no_capacity, [grow] refuses []
    0 input: outside holding 4;
    1 physics: inside and produce unless Second at 100 up to 1 paced by Sim;
);
