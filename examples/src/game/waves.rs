//! The spawn rules: what comes when, and from where.

use std::f32::consts::TAU;

use glam::Vec2;
use helios::prelude::*;
use helios::spawn::{
    Amount, Condition, Point, Profile, Rule, RuleId, Scheduler, Site, SpawnSystem,
};
use serde::{Deserialize, Serialize};

use super::body::ARENA;
use super::enemy::{Enemies, Enemy, Kind, MAX_ENEMIES};
use super::ship::Ship;

helios::plugin! {
    /// Sends the enemies in, and counts the waves.
    pub plugin Waves;
    fn new(seed: u64);
    needs { plugin Enemies, Ship }
    resources { Director, Spawner = spawner(seed) }
    events { immediate WaveStarted[1] }
    stage spawn fixed { pass { Spawner, Director::update } }
    stage reset { Director::reset, Spawner::reset }
}

const DRIFTERS: RuleId = RuleId(0);
const SEEKER_LINE: RuleId = RuleId(1);
const WEAVER_SWARM: RuleId = RuleId(2);
const SEEKER_RING: RuleId = RuleId(3);
const BRUTES: RuleId = RuleId(4);

/// A wave is beaten once no more than this many enemies are left.
const STRAGGLERS: usize = 3;
const WAVES_PER_EXTRA_LIFE: u32 = 5;
const MARGIN: f32 = 50.0;
const RING_RADIUS: f32 = 300.0;

/// The enemies' spawn system.
pub type Spawner = SpawnSystem<Enemy, Director>;

/// A new wave has begun.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WaveStarted(pub u32);

/// What the spawn rules know of the game.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Director {
    /// The number of the wave, from one; zero before the first.
    pub wave: u32,
    waves_opened: u64,
    ship: Vec2,
}

impl Director {
    /// Follows the ship, and counts a wave whenever the rule that opens one has succeeded.
    fn update(
        &mut self,
        spawner: &Spawner,
        ship: &mut Ship,
        mut started: EventWriter<WaveStarted>,
    ) {
        self.ship = ship.body.position;
        let opened = spawner.status(DRIFTERS).map_or(0, |status| status.successes);
        if opened > self.waves_opened {
            self.waves_opened = opened;
            self.wave += 1;
            started.push(WaveStarted(self.wave));
            if self.wave.is_multiple_of(WAVES_PER_EXTRA_LIFE) {
                ship.lives = (ship.lives + 1).min(Ship::MAX_LIVES);
            }
        }
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn scaled(&self, base: usize, per_wave: usize) -> usize {
        base + per_wave * self.wave as usize
    }

    fn far_corner(&self) -> Vec2 {
        Vec2::select(self.ship.cmplt(ARENA / 2.0), ARENA - MARGIN, Vec2::splat(MARGIN))
    }
}

/// Each wave is one turn of a cycle of four rules. Brutes keep their own time.
fn spawner(seed: u64) -> Spawner {
    let after = |millis| Condition::every(Duration::from_millis(millis));
    let wave = Scheduler::cyclic([
        Rule::new(
            DRIFTERS,
            Condition::all([after(1000), Condition::free_slots(MAX_ENEMIES - STRAGGLERS)]),
            Amount::computed(|_, director: &Director| director.scaled(7, 2)),
            scattered_drifters,
        ),
        Rule::new(
            SEEKER_LINE,
            after(3000),
            Amount::computed(|_, director: &Director| director.scaled(4, 2)),
            seekers_along_far_wall,
        ),
        Rule::new(
            WEAVER_SWARM,
            after(2500),
            Amount::computed(|_, director: &Director| director.scaled(1, 2)),
            weavers_from_far_corner,
        ),
        Rule::new(
            SEEKER_RING,
            after(3000),
            Amount::computed(|_, director: &Director| director.scaled(3, 2)),
            seekers_around_ship,
        ),
    ]);
    let brutes = Scheduler::all([Rule::new(
        BRUTES,
        Condition::all([after(11_000), Condition::custom(|_, it: &Director| it.wave >= 2)]),
        Amount::computed(|_, director: &Director| 1 + director.wave as usize / 4),
        brutes_along_far_side,
    )]);
    SpawnSystem::new(seed, [wave, brutes])
}

fn scattered_drifters(_: &Director) -> Profile<Enemy> {
    Profile::within([MARGIN; 2], (ARENA - MARGIN).to_array(), |site| start(Kind::Drifter, site))
}

fn seekers_along_far_wall(director: &Director) -> Profile<Enemy> {
    let x = director.far_corner().x;
    Profile::along([x, MARGIN], [x, ARENA.y - MARGIN], |site| start(Kind::Seeker, site))
}

fn weavers_from_far_corner(director: &Director) -> Profile<Enemy> {
    Profile::at_emitter(director.far_corner().to_array(), |site| {
        // Each takes longer to warp in than the last, so that they come out in a stream.
        Enemy { presence: -0.15 * site.index as f32, ..start(Kind::Weaver, site) }
    })
}

fn seekers_around_ship(director: &Director) -> Profile<Enemy> {
    fn on_ring(site: &mut Site) -> Point {
        let offset = Vec2::from_angle(TAU * site.index as f32 / site.count as f32) * RING_RADIUS;
        (Vec2::from(site.position.xy()) + offset).to_array().into()
    }
    Profile::custom(director.ship.to_array(), on_ring, |site| start(Kind::Seeker, site))
}

fn brutes_along_far_side(director: &Director) -> Profile<Enemy> {
    let y = director.far_corner().y;
    Profile::along([MARGIN, y], [ARENA.x - MARGIN, y], |site| start(Kind::Brute, site))
}

fn start(kind: Kind, site: &mut Site) -> Enemy {
    let position = Vec2::from(site.position.xy()).clamp(Vec2::splat(MARGIN), ARENA - MARGIN);
    Enemy::new(kind, position, site.random())
}
