//! A save and a load, against the same values serialised by hand; and the cost of recording.

mod common;

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Write};

use criterion::Criterion;
use helios::hecs::World;
use helios::prelude::*;
use helios::replay::Recorder;
use helios_examples::Shooter;
use helios_examples::game::score::Score;
use helios_examples::host::bot::Bot;
use helios_examples::host::headless::{self, FRAME};
use serde::{Deserialize, Serialize};

const WAITING: u32 = 32;
const SHOOTER_FRAMES: u64 = 3600;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Body {
    position: [f32; 2],
    velocity: [f32; 2],
    health: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hit(u32);
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Bonus(u32);

gameloop! {
    #[save]
    struct Game;
    resources { Vec<Body>, u64 }
    events { extern frame Hit[WAITING as usize] }
    commands { extern Bonus[WAITING as usize] => |bonus: Bonus, score: &mut u64| *score += u64::from(bonus.0) }
    main {}
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct HandWritten {
    bodies: Vec<Body>,
    score: u64,
    hits: Vec<Hit>,
    bonuses: Vec<Bonus>,
}

fn mid_game(bodies: u16) -> (HandWritten, Game) {
    let body =
        |n: u16| Body { position: [n.into(), 0.5], velocity: [1.5, n.into()], health: n.into() };
    let by_hand = HandWritten {
        bodies: (0..bodies).map(body).collect(),
        score: 0,
        hits: (0..WAITING).map(Hit).collect(),
        bonuses: (0..WAITING).map(Bonus).collect(),
    };
    let mut game = Game::new();
    game.resource_mut::<Vec<Body>>().clone_from(&by_hand.bodies);
    by_hand.hits.iter().cloned().try_for_each(|hit| game.send(hit)).unwrap();
    by_hand.bonuses.iter().cloned().try_for_each(|bonus| game.submit(bonus)).unwrap();
    (by_hand, game)
}

fn save_and_load(criterion: &mut Criterion, bodies: u16, round: usize) {
    let (by_hand, game) = mid_game(bodies);
    let mut measure = |verb: &str, name: &str, work: &mut dyn FnMut()| {
        work();
        criterion
            .bench_function(&format!("{verb}-{bodies}/{name}/{round}"), |it| it.iter(&mut *work));
    };
    let (mut theirs, mut ours) = (Vec::new(), Vec::new());
    measure("save", "hand-written", &mut || {
        theirs.clear();
        rmp_serde::encode::write_named(&mut theirs, black_box(&by_hand)).unwrap();
    });
    let mut proved = Vec::new();
    measure("save", "hand-written-and-decoded", &mut || {
        proved.clear();
        rmp_serde::encode::write_named(&mut proved, black_box(&by_hand)).unwrap();
        black_box(rmp_serde::from_slice::<HandWritten>(&proved).unwrap());
    });
    measure("save", "static", &mut || {
        ours.clear();
        black_box(&game).save(&mut ours).unwrap();
    });
    let (mut loaded_by_hand, mut loaded) = (HandWritten::default(), Game::new());
    measure("load", "hand-written", &mut || {
        loaded_by_hand = rmp_serde::from_slice(black_box(&theirs)).unwrap();
    });
    measure("load", "static", &mut || assert!(loaded.load(black_box(&*ours)).unwrap().is_exact()));
    assert_eq!(loaded_by_hand, by_hand);
    assert_eq!((loaded.resource(), loaded.events()), (&by_hand.bodies, &*by_hand.hits));
}

fn fly(bodies: &mut Vec<Body>) {
    for Body { position, velocity, .. } in bodies {
        *position = [position[0] + velocity[0], position[1] + velocity[1]];
    }
}

gameloop! {
    #[save]
    struct Flight;
    resources { Vec<Body>, Vec<u8> }
    main { pass { fly } }
}

gameloop! {
    #[save]
    struct Crowd;
    use helios::hecs::Hecs;
    parts(World) { Body }
}

/// A recorded frame beside a plain one, and the same data in a world beside a `Vec`.
fn large_games(criterion: &mut Criterion, round: usize) {
    let mut measure = |name: &str, work: &mut dyn FnMut()| {
        criterion.bench_function(&format!("{name}/{round}"), |it| it.iter(&mut *work));
    };
    let flight = |bodies: &[Body], bytes: usize| {
        let mut game = Flight::new();
        (*game.resource_mut(), *game.resource_mut()) = (bodies.to_vec(), vec![7_u8; bytes]);
        game
    };
    let bodies = mid_game(1_000).0.bodies;
    let mut plain = flight(&bodies, 0);
    measure("frame-1000/unrecorded", &mut || black_box(&mut plain).update(FRAME));
    for (name, bytes) in [("frame-1000/every-frame", 0), ("frame-4-mib/every-frame", 4 << 20)] {
        let mut game = Recorder::new(flight(&bodies, bytes), io::sink()).unwrap();
        measure(name, &mut || game.run_frame(FRAME, ()).unwrap());
    }

    let bodies: Vec<_> = bodies.into_iter().cycle().take(100_000).collect();
    let (mut columns, mut crowd, mut file) = (flight(&bodies, 0), Crowd::new(), Vec::new());
    crowd.resource_mut::<World>().extend(bodies.into_iter().map(|body| (body,)));
    macro_rules! save_and_load {
        ($game:ident, $name:literal) => {
            $game.save(&mut file).unwrap();
            measure(concat!("load-100000/", $name), &mut || {
                assert!($game.load(&*file).unwrap().is_exact())
            });
            measure(concat!("save-100000/", $name), &mut || $game.save(io::sink()).unwrap());
            file.clear();
        };
    }
    save_and_load!(columns, "vec");
    save_and_load!(crowd, "world");
    let mut crowd = Recorder::new(crowd, io::sink()).unwrap();
    measure("save-100000/recorded-frame", &mut || crowd.run_frame(FRAME, ()).unwrap());
}

fn recorded_shooter(writer: impl Write, checksum_every: u32) -> Score {
    let mut game = Recorder::new(Shooter::new(0), writer).unwrap().checksum_every(checksum_every);
    let mut bot = Bot::new(0);
    for _ in 0..SHOOTER_FRAMES {
        let (input, key) = bot.decide(&game);
        key.map(|key| game.send(key)).transpose().unwrap();
        game.run_frame(FRAME, (&input,)).unwrap();
    }
    *game.resource()
}

fn recording(criterion: &mut Criterion, round: usize) {
    let plain = || {
        let mut game = Shooter::new(0);
        headless::play(&mut game, 0, Some(SHOOTER_FRAMES));
        *game.resource::<Score>()
    };
    let (expected, path) = (plain(), concat!(env!("CARGO_TARGET_TMPDIR"), "/shooter.replay"));
    let mut memory = Vec::new();
    let mut measure = |name: &str, play: &mut dyn FnMut() -> Score| {
        let id = format!("record/{name}/{round}");
        criterion.bench_function(&id, |it| it.iter(|| assert_eq!(play(), expected)));
    };
    measure("unrecorded", &mut { plain });
    measure("every-60", &mut || {
        memory.clear();
        recorded_shooter(&mut memory, 60)
    });
    measure("every-60-to-a-file", &mut || recorded_shooter(File::create(path).unwrap(), 60));
    measure("every-frame", &mut || recorded_shooter(io::sink(), 1));
}

fn main() {
    let mut criterion = common::criterion();
    for round in 0..common::ROUNDS {
        for bodies in [100, 1_000, 10_000] {
            save_and_load(&mut criterion, bodies, round);
        }
        large_games(&mut criterion, round);
        recording(&mut criterion, round);
    }
    let mut minute = Vec::new();
    recorded_shooter(&mut minute, 1);
    println!("{SHOOTER_FRAMES} frames of the shooter take {} bytes", minute.len());
    criterion.final_summary();
}
