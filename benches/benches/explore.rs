//! The explorer on the shooter, against the plain loop playing the very same games.

#[path = "../../examples/tests/shooter/random_play.rs"]
mod random_play;

use std::hint::black_box;
use std::sync::Mutex;
use std::time::Instant;

use helios::explore::proptest::prelude::*;
use helios::explore::{Explorer, Kind};
use helios::prelude::*;
use helios_examples::Shooter;
use helios_examples::game::input::{Input, Key, MAX_KEYS};
use random_play::{inputs, with_rules};

const RUNS: usize = 300;
const FRAMES: usize = 600;
const ROUNDS: usize = 7;

/// What the host gives one frame.
#[derive(Clone, Default)]
struct Given(Vec<Key>, Input, Duration);

fn note(keys: EventReader<Key>, input: &Input, time: &Time, given: &mut Given) {
    *given = Given(keys.to_vec(), *input, time.delta());
}

gameloop! {
    #[save]
    struct Notebook;
    fn update(#[record] input: &Input);
    resources { #[save(skip)] Given }
    events { extern frame Key[MAX_KEYS] }
    main { pass { note } }
}

/// The seed and the strategies decide the input, so both loops get the same.
macro_rules! explorer {
    ($new:expr) => {
        Explorer::new($new)
            .record(inputs())
            .send(prop_oneof![9 => Just(Key::Enter), 1 => Just(Key::Escape)])
            .frames(FRAMES)
            .runs(RUNS)
            .threads(1)
    };
}

fn the_explorers_input() -> Vec<Given> {
    let all = Mutex::new(Vec::new());
    let copy = |given: &Given| {
        all.lock().unwrap().push(given.clone());
        true
    };
    explorer!(Notebook::new).invariant_system("is copied", copy).run().unwrap();
    all.into_inner().unwrap()
}

fn play_plainly(input: &[Given]) {
    for run in input.chunks(FRAMES) {
        let mut game = Shooter::new(0);
        for Given(keys, input, delta) in run {
            for &key in keys {
                game.send(key).unwrap();
            }
            game.update(*delta, input);
        }
        black_box(&game);
    }
}

fn main() {
    let input = the_explorers_input();
    assert_eq!(input.len(), RUNS * FRAMES);
    let shooter = || with_rules(explorer!(|| Shooter::new(0)));
    let lightly = || shooter().without(Kind::Nondeterminism).without(Kind::Unsaved);
    let ways: [&dyn Fn(); 4] = [
        &|| play_plainly(&input),
        &|| _ = lightly().run().unwrap(),
        &|| _ = shooter().run().unwrap(),
        &|| _ = shooter().threads(2).run().unwrap(),
    ];
    let mut best = [Duration::MAX; 4];
    for _ in 0..ROUNDS {
        for (way, best) in ways.iter().zip(&mut best) {
            let start = Instant::now();
            way();
            *best = start.elapsed().min(*best);
        }
    }
    let [plain, light, whole, on_two] = best;
    println!("A plain frame: {:.1?}", plain / u32::try_from(input.len()).unwrap());
    println!("With panics and invariants checked: {:.2}", plain.div_duration_f64(light));
    println!("With every check: {:.2}", plain.div_duration_f64(whole));
    println!("Two cores, against one: {:.2}", whole.div_duration_f64(on_two));
}
