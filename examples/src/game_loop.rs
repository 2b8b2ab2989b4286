//! The whole game, in the order that it happens.

use helios::prelude::*;
use helios::spawn::{Despawn, Handle, PlanConfirmed, Pool, ScheduledPlan, Spawn, SpawnManager};

use crate::game::body::STEP_RATE;
use crate::game::cheat::Cheat;
use crate::game::collision::{Crowded, Grid, Hit, Rammed};
use crate::game::combat::{self, Damage, Explosion, Impact, SHARDS};
use crate::game::console::{Console, Prompt};
use crate::game::effects::{Effects, Expire};
use crate::game::enemy::{self, Enemy, MAX_ENEMIES};
use crate::game::input::{Input, Key, MAX_KEYS};
use crate::game::particles::Particles;
use crate::game::projectile::{self, MAX_PROJECTILES, Projectile};
use crate::game::score::Score;
use crate::game::screen::{self, MenuKey, Screen};
use crate::game::ship::Ship;
use crate::game::sprites::Sprites;
use crate::game::summary::Summary;
use crate::game::tempo::{self, Simulation};
use crate::game::waves::{self, Director, RULES, Spawner, WaveStarted};

gameloop! {
    /// The twin-stick shooter. One seed and the same input always give the same game.
    pub struct Shooter;
    fn new(seed: u64);
    fn update(input: &Input);

    resources {
        Console, Director, Effects, Score, Ship, Sprites, Option<Summary>,
        Particles = Particles::new(seed),
        Pool<Enemy> = Pool::new(MAX_ENEMIES),
        Pool<Projectile> = Pool::new(MAX_PROJECTILES),
    }
    states { Screen = Screen::Title, Prompt = Prompt::Closed }
    events {
        extern frame Key[MAX_KEYS],
        pass MenuKey[MAX_KEYS],
        pass Hit[MAX_PROJECTILES],
        pass Crowded[MAX_ENEMIES],
        pass Rammed[1],
        frame PlanConfirmed<Enemy>[RULES, hold],
        // The ship fires projectiles one by one: no rule plans them, so nothing is confirmed.
        #[allow(lost_events)] frame PlanConfirmed<Projectile>[1],
        immediate Impact[64, drop] => [enemy::flash, Particles::spark],
        immediate Explosion[64, drop] => [Particles::burst, Effects::explode],
        immediate WaveStarted[1] => [Effects::announce],
    }
    commands {
        Cheat[MAX_KEYS],
        Damage[MAX_PROJECTILES + MAX_ENEMIES],
        Expire[Effects::CAPACITY] => Effects::remove,
        ScheduledPlan<Enemy>[RULES] => SpawnManager::<Enemy>::plan,
        Spawn<Enemy>[MAX_PROJECTILES * SHARDS as usize] => SpawnManager::<Enemy>::spawn,
        Despawn<Handle<Enemy>>[MAX_ENEMIES] => SpawnManager::<Enemy>::despawn,
        Spawn<Projectile>[8] => SpawnManager::<Projectile>::spawn,
        Despawn<Handle<Projectile>>[2 * MAX_PROJECTILES] => SpawnManager::<Projectile>::despawn,
    }
    managers {
        SpawnManager<Enemy> = SpawnManager::new(4 * MAX_ENEMIES),
        SpawnManager<Projectile> = SpawnManager::new(2 * MAX_PROJECTILES),
    }

    enter(Screen::Running | Screen::Paused) { screen::clear_arena, screen::start_game, tempo::reset }
    enter(Screen::Title) { screen::clear_arena, tempo::reset }
    shutdown { Summary::record }

    pre {
        pass { Console::read_keys }
        commit(Structural)
        pass { screen::navigate }
        commit(ApplyStates)
    }

    main(Screen::Running, Prompt::Closed) fixed(hz = STEP_RATE, pace = Simulation) {
        pass { Ship::steer, #[reset(Screen::Running | Screen::Paused)] Ship::fire }
        commit(Structural)
        pass { Spawner = waves::spawner(seed), Director::update }
        commit(Structural)
        pass { enemy::warp_in, enemy::steer, enemy::advance, projectile::advance, Ship::advance }
        pass { enemy::bounce, projectile::hit_walls, Ship::stay_inside, Grid }
        commit
        pass { combat::resolve_hits, combat::resolve_ramming, enemy::jostle }
    }

    post {
        pass(!Screen::Paused, Prompt::Closed) if !tempo::is_frozen {
            Particles::update, Effects::update
        }
        pass(Screen::Running, Prompt::Closed) if !tempo::is_frozen { Particles::trail_ship }
        pass { Sprites::compose }
    }
}
