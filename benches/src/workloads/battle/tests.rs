//! What the battle's commit points promise.

use super::loops::Static;
use super::vector::Vector;
use super::world::{Entity, Id, Kind, Scene, World};
use crate::{FRAME, Mode};

/// So few that the bot fires one projectile a frame.
const ENTITIES: u16 = 100;

fn projectiles(game: &Static) -> Vec<(Id, Entity)> {
    let all = game.resource::<World>().iter();
    all.filter(|(_, it)| it.kind == Kind::Projectile).map(|(id, it)| (id, it.clone())).collect()
}

fn is_in_scene(game: &Static, id: Id) -> bool {
    game.resource::<Scene>().0.iter().any(|&(node, _)| node == id)
}

fn first_shot() -> (Static, Id, Entity) {
    let mut game = Static::new(Mode::Running, ENTITIES);
    game.update(FRAME);
    let (id, shot) = projectiles(&game).pop().expect("the bot fires in the first frame");
    (game, id, shot)
}

#[test]
fn a_projectile_fired_in_pre_moves_in_that_frame() {
    let (game, id, shot) = first_shot();

    // It left the player, who starts at the origin.
    assert_ne!(shot.velocity, Vector::default());
    assert_eq!(shot.position, shot.velocity);
    assert!(is_in_scene(&game, id));
}

#[test]
fn a_projectile_that_hits_is_gone_before_post() {
    let (mut game, id, shot) = first_shot();
    // Far from the player, just behind an enemy that can collide already.
    let target = Vector::new(10.0, 10.0);
    let world = game.resource_mut::<World>();
    world.slots[id].as_mut().expect("the shot is alive").position = target - shot.velocity;
    let (enemy_id, enemy) = world.iter_mut().find(|(_, it)| it.kind == Kind::Enemy).unwrap();
    (enemy.position, enemy.delay) = (target, 0);
    let health = enemy.health;

    game.update(FRAME);

    let enemy = game.resource::<World>().slots[enemy_id].as_ref().expect("one hit does not kill");
    assert_eq!(enemy.health, health - 1);
    assert!(!is_in_scene(&game, id), "`post` saw the projectile");
    assert!(is_in_scene(&game, enemy_id));
}
