//! Random moves of the sticks, and the rules that the shooter must keep. A benchmark uses these too.

use helios::explore::Explorer;
use helios::explore::proptest::prelude::*;
use helios::prelude::*;
use helios::spawn::Pool;
use helios_examples::Shooter;
use helios_examples::game::body::ARENA;
use helios_examples::game::enemy::Enemy;
use helios_examples::game::input::Input;
use helios_examples::game::score::Score;
use helios_examples::game::screen::Screen;
use helios_examples::game::ship::Ship;

pub fn inputs() -> impl Strategy<Value = Input> {
    let stick = || (-1.0..=1.0_f32, -1.0..=1.0_f32).prop_map_into();
    let input = |(thrust, aim, fire)| Input { thrust, aim, fire };
    (stick(), stick(), prop::bool::weighted(0.8)).prop_map(input)
}

fn is_in_the_arena(ship: &Ship) -> bool {
    ship.body.position.min_element() >= 0.0 && ship.body.position.cmple(ARENA).all()
}

fn are_alive(enemies: &Pool<Enemy>) -> bool {
    enemies.values().iter().all(|enemy| enemy.health > 0 && enemy.body.position.is_finite())
}

pub fn with_rules(explorer: Explorer<'_, Shooter>) -> Explorer<'_, Shooter> {
    explorer
        .invariant_system("the ship is in the arena", is_in_the_arena)
        .invariant_system("each enemy is alive, and somewhere", are_alive)
        .invariant_system("the best score is the best", |it: &Score| it.best >= it.points)
        .invariant("a game is over when no life is left", |game| {
            let (screen, lives) = (game.state::<Screen>(), game.resource::<Ship>().lives);
            screen == Screen::Title || (screen == Screen::GameOver) == (lives == 0)
        })
}
