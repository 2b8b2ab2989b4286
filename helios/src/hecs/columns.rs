//! The code that saves, loads and compares the columns of one part.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::TypeId;

use ::hecs::{Archetype, ColumnBatchBuilder, Component, Entity, TypeIdMap, TypeInfo};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::World;
#[cfg(feature = "inspect")]
use crate::encoding::value::{Value, View};
use crate::encoding::{Cause, Checksum, Data, Migration, Version, encode};
use crate::store::{MigratesPart, SavesPart};

pub(super) type Savers = TypeIdMap<Saver>;

#[derive(Clone)]
pub(super) struct Saver {
    pub(super) name: &'static str,
    /// Absent for a part with `#[save(skip)]`.
    pub(super) codec: Option<Arc<dyn ColumnCodec>>,
}

pub(super) trait ColumnCodec: Send + Sync {
    fn version(&self) -> Version;
    fn encode(&self, archetype: &Archetype, out: &mut Vec<u8>) -> Result<(), Cause>;
    fn decode(&self, data: Data<'_>) -> Result<Box<dyn Values>, Cause>;
    #[cfg(feature = "inspect")]
    fn show(&self, entity: ::hecs::EntityRef<'_>, view: View<'_>) -> Option<Value>;
}

/// A column that has been decoded.
pub(super) trait Values {
    fn info(&self) -> TypeInfo;
    fn count(&self) -> usize;
    fn fill(self: Box<Self>, batch: &ColumnBatchBuilder);
}

struct CodecOf<P>(Option<Migration<P>>);

impl<P: Component + Serialize + DeserializeOwned> ColumnCodec for CodecOf<P> {
    fn version(&self) -> Version {
        Migration::version_of(self.0)
    }

    fn encode(&self, archetype: &Archetype, out: &mut Vec<u8>) -> Result<(), Cause> {
        encode::<[P]>(&archetype.get::<&P>().expect("the archetype has named it"), out)
    }

    fn decode(&self, data: Data<'_>) -> Result<Box<dyn Values>, Cause> {
        data.version.expect_at_most(self.version())?;
        Ok(Box::new(Migration::decode_all(self.0, data)?))
    }

    #[cfg(feature = "inspect")]
    fn show(&self, entity: ::hecs::EntityRef<'_>, view: View<'_>) -> Option<Value> {
        view.of::<P>(&*entity.get::<&P>()?)
    }
}

impl<P: Component> Values for Vec<P> {
    fn info(&self) -> TypeInfo {
        TypeInfo::of::<P>()
    }

    fn count(&self) -> usize {
        self.len()
    }

    fn fill(self: Box<Self>, batch: &ColumnBatchBuilder) {
        let mut column = batch.writer::<P>().expect("the batch was made with it");
        for value in *self {
            assert!(column.push(value).is_ok(), "the batch is as long as its columns");
        }
    }
}

#[diagnostic::do_not_recommend]
impl<P: Component + Serialize + DeserializeOwned> SavesPart<P> for World {
    fn save_part(&mut self, name: &'static str) {
        let saver = Saver { name, codec: Some(Arc::new(CodecOf::<P>(None))) };
        self.listed_mut().savers.insert(TypeId::of::<P>(), saver);
    }

    /// The rows do not count, since they depend on components that a save may leave out.
    fn part_checksum(&self) -> Option<Checksum> {
        let mut all = self.query::<(Entity, &P)>();
        Some(Checksum::of_set(all.iter().map(|(entity, part)| (entity.id(), part))))
    }
}

#[diagnostic::do_not_recommend]
impl<P: Component + Serialize + DeserializeOwned> MigratesPart<P> for World {
    fn migrate_part(&mut self, migration: Migration<P>) {
        let saver = self
            .listed_mut()
            .savers
            .get_mut(&TypeId::of::<P>())
            .expect("it has been told the part");
        saver.codec = Some(Arc::new(CodecOf(Some(migration))));
    }
}
