//! Collision detection on a uniform grid.

use std::iter::successors;

use super::vector::Vector;
use super::world::{Entity, Id, Kind, RADIUS, World};
use crate::work::Sink;

/// At least a diameter, so that whatever touches an entity is in its cell or a neighbouring one.
const CELL: f32 = 8.0 * RADIUS;

/// The player or a projectile touches an enemy.
pub struct Collision {
    pub enemy: Id,
    pub other: Id,
}

/// The enemies of each cell, as linked lists.
pub struct Grid {
    half_width: f32,
    columns: usize,
    first: Vec<Option<Id>>,
    next: Vec<Option<Id>>,
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "meant to saturate")]
fn whole_cells(distance: f32) -> usize {
    (distance / CELL) as usize
}

impl Grid {
    pub fn new(world: &World) -> Self {
        let columns = whole_cells(2.0 * world.half_width) + 1;
        Self {
            half_width: world.half_width,
            columns,
            first: vec![None; columns * columns],
            next: vec![None; world.slots.len()],
        }
    }

    fn cell(&self, position: Vector) -> [usize; 2] {
        [position.x, position.y].map(|at| whole_cells(at + self.half_width).min(self.columns - 1))
    }

    fn near(&self, position: Vector) -> impl Iterator<Item = Id> {
        let around = |at: usize| at.saturating_sub(1)..(at + 2).min(self.columns);
        let [column, row] = self.cell(position);
        around(row)
            .flat_map(move |row| around(column).map(move |column| row * self.columns + column))
            .flat_map(|cell| successors(self.first[cell], |&id| self.next[id]))
    }
}

fn touch(a: &Entity, b: &Entity) -> bool {
    let reach = a.bounds + b.bounds;
    (a.position - b.position).length_squared() < reach * reach
}

/// Reports at most one enemy for the player and for each projectile.
pub fn detect_collisions(world: &World, grid: &mut Grid, collisions: &mut impl Sink<Collision>) {
    grid.first.fill(None);
    for (id, entity) in world.iter() {
        if entity.kind == Kind::Enemy && entity.delay == 0 {
            let [column, row] = grid.cell(entity.position);
            grid.next[id] = grid.first[row * grid.columns + column].replace(id);
        }
    }
    for (other, entity) in world.iter().filter(|(_, entity)| entity.kind != Kind::Enemy) {
        let touches = |&id: &Id| world.slots[id].as_ref().is_some_and(|it| touch(entity, it));
        if let Some(enemy) = grid.near(entity.position).find(touches) {
            collisions.put(Collision { enemy, other });
        }
    }
}
