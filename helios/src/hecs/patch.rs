//! Gives a world the rows of a similar one, by moving only those that differ.
//!
//! A rollback goes back a few frames, in which few entities have come or gone. hecs cannot change the
//! handle of a row. But it appends what is spawned, and fills a despawned row with the last one. So a
//! wrong row is put right by spawning the right entity and then despawning the one in its place.

use alloc::vec::Vec;
use core::ops::Range;

use ::hecs::{Archetype, ColumnBatch, Entity, World};

use super::rebuild::write_handles;

/// Putting one row right costs about as much as building this many anew.
const COST_OF_A_ROW: usize = 8;

/// What has to be done to one archetype.
struct Repair<'a> {
    archetype: &'a Archetype,
    /// The handles of its rows, which are kept up to date until the holes have their stand-ins.
    ours: &'a mut [Entity],
    theirs: &'a [Entity],
    /// The rows from here on are spawned anew.
    tail: usize,
    /// The wrong rows before the tail. The tail has as many right ones, to stand in for them.
    holes: Vec<usize>,
}

impl<'a> Repair<'a> {
    fn plan(archetype: &'a Archetype, ours: &'a mut [Entity], theirs: &'a [Entity]) -> Self {
        let mut tail = ours.len().min(theirs.len());
        let mut holes: Vec<_> = (0..tail).filter(|&row| ours[row] != theirs[row]).collect();
        let mut stand_ins = 0;
        while stand_ins < holes.len() {
            tail -= 1;
            stand_ins += usize::from(holes.pop_if(|row| *row == tail).is_none());
        }
        Self { archetype, ours, theirs, tail, holes }
    }

    /// Despawns every entity that is in a wrong row, since its id may be needed in any archetype.
    fn remove_wrong_rows(&mut self, world: &mut World) {
        let mut len = self.ours.len();
        let mut remove = |ours: &mut [Entity], row: usize| {
            world.despawn(ours[row]).expect("it has a row");
            len -= 1;
            ours[row] = ours[len];
        };
        for row in (self.tail..self.ours.len()).rev() {
            if self.theirs.get(row) != Some(&self.ours[row]) {
                remove(self.ours, row);
            }
        }
        self.holes.iter().for_each(|&row| remove(self.ours, row));
    }

    fn add_right_rows(
        &self,
        world: &mut World,
        columns: impl Fn(&Archetype, &[Range<usize>]) -> ColumnBatch,
    ) {
        let spawn = |world: &mut World, rows: &[Range<usize>], handles: &[Entity]| {
            if !handles.is_empty() {
                world.set_freelist(handles);
                world.spawn_column_batch(columns(self.archetype, rows));
            }
        };
        let (rows, handles): (Vec<_>, Vec<_>) =
            self.holes.iter().map(|&row| (row..row + 1, self.theirs[row])).unzip();
        spawn(world, &rows, &handles);
        for &row in self.holes.iter().rev() {
            world.despawn(self.ours[row]).expect("it stands in");
        }
        spawn(
            world,
            core::slice::from_ref(&(self.tail..self.theirs.len())),
            &self.theirs[self.tail..],
        );
    }
}

/// Both worlds must have the same archetypes. `columns` clones rows of `source`, and the components of
/// the other rows stay as they are. It returns `false`, having done nothing, if it cannot or if that would be slow.
pub(super) fn patch(
    world: &mut World,
    source: &World,
    scratch: &mut Vec<Entity>,
    columns: impl Fn(&Archetype, &[Range<usize>]) -> ColumnBatch,
) -> bool {
    // hecs never forgets an id, and an id too many would change the handles that come next.
    let ids = |world: &World| world.len() as usize + world.freelist().len();
    if ids(world) > ids(source) {
        return false;
    }
    scratch.resize(world.len() as usize + source.len() as usize, Entity::DANGLING);
    let (mut ours, theirs) = scratch.split_at_mut(world.len() as usize);
    write_handles(world, ours);
    write_handles(source, theirs);
    let mut theirs = &*theirs;
    let plan = |(own, archetype): (&Archetype, _)| {
        let ours = ours.split_off_mut(..own.ids().len()).expect("each row has a handle");
        let theirs =
            theirs.split_off(..Archetype::ids(archetype).len()).expect("each row has a handle");
        Repair::plan(archetype, ours, theirs)
    };
    let mut repairs: Vec<_> = world.archetypes().zip(source.archetypes()).map(plan).collect();
    let moves: usize = repairs.iter().map(|it| it.holes.len() + it.ours.len() - it.tail).sum();
    if moves * COST_OF_A_ROW > source.len() as usize {
        return false;
    }
    for repair in &mut repairs {
        repair.remove_wrong_rows(world);
    }
    for repair in &repairs {
        repair.add_right_rows(world, &columns);
    }
    world.set_freelist(&source.freelist().collect::<Vec<_>>());
    true
}
