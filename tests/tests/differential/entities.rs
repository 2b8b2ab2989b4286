//! Components, whose values show the order in which systems have changed them.

use helios::hecs::{Edits, Entity, World};
use serde::{Deserialize, Serialize};

use crate::feature::Feature;
use crate::probe::Probe;

#[derive(Serialize, Deserialize)]
pub struct Mark<const ID: usize>(u32);

/// Divides the entities into two sets, which queries can take apart.
#[derive(Serialize, Deserialize)]
pub struct Tagged;

/// Edits only remove entities once a query sees this many, which keeps the traces short.
const CROWD: usize = 6;

impl<const ID: usize> Probe<ID> {
    /// Notes each row, and returns the entities.
    pub fn read_rows<'a, const MARK: usize>(
        &mut self,
        rows: impl Iterator<Item = (Entity, &'a Mark<MARK>)>,
        reached: Feature,
    ) -> Vec<Entity> {
        let note = |(entity, mark): (Entity, &Mark<MARK>)| {
            self.note(format!("  {entity:?} has {}", mark.0), &[reached]);
            entity
        };
        rows.map(note).collect()
    }

    pub fn change_rows<'a, const MARK: usize>(
        &mut self,
        rows: impl Iterator<Item = (Entity, &'a mut Mark<MARK>)>,
        reached: Feature,
    ) -> Vec<Entity> {
        let salt = self.rng.u32(..);
        let changed = rows.map(|(entity, mark)| {
            mark.0 = mark.0.rotate_left(5) ^ salt;
            (entity, &*mark)
        });
        self.read_rows(changed, reached)
    }

    pub fn count_entities(&mut self, world: &World) {
        self.note(format!("  {} entities", world.len()), &[Feature::WholeWorld]);
    }

    pub fn edit(&mut self, edits: &mut Edits<'_>, seen: &[Entity], reached: Feature) {
        let (target, value) = (self.rng.choice(seen).copied(), self.rng.u32(..));
        let choice = if seen.len() < CROWD { self.rng.u8(..6) } else { 0 };
        let entity = match (choice, target) {
            (0, Some(entity)) => {
                edits.despawn(entity);
                entity
            }
            (1, Some(entity)) => {
                edits.insert_one(entity, Tagged);
                entity
            }
            (2, Some(entity)) => {
                edits.remove_one::<Tagged>(entity);
                entity
            }
            _ if self.rng.bool() => edits.spawn((Mark::<0>(value), Mark::<1>(!value), Tagged)),
            _ => edits.spawn((Mark::<0>(value), Mark::<1>(!value))),
        };
        self.note(format!("  edit {choice} of {entity:?}"), &[reached]);
    }
}
