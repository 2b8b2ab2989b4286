//! What snapshots and saves share: taking a world apart by archetype, and making an equal one.
//!
//! It relies on ways of hecs that are not documented. `tests/tests/entities/assumptions.rs` tests each.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::TypeId;

use ::hecs::{Archetype, ColumnBatch, Entity};

use super::World;

impl World {
    /// Says why it cannot be copied as it is now. `name` gives those of the listed parts, and `counts`
    /// says in which archetypes an unlisted one matters.
    pub(super) fn check_copyable(
        &self,
        name: impl Fn(TypeId) -> Option<&'static str>,
        counts: impl Fn(&Archetype) -> bool,
    ) -> Result<(), String> {
        if self.has_edits() {
            return Err(
                "an edit still waits for a flush of commands; copy the world between frames".into(),
            );
        }
        let has_unlisted =
            |archetype: &&Archetype| archetype.component_types().any(|part| name(part).is_none());
        let unlisted = self.archetypes().filter(|it| counts(it)).filter(has_unlisted);
        // hecs does not keep the names of types, so the message can only lead to the component.
        let Some(archetype) = unlisted.min_by_key(|archetype| archetype.is_empty()) else {
            return Ok(());
        };
        let mut listed: Vec<_> = archetype.component_types().filter_map(&name).collect();
        listed.sort_unstable();
        let beside = match &*listed {
            [] => String::new(),
            listed => format!(", beside `{}`", listed.join("`, `")),
        };
        let who = match archetype.ids() {
            [id, ..] => format!("entity {id} has"),
            [] => "an entity has had".into(),
        };
        Err(format!(
            "{who} a component that is not listed{beside}. To find it, look at each `spawn` and `insert` \
             that makes such an entity, for a type that `parts(World) {{ .. }}` lacks; markers count too"
        ))
    }
}

/// Every entity, archetype by archetype and row by row.
pub(super) fn handles(world: &::hecs::World) -> Vec<Entity> {
    let mut handles = alloc::vec![Entity::DANGLING; world.len() as usize];
    write_handles(world, &mut handles);
    handles
}

/// `places` has one for each entity.
pub(super) fn write_handles(world: &::hecs::World, places: &mut [Entity]) {
    // Unlike `zip`, this has one tight loop for each archetype.
    world.query::<Entity>().iter().fold(0, |row, entity| {
        places[row] = entity;
        row + 1
    });
}

/// Makes a world of some archetypes. `live` has the handle of each of their rows, `lengths` says how many
/// rows each has, and `free` is hecs's list of the handles to be reused.
pub(super) fn rebuild(
    free: impl Iterator<Item = Entity>,
    mut live: &[Entity],
    lengths: &[usize],
    batches: impl Iterator<Item = ColumnBatch>,
) -> ::hecs::World {
    // A batch takes its handles from the end of the free list, so the live ones go there too.
    // `spawn_column_batch_at` would search that list for each, which takes quadratic time.
    let mut handles: Vec<_> = free.collect();
    handles.reserve_exact(live.len());
    for length in lengths.iter().rev() {
        handles.extend_from_slice(
            live.split_off(live.len() - length..).expect("each row has a handle"),
        );
    }
    let mut world = ::hecs::World::new();
    world.set_freelist(&handles);
    for batch in batches {
        world.spawn_column_batch(batch);
    }
    world
}
