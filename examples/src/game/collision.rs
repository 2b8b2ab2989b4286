//! Finds what touches what. What comes of it is for [`combat`](super::combat) to say.

use glam::Vec2;
use helios::prelude::*;
use helios::spawn::{Handle, Pool};
use serde::{Deserialize, Serialize};

use super::body::ARENA;
use super::enemy::{Enemy, MAX_ENEMIES};
use super::projectile::{MAX_PROJECTILES, Projectile};
use super::ship::Ship;

helios::plugin! {
    /// Reports what touches what. Its events can be read after the next commit.
    pub plugin Collisions;
    needs { Pool<Enemy>, Pool<Projectile>, Ship }
    // Each step builds it anew.
    resources { #[save(skip)] Grid }
    events { pass Hit[MAX_PROJECTILES], pass Crowded[MAX_ENEMIES], pass Rammed[1] }
    stage detect fixed { pass { Grid } }
}

/// More than any two radii together, so that whatever touches is in neighbouring cells.
const CELL: f32 = 80.0;
const COLUMNS: usize = (ARENA.x / CELL) as usize;
const ROWS: usize = (ARENA.y / CELL) as usize;

/// A projectile touches an enemy.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hit {
    /// The projectile.
    pub projectile: Handle<Projectile>,
    /// The enemy.
    pub enemy: Handle<Enemy>,
}

/// An enemy touches the unshielded ship.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rammed;

/// An enemy overlaps another.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Crowded {
    /// The enemy.
    pub enemy: Handle<Enemy>,
    /// The way from the other to it.
    pub away: Vec2,
}

/// A uniform grid of the enemies, in which each cell is a linked list.
#[derive(Debug)]
pub struct Grid {
    first: [[Option<usize>; COLUMNS]; ROWS],
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    enemy: Handle<Enemy>,
    position: Vec2,
    radius: f32,
    next: Option<usize>,
}

impl Default for Grid {
    fn default() -> Self {
        Self { first: Default::default(), entries: Vec::with_capacity(MAX_ENEMIES) }
    }
}

impl Grid {
    /// Reports at most one event for each projectile, for each enemy, and for the ship.
    fn update(
        &mut self,
        enemies: &Pool<Enemy>,
        projectiles: &Pool<Projectile>,
        ship: &Ship,
        mut hits: EventWriter<Hit>,
        mut crowding: EventWriter<Crowded>,
        mut rammings: EventWriter<Rammed>,
    ) {
        self.fill(enemies);
        for (projectile, Projectile { body }) in projectiles.iter() {
            if let Some(entry) = self.touching(body.position, Projectile::RADIUS, None) {
                hits.push(Hit { projectile, enemy: entry.enemy });
            }
        }
        for &Entry { enemy, position, radius, .. } in &self.entries {
            if let Some(other) = self.touching(position, radius, Some(enemy)) {
                crowding.push(Crowded { enemy, away: position - other.position });
            }
        }
        if !ship.is_shielded() && self.touching(ship.body.position, Ship::RADIUS, None).is_some() {
            rammings.push(Rammed);
        }
    }

    fn fill(&mut self, enemies: &Pool<Enemy>) {
        self.first = [[None; COLUMNS]; ROWS];
        self.entries.clear();
        for (handle, enemy) in enemies.iter().filter(|(_, enemy)| enemy.is_active()) {
            let (position, radius) = (enemy.body.position, enemy.kind.traits().radius);
            let (column, row) = cell_of(position);
            let next = self.first[row][column].replace(self.entries.len());
            self.entries.push(Entry { enemy: handle, position, radius, next });
        }
    }

    fn touching(&self, position: Vec2, radius: f32, but: Option<Handle<Enemy>>) -> Option<&Entry> {
        let (left, top) = cell_of(position - CELL);
        let (right, bottom) = cell_of(position + CELL);
        for row in &self.first[top..=bottom] {
            for mut link in row[left..=right].iter().copied() {
                while let Some(index) = link {
                    let entry = &self.entries[index];
                    if entry.position.distance(position) < entry.radius + radius
                        && Some(entry.enemy) != but
                    {
                        return Some(entry);
                    }
                    link = entry.next;
                }
            }
        }
        None
    }
}

fn cell_of(position: Vec2) -> (usize, usize) {
    let cell = position / CELL;
    ((cell.x as usize).min(COLUMNS - 1), (cell.y as usize).min(ROWS - 1))
}
