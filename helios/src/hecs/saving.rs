//! `Save` for a world, through its listed parts.
//!
//! A saved world is a sequence: its [`Shape`], and then each column that the shape names, in that order.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::TypeId;
use core::fmt;

use ::hecs::{
    Archetype, ArchetypeColumn, ColumnBatchBuilder, ColumnBatchType, Component, Entity, TypeIdMap,
    TypeInfo,
};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IgnoredAny, SeqAccess, Visitor};
use serde::ser::{self, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::World;
use super::rebuild::{Table, handles, rebuild};
use crate::save::Save;
use crate::store::SavesPart;

pub(super) type Savers = TypeIdMap<Saver>;

#[derive(Clone, Copy)]
pub(super) struct Saver {
    name: &'static str,
    /// Absent for a part with `#[save(skip)]`.
    codec: Option<Codec>,
}

/// Writes and reads the column of one part.
#[derive(Clone, Copy)]
struct Codec {
    info: TypeInfo,
    column: fn(&Archetype) -> Box<dyn erased_serde::Serialize + '_>,
    fill: fn(
        &ColumnBatchBuilder,
        &mut dyn erased_serde::Deserializer<'_>,
    ) -> erased_serde::Result<()>,
}

impl Saver {
    pub(super) fn skipping(name: &'static str) -> Self {
        Self { name, codec: None }
    }
}

#[diagnostic::do_not_recommend]
impl<P: Component + Serialize + DeserializeOwned> SavesPart<P> for World {
    fn save_part(&mut self, name: &'static str) {
        let codec = Codec {
            info: TypeInfo::of::<P>(),
            column: |archetype| {
                Box::new(Column(archetype.get::<&P>().expect("the archetype has named it")))
            },
            fill: |batch, from| {
                let mut column = batch.writer::<P>().expect("the batch was made with it");
                let mut values = erased_serde::deserialize::<Vec<P>>(from)?.into_iter();
                values
                    .try_for_each(|value| column.push(value))
                    .map_err(|_| de::Error::custom(UNEVEN))
            },
        };
        self.listed_mut().savers
            .insert(TypeId::of::<P>(), Saver { name, codec: Some(codec) });
    }
}

const UNEVEN: &str = "a column does not have one value for each entity";

struct Column<'a, P: Component>(ArchetypeColumn<'a, P>);

impl<P: Component + Serialize> Serialize for Column<'_, P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&*self.0)
    }
}

#[derive(Serialize, Deserialize)]
struct Shape<Name> {
    archetypes: Vec<Rows<Name>>,
    free: Vec<Entity>,
}

#[derive(Serialize, Deserialize)]
struct Rows<Name> {
    parts: Vec<Name>,
    entities: Vec<Entity>,
}

impl<Name> Shape<Name> {
    fn live(&self) -> impl Iterator<Item = Entity> {
        self.archetypes.iter().flat_map(|rows| &rows.entities).copied()
    }

    /// Finds a handle that shows that the ids are not those from 0 up, once each. hecs relies on
    /// that, and allocates by the largest.
    fn stray(&self) -> Option<Entity> {
        let mut is_seen = alloc::vec![false; self.live().count() + self.free.len()];
        self.live().chain(self.free.iter().copied()).find(|entity| {
            is_seen.get_mut(entity.id() as usize).is_none_or(|seen| core::mem::replace(seen, true))
        })
    }
}

