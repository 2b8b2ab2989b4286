//! The program that the editor has open.

use helios::conditions::every;
use helios::prelude::*;

/// The points so far.
#[derive(Default)]
pub struct Score {
    pub points: usize,
}

#[derive(Clone, Copy, Default, State)]
pub enum Mode {
    #[default]
    Running,
    Paused,
}

pub struct Hit;
pub struct Sound;
pub struct Damage;
pub struct Sim;
pub struct Canvas;
pub struct Grid(pub f32);
pub struct Radius(pub f32);

impl Grid {
    fn update(&mut self) {}
    fn rebuild(&mut self) {}
}

const LIMIT: usize = 8;

fn steer(_: &Score) {}
fn collide(mut hits: EventWriter<Hit>, _: EventWriter<Sound>) {
    hits.push(Hit);
}
fn tally(_: EventReader<Hit>) {}
fn hurt(_: Damage) {}
fn play(_: &Sound) {}
fn wrap<A, B>() {}
fn is_armed() -> bool {
    true
}

pub mod physics {
    use helios::prelude::*;

    use super::{Mode, Score};

    /// How hard things fall.
    #[derive(Default)]
    pub struct Gravity {
        pub pull: f32,
    }
    pub struct Contact;

    fn fall(_: &Gravity) {}
    fn detect(_: EventWriter<Contact>) {}
    fn outline(_: &Score) {}

    helios::plugin! {
        pub plugin Physics<const MAX: usize>;
        fn new(strength: f32);
        needs { Score, state Mode }
        resources { Gravity = Gravity { pull: strength } }
        events { stream Contact[MAX] }
        stage step fixed {
            pass(!Mode::Paused) { detect after fall, fall, |gravity: &mut Gravity| gravity.pull += 1.0 }
        }
        stage draw { outline }
        stage debug { pass { || () } }
    }
}

gameloop! {
    pub struct Game;
    fn new(cell: f32);
    fn update(canvas: &mut Canvas);

    #[unplaced(debug)]
    use physics::Physics<64>(cell) as World;
    resources { Score, grid: Grid = Grid(cell), Radius = Radius(grid.0) }
    states { Mode }
    events {
        stream Hit[LIMIT, grow] in Mode::Running,
        immediate Sound[4] => [play],
    }
    commands { extern Damage[4] => hurt }
    enter(Mode::Running) { Grid::rebuild }

    main(Mode::Running) fixed(hz = 60, pace = Sim) {
        pass { aim: steer if is_armed, Grid, collide after steer }
        commit(PassEvents | ApplyStates)
        World::step
        pass if is_armed && !every(Duration::from_secs(1)) { wrap<Hit, Sim> after [aim, Grid] }
    }
    post {
        pass { #[hold(Hit)] tally, |score: &mut Score, _: &Time| score.points += 1, World::draw }
    }
}

gameloop! {
    pub struct Menu;
    resources { Score }
    pre { pass { #[cfg(debug_assertions)] |total: &mut Score| total.points = 0, steer } }
}

pub fn run(game: &mut Game) -> usize {
    game.update(Duration::ZERO, &mut Canvas);
    game.resource::<Score>().points
}
