//! What comes of a collision.

use glam::Vec2;
use helios::prelude::*;
use helios::spawn::{Despawn, Handle, Pool, Spawn};
use serde::{Deserialize, Serialize};

use super::collision::{Hit, Rammed};
use super::enemy::{Enemies, Enemy, Kind, MAX_ENEMIES, Traits};
use super::palette::{self, Rgb};
use super::projectile::{Impact, Impacts, MAX_PROJECTILES, Projectile, Projectiles};
use super::score::Score;
use super::screen::Screen;
use super::ship::Ship;

helios::plugin! {
    /// Turns collisions into damage, points and lost lives.
    pub plugin Combat;
    needs { plugin Enemies, plugin Projectiles, Score, Ship, state Screen, event Hit, event Rammed }
    events { immediate Explosion[64, drop] }
    commands {
        Damage[MAX_PROJECTILES + MAX_ENEMIES],
        amend Spawn<Enemy>[MAX_PROJECTILES * SHARDS as usize],
    }
    stage resolve fixed { pass { resolve_hits, resolve_ramming } }
}

/// How many shards a brute bursts into.
pub const SHARDS: u8 = 6;
const SHIP_BLAST_RADIUS: f32 = 80.0;

/// An enemy or the ship has blown up.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Explosion {
    /// Where.
    pub position: Vec2,
    /// The size of what blew up.
    pub radius: f32,
    /// Its colour.
    pub colour: Rgb,
    /// The points that it earned, if any.
    pub points: Option<u32>,
}

/// The command to harm an enemy.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Damage {
    /// Takes one point of health. A kill scores.
    Shot(Handle<Enemy>),
    /// Destroys it outright, for no points and with no shards.
    Blast(Handle<Enemy>),
}

impl Damage {
    /// Does the harm. An enemy that is gone, or is about to be, takes none.
    fn execute(
        self,
        enemies: &mut Pool<Enemy>,
        score: &mut Score,
        mut spawns: CommandWriter<Spawn<Enemy>>,
        mut despawns: CommandWriter<Despawn<Handle<Enemy>>>,
        mut explosions: EventWriter<Explosion>,
    ) {
        let (Self::Shot(handle) | Self::Blast(handle)) = self;
        let Some(enemy) = enemies.get_mut(handle).filter(|enemy| enemy.health > 0) else { return };
        let was_shot = matches!(self, Self::Shot(_));
        enemy.health = if was_shot { enemy.health - 1 } else { 0 };
        if enemy.health > 0 {
            return;
        }

        let Traits { radius, colour, bounty, .. } = enemy.kind.traits();
        let position = enemy.body.position;
        let points = was_shot.then(|| score.award(bounty));
        despawns.push(Despawn(handle));
        explosions.push(Explosion { position, radius, colour, points });
        if was_shot && enemy.kind == Kind::Brute {
            spawns.extend((0..SHARDS).map(|shard| {
                let turn = f32::from(shard) / f32::from(SHARDS);
                Spawn(Enemy { presence: 1.0, ..Enemy::new(Kind::Shard, position, turn) })
            }));
        }
    }
}

/// Trades each projectile that hit for damage to its enemy.
fn resolve_hits(
    hits: EventReader<Hit>,
    projectiles: &Pool<Projectile>,
    mut damage: CommandWriter<Damage>,
    mut impacts: Impacts,
) {
    for hit in hits {
        let Some(projectile) = projectiles.get(hit.projectile) else { continue };
        damage.push(Damage::Shot(hit.enemy));
        impacts
            .push(hit.projectile, Impact { projectile: projectile.body, enemy: Some(hit.enemy) });
    }
}

/// Costs a rammed ship a life. The blast clears the arena, unless the game is over.
fn resolve_ramming(
    rammings: EventReader<Rammed>,
    (ship, score, enemies): (&mut Ship, &mut Score, &Pool<Enemy>),
    mut damage: CommandWriter<Damage>,
    mut explosions: EventWriter<Explosion>,
    mut screen: NextState<Screen>,
) {
    if rammings.is_empty() {
        return;
    }
    ship.lose_life();
    score.break_streak();
    explosions.push(Explosion {
        position: ship.body.position,
        radius: SHIP_BLAST_RADIUS,
        colour: palette::CYAN,
        points: None,
    });
    if ship.lives == 0 {
        screen.set(Screen::GameOver);
    } else {
        damage.extend(enemies.iter().map(|(handle, _)| Damage::Blast(handle)));
    }
}
