//! A small game as it was written for Bevy. Nothing here knows of helios.

use bevy_ecs::prelude::*;

#[derive(Component)]
pub struct Basket;

#[derive(Component)]
pub struct Apple;

#[derive(Component)]
pub struct Pos {
    x: i32,
    y: i32,
}

#[derive(Resource, Default, Debug, PartialEq)]
pub struct Score {
    pub caught: u32,
    pub missed: u32,
    /// Counted through change detection.
    pub grown: usize,
}

pub fn set_up(mut commands: Commands) {
    commands.init_resource::<Score>();
    commands.spawn((Basket, Pos { x: 0, y: 0 }));
}

pub fn grow(mut commands: Commands, mut steps: Local<i32>) {
    *steps += 1;
    if *steps % 10 == 0 {
        commands.spawn((Apple, Pos { x: *steps * *steps / 10 % 37, y: 15 }));
    }
}

pub fn count(new: Query<(), Added<Apple>>, mut score: ResMut<Score>) {
    score.grown += new.iter().count();
}

pub fn fall(mut apples: Query<&mut Pos, With<Apple>>) {
    for mut pos in &mut apples {
        pos.y -= 1;
    }
}

pub fn chase(mut basket: Single<&mut Pos, With<Basket>>, apples: Query<&Pos, Without<Basket>>) {
    if let Some(lowest) = apples.iter().min_by_key(|apple| apple.y) {
        basket.x += (lowest.x - basket.x).signum();
    }
}

pub fn land(
    mut commands: Commands,
    basket: Single<&Pos, With<Basket>>,
    apples: Query<(Entity, &Pos), With<Apple>>,
    mut score: ResMut<Score>,
) {
    for (apple, pos) in apples.iter().filter(|(_, pos)| pos.y == 0) {
        *if pos.x == basket.x { &mut score.caught } else { &mut score.missed } += 1;
        commands.entity(apple).despawn();
    }
}

pub fn report(score: Res<Score>) {
    println!(
        "{} apples grew, {} were caught and {} missed",
        score.grown, score.caught, score.missed
    );
}
