//! The whole game, in the order that it happens. Each plugin is declared beside its own code.

use helios::prelude::*;

use crate::game::body::STEP_RATE;
use crate::game::console::Prompt;
use crate::game::input::{Input, Key, MAX_KEYS};
use crate::game::screen::Screen;
use crate::game::tempo::Simulation;
use crate::game::{
    cheat, collision, combat, console, effects, enemy, particles, projectile, score, screen, ship,
    sprites, summary, tempo, waves,
};
use crate::host::session::Bookmark;

gameloop! {
    /// The twin-stick shooter. One seed and the same input always give the same game.
    #[save]
    pub struct Shooter;
    fn new(seed: u64);
    fn update(#[record] input: &Input);
    resources { Bookmark = Bookmark::new(seed) }
    events { extern frame Key[MAX_KEYS] }

    // The controls.
    use console::CommandLine;
    use cheat::Cheats;
    use screen::Menus;
    use tempo::Tempo;

    // The simulation.
    use ship::Player;
    use enemy::Enemies;
    use projectile::Projectiles;
    use waves::Waves(seed);
    use collision::Collisions;
    use combat::Combat;
    use score::Scoring;

    // What is shown.
    use particles::Sparks(seed);
    use effects::Overlays;
    use sprites::Picture;
    #[save(skip)]
    use summary::Report;

    enter(Screen::Title) { Enemies::clear, Projectiles::clear, Overlays::clear, Tempo::reset }
    enter(Screen::Running | Screen::Paused) {
        Enemies::clear, Projectiles::clear, Overlays::clear, Tempo::reset,
        Player::reset, Waves::reset, Scoring::reset,
    }

    pre {
        CommandLine::read_keys
        commit(Structural)
        Menus::navigate
    }

    main(Screen::Running, Prompt::Closed) fixed(step = Duration::from_secs(1) / STEP_RATE, pace = Simulation) {
        Player::control
        commit(Structural)
        Waves::spawn
        commit(Structural)
        Enemies::advance
        Projectiles::advance
        Player::advance
        Collisions::detect
        commit
        Combat::resolve
        Enemies::jostle
    }

    post {
        Sparks::animate(!Screen::Paused, Prompt::Closed) if !tempo::is_frozen
        Overlays::animate(!Screen::Paused, Prompt::Closed) if !tempo::is_frozen
        Picture::compose
    }
}
