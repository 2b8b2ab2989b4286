//! `Save` for a world, through its listed parts.
//!
//! A saved world is a sequence: its [`Shape`], and then each column that the shape names, in that order.
//! Each column is encoded by itself, by code that knows its type.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use ::hecs::{ColumnBatchType, Entity};
use serde::de::{self, SeqAccess, Visitor};
use serde::ser::{self, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::World;
use super::columns::{Savers, Values};
use super::rebuild::{handles, rebuild};
use crate::encoding::{Bytes, Cause, Checksum, Data, Format, Raw, Version};
use crate::save::Save;

#[derive(Serialize, Deserialize)]
struct Shape<Name: Ord> {
    archetypes: Vec<Rows<Name>>,
    free: Vec<Entity>,
    /// The version of each part. Only format 1 lacks this.
    versions: Option<BTreeMap<Name, Version>>,
}

#[derive(Serialize, Deserialize)]
struct Rows<Name> {
    parts: Vec<Name>,
    entities: Vec<Entity>,
}

impl<Name: Ord> Shape<Name> {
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

/// The entities of a save, which have been checked and are ready to be put into a [`World`].
pub struct SavedWorld {
    shape: Shape<String>,
    /// The columns of each archetype, each with a value for every row.
    columns: Vec<Vec<Box<dyn Values>>>,
    unknown: Vec<String>,
}

impl fmt::Debug for SavedWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedWorld").finish_non_exhaustive()
    }
}

/// It fails if an entity has a component that is not listed, or an edit still waits.
impl Save for World {
    type Decoded = SavedWorld;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let savers = &self.listed().savers;
        self.check_copyable(|part| Some(savers.get(&part)?.name), |it| !it.is_empty())
            .map_err(ser::Error::custom)?;
        let versions =
            savers.values().filter_map(|it| Some((it.name, it.codec.as_ref()?.version())));
        let mut shape = Shape {
            archetypes: Vec::new(),
            free: self.freelist().collect(),
            versions: Some(versions.collect()),
        };
        let (handles, mut columns) = (handles(self), Vec::new());
        let mut handles = &handles[..];
        // An empty archetype still decides where its entities will come in a query.
        for archetype in self
            .archetypes()
            .filter(|it| it.component_types().all(|part| savers.contains_key(&part)))
        {
            let parts = archetype.component_types().map(|part| &savers[&part]);
            let mut parts: Vec<_> =
                parts.filter_map(|it| Some((it.name, it.codec.as_deref()?))).collect();
            // hecs's own order differs from build to build.
            parts.sort_unstable_by_key(|&(name, _)| name);
            let entities =
                handles.split_off(..archetype.ids().len()).expect("each row has a handle");
            shape.archetypes.push(Rows {
                parts: parts.iter().map(|&(name, _)| name).collect(),
                entities: entities.to_vec(),
            });
            columns.extend(parts.into_iter().map(|(name, codec)| (name, codec, archetype)));
        }
        if shape.stray().is_some() {
            return Err(ser::Error::custom(
                "a handle from `reserve_entity` still waits for the world's `flush`",
            ));
        }
        let (mut sequence, mut bytes) =
            (serializer.serialize_seq(Some(1 + columns.len()))?, Vec::new());
        sequence.serialize_element(&shape)?;
        for (name, codec, archetype) in columns {
            bytes.clear();
            codec
                .encode(archetype, &mut bytes)
                .map_err(|cause| ser::Error::custom(in_part(name, &cause)))?;
            sequence.serialize_element(&Bytes(&bytes))?;
        }
        sequence.end()
    }

    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<SavedWorld, D::Error> {
        deserializer.deserialize_seq(Reader(&self.listed().savers))
    }

    fn apply(&mut self, SavedWorld { shape, columns, .. }: SavedWorld) {
        let lengths: Vec<_> = shape.archetypes.iter().map(|rows| rows.entities.len()).collect();
        let batches = columns.into_iter().zip(&lengths).map(|(columns, &length)| {
            let mut types = ColumnBatchType::new();
            for column in &columns {
                types.add_dynamic(column.info());
            }
            let batch = types.into_batch(length.try_into().expect("each row has an id of its own"));
            for column in columns {
                column.fill(&batch);
            }
            batch.build().expect("each column has a value for every row")
        });
        self.discard_edits();
        **self = rebuild(
            shape.free.iter().copied(),
            &shape.live().collect::<Vec<_>>(),
            &lengths,
            batches,
        );
    }

    /// Which entities there are. Each part is compared by itself.
    fn replay_checksum(&self) -> Checksum {
        Checksum::of_set(self.query::<Entity>().iter().map(Entity::to_bits))
    }

    #[cfg(feature = "inspect")]
    fn __view(
        &self,
        view: crate::encoding::value::View<'_>,
    ) -> Option<crate::encoding::value::Value> {
        self.show(view)
    }

    fn __unknown_parts(decoded: &SavedWorld) -> &[String] {
        &decoded.unknown
    }
}

fn in_part(name: &str, cause: &str) -> String {
    format!("in the part `{name}`: {cause}")
}

struct Reader<'a>(&'a Savers);

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = SavedWorld;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the shape of a world, and then its columns")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<SavedWorld, A::Error> {
        let shape: Shape<String> =
            sequence.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        if let Some(entity) = shape.stray() {
            return Err(de::Error::custom(format_args!("the handle {entity:?} is out of place")));
        }
        let savers: BTreeMap<_, _> = self.0.values().map(|saver| (saver.name, saver)).collect();
        let (mut columns, mut unknown) = (Vec::new(), BTreeSet::new());
        for rows in &shape.archetypes {
            if !rows.parts.is_sorted_by(|earlier, later| earlier < later) {
                return Err(de::Error::custom(
                    "the parts of an archetype are not in order, once each",
                ));
            }
            let mut own = Vec::new();
            for name in &rows.parts {
                let data = next_column(&mut sequence, shape.versions.as_ref(), name)?;
                match savers.get(&**name).map(|saver| &saver.codec) {
                    Some(Some(codec)) => {
                        let values = codec
                            .decode(data)
                            .and_then(|values| expect_rows(values, rows.entities.len()));
                        own.push(values.map_err(|cause| de::Error::custom(in_part(name, &cause)))?);
                    }
                    None if data.format == Format::One && !rows.entities.is_empty() => {
                        _ = unknown.insert(name);
                    }
                    Some(None) | None => {}
                }
            }
            columns.push(own);
        }
        let unknown = unknown.into_iter().map(ToString::to_string).collect();
        Ok(SavedWorld { shape, columns, unknown })
    }
}

/// Format 1 has a column as an array, and later ones as the bytes of an array.
fn next_column<'de, A: SeqAccess<'de>>(
    sequence: &mut A,
    versions: Option<&BTreeMap<String, Version>>,
    name: &str,
) -> Result<Data<'de>, A::Error> {
    let data = match versions {
        None => sequence
            .next_element()?
            .map(|Raw(bytes)| Data { format: Format::One, ..Data::new(bytes) }),
        Some(versions) => {
            let version = versions.get(name).copied().unwrap_or_default();
            sequence.next_element()?.map(|bytes| Data { version, ..Data::new(bytes) })
        }
    };
    data.ok_or_else(|| de::Error::custom(format_args!("a column of `{name}` is missing")))
}

/// Only a column that has passed this is given memory for its rows.
fn expect_rows(values: Box<dyn Values>, rows: usize) -> Result<Box<dyn Values>, Cause> {
    if values.count() == rows {
        Ok(values)
    } else {
        Err("a column does not have one value for each entity".into())
    }
}
