//! Queries and edits of a world that stands alone.

use super::{Commands, parts};
use crate::hecs::{Claims, Edit, Edits, Query, World};

/// A query of `world`, whose components need not be listed anywhere.
pub fn query<Q: Claims>(world: &World) -> Query<'_, Q> {
    Query::new(parts(world))
}

/// Holds a system's edits of a world until they are applied.
///
/// ```
/// use helios::hecs::{Edits, Entity, Query, World};
/// use helios::testing;
///
/// struct Hp(u32);
///
/// fn reap(mut all: Query<(Entity, &Hp)>, mut edits: Edits) {
///     all.iter().filter(|(_, hp)| hp.0 == 0).for_each(|(entity, _)| edits.despawn(entity));
/// }
///
/// let (mut world, mut pending) = (World::new(), testing::PendingEdits::new());
/// let (dead, alive) = (world.spawn((Hp(0),)), world.spawn((Hp(1),)));
/// reap(testing::query(&world), pending.edits(&world));
/// pending.apply(&mut world);
/// assert!(!world.contains(dead) && world.contains(alive));
/// ```
#[derive(Debug, Default)]
pub struct PendingEdits {
    turns: Commands<Edit>,
}

impl PendingEdits {
    /// Starts with none.
    pub fn new() -> Self {
        Self::default()
    }

    /// The parameter to give to the system.
    pub fn edits<'w>(&'w mut self, world: &'w World) -> Edits<'w> {
        Edits::new(parts(world), self.turns.writer())
    }

    /// Does to `world` what a flush would.
    pub fn apply(&mut self, world: &mut World) {
        let turns = core::mem::take(&mut self.turns);
        turns.pushed().iter().for_each(|edit| world.apply_next(edit.clone()));
    }
}
