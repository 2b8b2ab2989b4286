use helios::explore::Explorer;
use helios::explore::proptest::prelude::*;
use helios::explore::proptest::sample::select;
use helios_examples::Shooter;
use helios_examples::game::console::{Console, Prompt};
use helios_examples::game::input::Key;

use crate::random_play::{inputs, with_rules};

const CHEATS: [&str; 12] = [
    "spawn brute 50",
    "spawn shard 50",
    "spawn seeker 9",
    "wave 99",
    "lives 1",
    "lives 9",
    "god",
    "speed 4",
    "freeze",
    "step 600",
    "nuke",
    "help",
];

/// Random letters would never spell a cheat, so the console gets the next key of one.
fn keys(game: &Shooter) -> impl Strategy<Value = Key> + use<> {
    let console = game.resource::<Console>();
    let next = |rest: &str| rest.chars().next().map_or(Key::Enter, Key::Char);
    let mut keys = vec![Key::Enter, Key::Enter, Key::Escape, Key::Console, Key::Char('r')];
    if game.state::<Prompt>() == Prompt::Open {
        keys = CHEATS.iter().filter_map(|it| it.strip_prefix(console.typed())).map(next).collect();
        if console.typed().is_empty() || keys.is_empty() {
            keys.extend([Key::Console; 24]);
        }
    }
    select(keys)
}

fn explorer() -> Explorer<'static, Shooter> {
    with_rules(Explorer::seeded(Shooter::new).record(inputs()).send_with(keys))
}

#[test]
fn random_play_keeps_the_rules() {
    let summary = explorer().runs(12).run().unwrap();
    assert!(summary.never_entered.is_empty(), "{summary}");
    // Projectiles are fired, and have no spawn rule.
    assert!(summary.never_ran.iter().all(|it| it.ends_with("<Projectile>::plan")), "{summary}");
}

#[test]
#[ignore = "it takes minutes, even with `--release`"]
fn long_random_play_keeps_the_rules() {
    explorer().frames(3600).runs(2000).run().unwrap();
}
