//! The entities whose spawns still wait, which no query may see.
//!
//! `Edits::spawn` reserves a handle. At the next change to the world, hecs gives each reserved handle a
//! row without components, and from then on its own queries find it.

use alloc::vec::Vec;

use ::hecs::{Entity, Query};

#[derive(Default)]
pub(super) struct Unborn {
    by_id: Vec<Option<Entity>>,
    /// All that were added since there last were none.
    added: Vec<Entity>,
    count: usize,
    /// Whether one of them may have been given components, or been despawned, ahead of its spawn.
    may_have_changed: bool,
}

impl Unborn {
    #[inline]
    pub(super) fn add(&mut self, entity: Entity) {
        let id = entity.id() as usize;
        if id >= self.by_id.len() {
            self.by_id.resize(id + 1, None);
        }
        self.by_id[id] = Some(entity);
        self.added.push(entity);
        self.count += 1;
    }

    #[inline]
    pub(super) fn remove(&mut self, entity: Entity) {
        // It may have been despawned, and its id been reserved again.
        self.by_id[entity.id() as usize].take_if(|held| *held == entity);
        self.count -= 1;
        if self.count == 0 {
            self.added.clear();
            self.may_have_changed = false;
        }
    }

    #[inline]
    pub(super) fn contains(&self, entity: Entity) -> bool {
        self.count > 0 && self.by_id.get(entity.id() as usize) == Some(&Some(entity))
    }

    /// Is called before the world is changed out of turn.
    #[inline]
    pub(super) fn expect_changes(&mut self) {
        self.may_have_changed = self.count > 0;
    }

    /// How many of them a query of hecs would find.
    #[inline]
    pub(super) fn count_matches<Q: Query>(&self, world: &::hecs::World) -> usize {
        if self.count == 0 { 0 } else { self.count_some_matches::<Q>(world) }
    }

    #[cold]
    fn count_some_matches<Q: Query>(&self, world: &::hecs::World) -> usize {
        if self.may_have_changed {
            let is_match =
                |&&entity: &&Entity| self.contains(entity) && world.satisfies::<Q>(entity);
            self.added.iter().filter(is_match).count()
        } else if world.archetypes().next().is_some_and(::hecs::Archetype::satisfies::<Q>) {
            // hecs's first archetype is the one without components.
            self.count
        } else {
            0
        }
    }
}
