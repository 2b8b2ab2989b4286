//! Times a save and a restore with `clone_from`, beside copying the same values by hand.

use std::hint::black_box;

use criterion::Criterion;
use helios::prelude::*;
use helios_benches::FRAME;

mod common;

const BODIES: u32 = 256;
const WAITING: u32 = 32;

/// The position and velocity of each body.
#[derive(Debug, PartialEq)]
struct Bodies(Vec<[u32; 4]>);

impl Default for Bodies {
    fn default() -> Self {
        Self((0..BODIES).map(|body| [0, 0, body, 1]).collect())
    }
}

/// Not derived, because a derived `clone_from` allocates.
impl Clone for Bodies {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Score(u32);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Hit(u32);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Bonus(u32);

/// Never waits between frames.
#[derive(Clone, Copy)]
struct Moved(u32);

impl Bonus {
    fn execute(self, score: &mut Score) {
        score.0 += self.0;
    }
}

fn move_bodies(bodies: &mut Bodies, mut moved: EventWriter<Moved>) {
    for [x, y, dx, dy] in &mut bodies.0 {
        (*x, *y) = (*x + *dx, *y + *dy);
    }
    moved.extend((0..WAITING).map(Moved));
}

fn find_hits(moved: EventReader<Moved>, mut hits: EventWriter<Hit>) {
    hits.extend(moved.iter().map(|moved| Hit(moved.0)));
}

fn count_hits(hits: EventReader<Hit>, score: &mut Score) {
    score.0 += hits.iter().map(|hit| hit.0).sum::<u32>();
}

/// A state that can be saved into another without allocating.
trait Snapshot: Clone {
    fn before_the_game() -> Self;

    /// A state with hits and bonuses waiting.
    fn mid_game() -> Self;

    /// The resources, with the waiting values added to the score.
    fn into_contents(self) -> (Bodies, Score);
}

macro_rules! declare_loop {
    ($name:ident, $capacity:literal) => {
        gameloop! {
            #[derive(Clone)]
            struct $name;
            resources { Bodies, Score }
            events { pass Moved[$capacity], frame Hit[$capacity] }
            commands { extern Bonus[$capacity] }
            main { pass { count_hits, move_bodies } commit pass { find_hits } }
        }

        impl Snapshot for $name {
            fn before_the_game() -> Self {
                Self::new()
            }

            fn mid_game() -> Self {
                let mut game = Self::new();
                game.update(FRAME);
                for bonus in 0..WAITING {
                    assert!(game.submit(Bonus(bonus)).is_ok());
                }
                game
            }

            fn into_contents(mut self) -> (Bodies, Score) {
                let bodies = self.resource::<Bodies>().clone();
                self.update(FRAME);
                (bodies, *self.resource::<Score>())
            }
        }
    };
}

declare_loop!(Small, 32);
declare_loop!(Huge, 1_000_000);

#[derive(Default)]
struct HandWritten {
    bodies: Bodies,
    score: Score,
    hits: Vec<Hit>,
    bonuses: Vec<Bonus>,
}

impl Clone for HandWritten {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.bodies.clone_from(&source.bodies);
        self.score = source.score;
        self.hits.clone_from(&source.hits);
        self.bonuses.clone_from(&source.bonuses);
    }
}

impl Snapshot for HandWritten {
    fn before_the_game() -> Self {
        Self::default()
    }

    fn mid_game() -> Self {
        Self {
            bodies: Small::mid_game().resource::<Bodies>().clone(),
            score: Score::default(),
            hits: (0..WAITING).map(Hit).collect(),
            bonuses: (0..WAITING).map(Bonus).collect(),
        }
    }

    fn into_contents(self) -> (Bodies, Score) {
        let points = self.hits.iter().map(|hit| hit.0).chain(self.bonuses.iter().map(|b| b.0));
        (self.bodies, Score(self.score.0 + points.sum::<u32>()))
    }
}

#[inline(never)]
fn copy<S: Snapshot>(from: &S, to: &mut S) {
    to.clone_from(from);
}

fn measure<S: Snapshot>(criterion: &mut Criterion, name: &str, round: usize) {
    let mut game = S::mid_game();
    let mut saved = S::before_the_game();
    copy(&game, &mut saved);
    criterion.bench_function(&format!("snapshot/{name}/{round}"), |bencher| {
        bencher.iter(|| {
            copy(black_box(&game), black_box(&mut saved));
            copy(black_box(&saved), black_box(&mut game));
        });
    });
    let expected = HandWritten::mid_game().into_contents();
    assert_eq!(saved.into_contents(), expected, "{name} copied something else");
}

fn main() {
    let mut criterion = common::criterion();
    for round in 0..common::ROUNDS {
        measure::<HandWritten>(&mut criterion, "hand-written", round);
        measure::<Small>(&mut criterion, "small-capacities", round);
        measure::<Huge>(&mut criterion, "huge-capacities", round);
    }
    criterion.final_summary();
}
