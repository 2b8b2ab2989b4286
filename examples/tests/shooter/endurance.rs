use helios::spawn::Pool;
use helios_examples::Shooter;
use helios_examples::game::effects::Effects;
use helios_examples::game::enemy::Enemy;
use helios_examples::game::input::Key;
use helios_examples::game::particles::Particles;
use helios_examples::game::projectile::Projectile;
use helios_examples::game::score::Score;
use helios_examples::game::screen::Screen;
use helios_examples::game::ship::Ship;
use helios_examples::game::waves::Director;
use helios_examples::host::bot::Bot;
use helios_examples::host::headless::{self, FRAME};
use helios_tests::allocations;

use crate::player::{press, wait};

fn assert_every_slot_is_used_or_free<T>(pool: &Pool<T>) {
    assert_eq!(pool.len() + pool.free_slots(), pool.capacity());
}

#[test]
fn a_hundred_thousand_frames_allocate_nothing_and_leak_no_slot() {
    let (mut game, mut bot) = (Shooter::new(7), Bot::new(7));
    let mut highest_wave = 0;
    let allocations = allocations::count(|| {
        for _ in 0..100_000 {
            let input = bot.play(&mut game);
            game.update(FRAME, &input);
            highest_wave = highest_wave.max(game.resource::<Director>().wave);
            let enemies = game.resource::<Pool<Enemy>>();
            assert!(enemies.values().iter().all(|enemy| enemy.health > 0), "a corpse holds a slot");
            assert_every_slot_is_used_or_free(enemies);
        }
    });
    assert_eq!(allocations, 0);
    let score = game.resource::<Score>();
    assert!(score.games > 2 && score.kills > 3000 && highest_wave > 5, "{score:?}, {highest_wave}");

    // Left alone, all that is short-lived must go by itself, with no help from a new game.
    if game.state::<Screen>() != Screen::Running {
        press(&mut game, [Key::Enter]);
    }
    game.resource_mut::<Ship>().immortal = true;
    wait(&mut game, 1500);
    let (projectiles, particles): (&Pool<Projectile>, _) =
        (game.resource(), game.resource::<Particles>().pool());
    assert_eq!(projectiles.free_slots(), projectiles.capacity());
    assert_eq!(particles.free_slots(), particles.capacity());
    assert_eq!(game.resource::<Effects>().iter().count(), 0);
}

#[test]
fn the_simulation_is_the_same_at_any_frame_rate() {
    let play = |frames_per_step: u32, steps_per_frame: u32| {
        let mut game = Shooter::new(3);
        game.set_state(Screen::Running);
        for _ in 0..900 * frames_per_step / steps_per_frame {
            game.update(FRAME * steps_per_frame / frames_per_step, &crate::player::FIRE_RIGHT);
        }
        format!("{:?} {:?}", game.resource::<Score>(), game.resource::<Pool<Enemy>>())
    };
    assert_eq!(play(1, 1), play(2, 1));
    assert_eq!(play(1, 1), play(1, 6));
}

#[test]
fn the_bot_leaves_the_title_screen_and_scores() {
    let mut game = Shooter::new(0);
    assert_eq!(headless::play(&mut game, 0, Some(400)), 400);
    assert!(game.resource::<Score>().points > 0);
}
