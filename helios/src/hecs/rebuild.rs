//! What snapshots and saves share: taking a world apart by archetype, and making an equal one.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::TypeId;

use ::hecs::{Archetype, ColumnBatch, Entity, EntityRef};

use super::World;

impl World {
    /// Says why it cannot be copied as it is now. `name` gives those of the listed parts.
    pub(super) fn check_copyable(
        &self,
        name: impl Fn(TypeId) -> Option<&'static str>,
    ) -> Result<(), String> {
        if self.has_edits() {
            return Err("an edit still waits for a flush of commands\n\
                help: edit in a pass or a handler, and not in a manager, whose commands wait for the next frame"
                .into());
        }
        let is_unlisted = |part| name(part).is_none();
        let mut occupied = self.archetypes().filter(|archetype| !archetype.is_empty());
        let Some(archetype) = occupied.find(|it| it.component_types().any(is_unlisted)) else {
            return Ok(());
        };
        // hecs does not keep the names of types.
        let mut listed: Vec<_> = archetype.component_types().filter_map(&name).collect();
        listed.sort_unstable();
        let beside = match &*listed {
            [] => String::new(),
            listed => format!(", beside `{}`", listed.join("`, `")),
        };
        let id = archetype.ids()[0];
        Err(format!(
            "entity {id} has a component that is not listed{beside}\n\
             help: list every component under `parts(World) {{ .. }}`, and keep the `World` that the loop has made"
        ))
    }

    /// Every entity, archetype by archetype and row by row.
    pub(super) fn handles(&self) -> impl Iterator<Item = Entity> {
        self.iter().map(|entity: EntityRef<'_>| entity.entity())
    }
}

/// The archetypes that a copy has. An empty one still decides where its entities will come in a query,
/// but cannot be made again once it has a component that is not listed.
pub(super) fn kept(
    world: &::hecs::World,
    is_listed: impl Fn(TypeId) -> bool,
) -> impl Iterator<Item = &Archetype> {
    world.archetypes().filter(move |it| !it.is_empty() || it.component_types().all(&is_listed))
}

/// The columns of one archetype, and the number of its rows.
pub(super) struct Table {
    pub(super) columns: ColumnBatch,
    pub(super) rows: usize,
}

/// Makes a world of these archetypes. `live` has the handle of each of their rows, and `free` is hecs's
/// list of the handles to be reused.
pub(super) fn rebuild(
    free: impl Iterator<Item = Entity>,
    live: &[Entity],
    tables: Vec<Table>,
) -> ::hecs::World {
    // A batch takes its handles from the end of the free list, so the live ones go there too.
    // `spawn_column_batch_at` would search that list for each, which takes quadratic time.
    let (mut handles, mut rest) = (free.collect::<Vec<_>>(), live);
    handles.reserve_exact(live.len());
    for table in tables.iter().rev() {
        let (earlier, own) = rest.split_at(rest.len() - table.rows);
        handles.extend_from_slice(own);
        rest = earlier;
    }
    let mut world = ::hecs::World::new();
    world.set_freelist(&handles);
    for table in tables {
        world.spawn_column_batch(table.columns);
    }
    world
}
