use glam::Vec2;
use helios::spawn::Pool;
use helios_examples::Shooter;
use helios_examples::game::combat::SHARDS;
use helios_examples::game::enemy::{Enemy, Kind};
use helios_examples::game::input::Input;
use helios_examples::game::palette;
use helios_examples::game::particles::Particles;
use helios_examples::game::projectile::Projectile;
use helios_examples::game::score::Score;
use helios_examples::game::ship::Ship;
use helios_examples::game::sprites::{Shape, Sprite, Sprites};
use helios_examples::host::headless::FRAME;

use crate::player::{FIRE_RIGHT, enemies, place, ship, started, wait};

/// What `post` saw in the last frame.
fn sprite(game: &Shooter, shape: Shape) -> Option<Sprite> {
    game.resource::<Sprites>().all().iter().copied().find(|sprite| sprite.shape == shape)
}

#[test]
fn a_projectile_moves_in_the_frame_that_it_is_fired() {
    let mut game = started();
    let muzzle = ship(&game).body.position + Vec2::X * Ship::RADIUS;
    game.update(FRAME, &FIRE_RIGHT);
    let [Projectile { body }] = game.resource::<Pool<Projectile>>().values() else {
        panic!("expected one projectile")
    };
    assert!(body.velocity.x > 0.0);
    assert_eq!(body.position, muzzle + body.velocity * FRAME.as_secs_f32());
}

#[test]
fn a_projectile_that_hits_is_gone_before_post_and_so_is_its_victim() {
    let mut game = started();
    place(&mut game, Kind::Seeker, 60.0);
    let seen = |game: &Shooter| {
        [Shape::Projectile, Shape::Enemy(Kind::Seeker)].map(|shape| sprite(game, shape).is_some())
    };
    game.update(FRAME, &FIRE_RIGHT);
    assert_eq!((seen(&game), game.resource::<Score>().points), ([true, true], 0));
    wait(&mut game, 1);
    assert_eq!((seen(&game), game.resource::<Score>().points), ([false, false], 50));
}

#[test]
fn an_enemy_that_survives_flashes_and_throws_sparks_in_the_frame_of_the_hit() {
    let mut game = started();
    place(&mut game, Kind::Brute, 60.0);
    let colour = |game: &Shooter| sprite(game, Shape::Enemy(Kind::Brute)).unwrap().colour;
    game.update(FRAME, &FIRE_RIGHT);
    assert_eq!(colour(&game), palette::WHITE);
    assert!(!game.resource::<Particles>().pool().is_empty());
    wait(&mut game, 10);
    assert_eq!(colour(&game), palette::ORANGE);
}

#[test]
fn a_brute_killed_by_two_projectiles_at_once_scores_and_bursts_once() {
    let mut game = started();
    let brute = place(&mut game, Kind::Brute, 300.0);
    let brute = game.resource_mut::<Pool<Enemy>>().get_mut(brute).unwrap();
    brute.health = 1;
    let shot = Projectile::new(brute.body.position, Vec2::X);
    for _ in 0..2 {
        game.resource_mut::<Pool<Projectile>>().insert(shot).unwrap();
    }
    wait(&mut game, 1);
    assert_eq!(game.resource::<Score>().kills, 1);
    let kinds = enemies(&game).values().iter().map(|enemy| enemy.kind);
    assert!(kinds.eq([Kind::Shard; SHARDS as usize]));
}

#[test]
fn ramming_costs_one_life_clears_the_arena_and_raises_the_shield() {
    let mut game = started();
    for distance in [0.0, 5.0, 400.0] {
        place(&mut game, Kind::Brute, distance);
    }
    wait(&mut game, 1);
    assert_eq!((ship(&game).lives, enemies(&game).len()), (2, 0));
    assert_eq!(game.resource::<Score>().points, 0);

    place(&mut game, Kind::Seeker, 0.0);
    wait(&mut game, 30);
    assert_eq!(ship(&game).lives, 2);
}

#[test]
fn an_enemy_is_harmless_until_it_has_warped_in() {
    let mut game = started();
    let enemy = Enemy::new(Kind::Brute, ship(&game).body.position, 0.0);
    game.resource_mut::<Pool<Enemy>>().insert(enemy).unwrap();
    wait(&mut game, 50);
    assert_eq!(ship(&game).lives, 3);
    wait(&mut game, 10);
    assert_eq!(ship(&game).lives, 2);
}

#[test]
fn overlapping_enemies_are_eased_apart() {
    let mut game = started();
    let pair = [300.0, 301.0].map(|distance| place(&mut game, Kind::Drifter, distance));
    wait(&mut game, 30);
    let [left, right] = pair.map(|handle| enemies(&game).get(handle).unwrap().body.position);
    assert!(left.distance(right) >= 2.0 * Kind::Drifter.traits().radius);
}

#[test]
fn frames_between_two_steps_are_drawn_between_them() {
    let mut game = started();
    game.update(FRAME, &FIRE_RIGHT);
    let drawn = |game: &Shooter| sprite(game, Shape::Projectile).unwrap().position;
    let from = drawn(&game);
    game.update(FRAME / 2, &Input::default());
    let to = game.resource::<Pool<Projectile>>().values()[0].body.position;
    assert!(from.distance(to) > 10.0);
    assert!(drawn(&game).distance(from.midpoint(to)) < 0.01);
}
