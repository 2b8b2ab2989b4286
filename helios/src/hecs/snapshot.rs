//! `Clone` for a world, through its listed parts.

use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::ops::Range;
use core::slice;

use ::hecs::{
    Archetype, ColumnBatch, ColumnBatchBuilder, ColumnBatchType, Component, TypeIdMap, TypeInfo,
};

use super::World;
use super::patch::patch;
use super::rebuild::{handles, rebuild};
use crate::store::ClonesPart;

pub(super) type Cloners = TypeIdMap<Cloner>;

/// Clones the column of one part.
#[derive(Clone, Copy)]
pub(super) struct Cloner {
    name: &'static str,
    info: TypeInfo,
    fill: fn(&ColumnBatchBuilder, &Archetype, &[Range<usize>]),
    overwrite: fn(&Archetype, &Archetype),
}

const HAS_COLUMN: &str = "the archetype has named this component";

#[diagnostic::do_not_recommend]
impl<P: Component + Clone> ClonesPart<P> for World {
    fn clone_part(&mut self) {
        let cloner = Cloner {
            name: type_name::<P>(),
            info: TypeInfo::of::<P>(),
            fill: |batch, source, stretches| {
                let mut column = batch.writer::<P>().expect(HAS_COLUMN);
                let source = source.get::<&P>().expect(HAS_COLUMN);
                for rows in stretches {
                    for value in &source[rows.clone()] {
                        assert!(
                            column.push(value.clone()).is_ok(),
                            "the batch has room for these rows"
                        );
                    }
                }
            },
            overwrite: |target, source| {
                let source = source.get::<&P>().expect(HAS_COLUMN);
                target.get::<&mut P>().expect(HAS_COLUMN).clone_from_slice(&source);
            },
        };
        self.listed_mut().cloners.insert(TypeId::of::<P>(), cloner);
    }
}

/// # Panics
///
/// If an entity has or has had a component that is not listed, or an edit still waits.
impl Clone for World {
    #[track_caller]
    fn clone(&self) -> Self {
        self.expect_cloneable();
        let mut clone = Self::new();
        clone.listed.clone_from(&self.listed);
        *clone = self.copy();
        clone.stamp = self.stamp.share();
        clone
    }

    /// Allocates nothing if both have the same entities in the same rows, and the same next handles.
    #[track_caller]
    fn clone_from(&mut self, source: &Self) {
        source.expect_cloneable();
        self.discard_edits();
        self.listed.clone_from(&source.listed);
        let is_unchanged = self.stamp.matches(&source.stamp);
        // A handle that is only reserved then counts as a difference.
        self.flush();
        if (is_unchanged && self.len() == source.len()) || self.take_shape_of(source) {
            for (target, archetype) in self.archetypes().zip(source.archetypes()) {
                source
                    .cloners_of(archetype)
                    .for_each(|cloner| (cloner.overwrite)(target, archetype));
            }
        } else {
            **self = source.copy();
        }
        self.stamp = source.stamp.share();
    }
}

impl World {
    #[track_caller]
    fn expect_cloneable(&self) {
        // An empty archetype decides where its entities will come in a query, so a copy needs it too.
        let cloners = &self.listed().cloners;
        if let Err(cause) = self.check_copyable(|part| Some(cloners.get(&part)?.name), |_| true) {
            panic!("cannot clone the `World`: {cause}");
        }
    }

    fn cloners_of(&self, archetype: &Archetype) -> impl Iterator<Item = &Cloner> {
        let cloners = &self.listed().cloners;
        archetype.component_types().map(|part| &cloners[&part])
    }

    /// Gives this world the rows and free handles of `source`, unless a new world would be quicker.
    fn take_shape_of(&mut self, source: &Self) -> bool {
        let have_same_parts = |(ours, theirs): (&Archetype, &Archetype)| {
            ours.component_types().eq(theirs.component_types())
        };
        if self.archetypes().len() != source.archetypes().len()
            || !self.archetypes().zip(source.archetypes()).all(have_same_parts)
        {
            return false;
        }
        let is_same =
            self.archetypes().map(Archetype::ids).eq(source.archetypes().map(Archetype::ids))
                && self.freelist().eq(source.freelist())
                && self.iter().map(|it| it.entity()).eq(source.iter().map(|it| it.entity()));
        let mut scratch = core::mem::take(&mut self.scratch);
        let has_shape = is_same
            || patch(self, source, &mut scratch, |archetype, rows| source.columns(archetype, rows));
        self.scratch = scratch;
        has_shape
    }

    /// Clones some stretches of the rows of one of its archetypes.
    fn columns(&self, archetype: &Archetype, rows: &[Range<usize>]) -> ColumnBatch {
        let mut types = ColumnBatchType::new();
        for cloner in self.cloners_of(archetype) {
            types.add_dynamic(cloner.info);
        }
        let count = rows.iter().map(Range::len).sum::<usize>();
        let batch = types.into_batch(count.try_into().expect("they are rows of one archetype"));
        self.cloners_of(archetype).for_each(|cloner| (cloner.fill)(&batch, archetype, rows));
        batch.build().expect("each column is full")
    }

    fn copy(&self) -> ::hecs::World {
        let lengths: Vec<_> = self.archetypes().map(|archetype| archetype.ids().len()).collect();
        let batches =
            self.archetypes().map(|it| self.columns(it, slice::from_ref(&(0..it.ids().len()))));
        rebuild(self.freelist(), &handles(self), &lengths, batches)
    }
}
