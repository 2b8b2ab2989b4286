//! `Clone` for a world, through its listed parts.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::{TypeId, type_name};

use ::hecs::{Archetype, ColumnBatchBuilder, ColumnBatchType, Component, TypeIdMap, TypeInfo};

use super::World;
use super::rebuild::{Table, kept, rebuild};
use crate::store::ClonesPart;

pub(super) type Cloners = TypeIdMap<Cloner>;

/// Clones the column of one part.
#[derive(Clone, Copy)]
pub(super) struct Cloner {
    name: &'static str,
    info: TypeInfo,
    fill: fn(&ColumnBatchBuilder, &Archetype),
    overwrite: fn(&Archetype, &Archetype),
}

const HAS_COLUMN: &str = "the archetype has named this component";

#[diagnostic::do_not_recommend]
impl<P: Component + Clone> ClonesPart<P> for World {
    fn clone_part(&mut self) {
        let cloner = Cloner {
            name: type_name::<P>(),
            info: TypeInfo::of::<P>(),
            fill: |batch, source| {
                let mut column = batch.writer::<P>().expect(HAS_COLUMN);
                for value in source.get::<&P>().expect(HAS_COLUMN).iter() {
                    assert!(
                        column.push(value.clone()).is_ok(),
                        "the batch is as long as its source"
                    );
                }
            },
            overwrite: |target, source| {
                let source = source.get::<&P>().expect(HAS_COLUMN);
                target.get::<&mut P>().expect(HAS_COLUMN).clone_from_slice(&source);
            },
        };
        Arc::make_mut(&mut self.cloners).insert(TypeId::of::<P>(), cloner);
    }
}

/// # Panics
///
/// If an entity has a component that is not listed, or an edit still waits.
impl Clone for World {
    #[track_caller]
    fn clone(&self) -> Self {
        self.expect_cloneable();
        let mut clone = Self::new();
        clone.learn_parts_from(self);
        *clone = self.copy();
        clone.stamp = self.stamp.share();
        clone
    }

    /// Allocates nothing if both have the same entities in the same rows, and the same next handles.
    #[track_caller]
    fn clone_from(&mut self, source: &Self) {
        source.expect_cloneable();
        self.discard_edits();
        self.learn_parts_from(source);
        let is_unchanged = self.stamp.matches(&source.stamp);
        // A handle that is only reserved then counts as a difference.
        self.flush();
        if self.len() == source.len() && (is_unchanged || self.has_shape_of(source)) {
            for (target, archetype) in self.cloned_archetypes().zip(source.cloned_archetypes()) {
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
        if let Err(cause) = self.check_copyable(|part| Some(self.cloners.get(&part)?.name)) {
            panic!("cannot clone the `World`: {cause}");
        }
    }

    fn cloned_archetypes(&self) -> impl Iterator<Item = &Archetype> {
        kept(self, |part| self.cloners.contains_key(&part))
    }

    fn cloners_of(&self, archetype: &Archetype) -> impl Iterator<Item = &Cloner> {
        archetype.component_types().map(|part| &self.cloners[&part])
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        let is_alike = |(ours, theirs): (&Archetype, &Archetype)| {
            ours.len() == theirs.len() && ours.component_types().eq(theirs.component_types())
        };
        self.cloned_archetypes().count() == other.cloned_archetypes().count()
            && self.cloned_archetypes().zip(other.cloned_archetypes()).all(is_alike)
            && self.freelist().eq(other.freelist())
            && self.handles().eq(other.handles())
    }

    fn copy(&self) -> ::hecs::World {
        let tables = self.cloned_archetypes().map(|archetype| {
            let mut types = ColumnBatchType::new();
            for cloner in self.cloners_of(archetype) {
                types.add_dynamic(cloner.info);
            }
            let batch = types.into_batch(archetype.len());
            self.cloners_of(archetype).for_each(|cloner| (cloner.fill)(&batch, archetype));
            Table {
                columns: batch.build().expect("each column is full"),
                rows: archetype.ids().len(),
            }
        });
        rebuild(self.freelist(), &self.handles().collect::<Vec<_>>(), tables.collect())
    }
}