/// It fails if an entity has a component that is not listed, or an edit still waits.
impl Save for World {
    type Decoded = ::hecs::World;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let all = &self.listed().savers;
        self.check_copyable(|part| Some(all.get(&part)?.name), |it| !it.is_empty())
            .map_err(ser::Error::custom)?;
        let mut shape = Shape { archetypes: Vec::new(), free: self.freelist().collect() };
        let (mut handles, mut columns) = (handles(self).into_iter(), Vec::new());
        for archetype in self.archetypes().filter(|it| it.component_types().all(|part| all.contains_key(&part))) {
            let savers = archetype.component_types().map(|part| all[&part]);
            let mut codecs: Vec<_> =
                savers.filter_map(|saver| Some((saver.name, saver.codec?))).collect();
            // hecs's own order differs from build to build.
            codecs.sort_unstable_by_key(|&(name, _)| name);
            columns.extend(codecs.iter().map(|(_, codec)| (codec.column)(archetype)));
            shape.archetypes.push(Rows {
                parts: codecs.iter().map(|&(name, _)| name).collect(),
                entities: handles.by_ref().take(archetype.ids().len()).collect(),
            });
        }
        if shape.stray().is_some() {
            return Err(ser::Error::custom(
                "a handle from `reserve_entity` still waits for the world's `flush`",
            ));
        }
        let mut sequence = serializer.serialize_seq(Some(1 + columns.len()))?;
        sequence.serialize_element(&shape)?;
        columns.iter().try_for_each(|column| sequence.serialize_element(column))?;
        sequence.end()
    }

    fn decode<'de, D: Deserializer<'de>>(
        &self,
        deserializer: D,
    ) -> Result<::hecs::World, D::Error> {
        deserializer.deserialize_seq(Reader(&self.listed().savers))
    }

    fn apply(&mut self, decoded: ::hecs::World) {
        self.discard_edits();
        **self = decoded;
    }
}

struct Reader<'a>(&'a Savers);

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = ::hecs::World;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the shape of a world, and then its columns")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<::hecs::World, A::Error> {
        let shape: Shape<String> =
            sequence.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        if let Some(entity) = shape.stray() {
            return Err(de::Error::custom(format_args!("the handle {entity:?} is out of place")));
        }
        let tables = shape.archetypes.iter().map(|rows| self.table(rows, &mut sequence));
        let tables = tables.collect::<Result<_, _>>()?;
        Ok(rebuild(shape.free.iter().copied(), &shape.live().collect::<Vec<_>>(), tables))
    }
}

impl Reader<'_> {
    fn table<'de, A: SeqAccess<'de>>(
        &self,
        rows: &Rows<String>,
        columns: &mut A,
    ) -> Result<Table, A::Error> {
        let codecs = rows.parts.iter().map(|name| self.codec(name, rows.entities.is_empty()));
        let codecs: Vec<_> = codecs.collect::<Result<_, _>>().map_err(de::Error::custom)?;
        let mut types = ColumnBatchType::new();
        for codec in codecs.iter().flatten() {
            types.add_dynamic(codec.info);
        }
        let batch = types.into_batch(rows.entities.len().try_into().map_err(de::Error::custom)?);
        for (name, &codec) in rows.parts.iter().zip(&codecs) {
            let column = columns.next_element_seed(ColumnReader { name, codec, batch: &batch })?;
            column.ok_or_else(|| {
                de::Error::custom(format_args!("a column of `{name}` is missing"))
            })?;
        }
        Ok(Table {
            columns: batch.build().map_err(|_| de::Error::custom(UNEVEN))?,
            rows: rows.entities.len(),
        })
    }

    /// Gives none for a column to pass over. That loses data only where the loop says `#[save(skip)]`.
    fn codec(&self, name: &str, is_empty: bool) -> Result<Option<Codec>, String> {
        match self.0.values().find(|saver| saver.name == name) {
            Some(saver) => Ok(saver.codec),
            None if is_empty => Ok(None),
            None => Err(format!(
                "its entities have the part `{name}`, which this loop does not list\n\
                 help: give a renamed part `#[save(name = \"..\")]`, or keep a retired one with `#[save(skip)]`"
            )),
        }
    }
}

struct ColumnReader<'a> {
    name: &'a str,
    codec: Option<Codec>,
    batch: &'a ColumnBatchBuilder,
}

impl<'de> DeserializeSeed<'de> for ColumnReader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Some(codec) = self.codec else {
            return IgnoredAny::deserialize(deserializer).map(drop);
        };
        (codec.fill)(self.batch, &mut <dyn erased_serde::Deserializer<'de>>::erase(deserializer))
            .map_err(|cause| {
                de::Error::custom(format_args!("in the part `{}`: {cause}", self.name))
            })
    }
}
