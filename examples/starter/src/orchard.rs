//! The rules: apples fall, a basket catches them, and the third miss ends the game.

use helios::conditions::every;
use helios::hecs::{Edits, Entity, Hecs, Query, With, World, despawn_all};
use helios::prelude::*;
use serde::{Deserialize, Serialize};

use crate::screens::{Screen, Screens};

/// The field is a square of this side, and `y` grows downwards.
pub const SIDE: f32 = 600.0;
pub const BASKET_Y: f32 = 560.0;
/// Half of the basket's width.
pub const REACH: f32 = 50.0;
pub const LIVES: usize = 3;

/// From -1 for left to 1 for right.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Steering(pub i8);

#[derive(Default, Serialize, Deserialize)]
pub struct Basket {
    pub x: f32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Score {
    pub grown: usize,
    pub caught: usize,
    pub missed: usize,
}

/// Chance is a resource, so that saves and recordings repeat it.
#[derive(Default, Serialize, Deserialize)]
pub struct Dice(u64);

impl Dice {
    /// A number from 0 to 1.
    fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        f32::from((self.0 >> 48) as u16) / f32::from(u16::MAX)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Position {
    pub x: f32,
    pub y: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Apple {
    speed: f32,
}

#[derive(Serialize, Deserialize)]
pub enum Landing {
    Caught,
    Missed,
}

fn new_game(time: &Time, basket: &mut Basket, score: &mut Score, dice: &mut Dice) {
    (*basket, *score, *dice) = (Basket { x: SIDE / 2.0 }, Score::default(), Dice(time.frame()));
}

fn steer(time: &Time, steering: &Steering, basket: &mut Basket) {
    let distance = f32::from(steering.0) * 500.0 * time.delta_secs();
    basket.x = (basket.x + distance).clamp(REACH, SIDE - REACH);
}

fn grow(dice: &mut Dice, score: &mut Score, mut edits: Edits) {
    let position = Position { x: REACH + dice.roll() * (SIDE - 2.0 * REACH), y: 0.0 };
    edits.spawn((position, Apple { speed: 150.0 + dice.roll() * 100.0 }));
    score.grown += 1;
}

fn fall(time: &Time, mut apples: Query<(&mut Position, &Apple)>) {
    for (position, apple) in &mut apples {
        position.y += apple.speed * time.delta_secs();
    }
}

fn land(
    basket: &Basket,
    mut apples: Query<With<(Entity, &Position), &Apple>>,
    mut landings: EventWriter<Landing>,
    mut edits: Edits,
) {
    for (apple, position) in apples.iter().filter(|(_, position)| position.y >= BASKET_Y) {
        let is_caught = (position.x - basket.x).abs() <= REACH;
        landings.push(if is_caught { Landing::Caught } else { Landing::Missed });
        edits.despawn(apple);
    }
}

fn count(landings: EventReader<Landing>, score: &mut Score, mut screen: NextState<Screen>) {
    for landing in landings {
        match landing {
            Landing::Caught => score.caught += 1,
            Landing::Missed => score.missed += 1,
        }
    }
    if score.missed >= LIVES {
        screen.set(Screen::Title);
    }
}

helios::plugin! {
    // `every` keeps its timer in a `Local`, which is saved only if the plugin says so.
    #[save]
    pub plugin Orchard;
    needs { plugin Hecs, plugin Screens, Steering }
    resources { Basket, Score, Dice }
    // Every component is listed here, so that queries are checked and entities are saved.
    parts(World) { Position, Apple }
    events { pass Landing }
    enter(Screen::Playing) { new_game }
    exit(Screen::Playing) { despawn_all::<Apple> }
    #[reset(Screen::Playing)]
    stage step fixed {
        pass { steer, grow if every(Duration::from_millis(900)), fall, land }
        // Take this line out, and the compiler says that `count` can never see a `Landing`.
        commit
        pass { count }
    }
}
