//! Scenes and pipelines in a save.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::switches::{ComponentEntry, EntityEntry, Switch};
use super::{Adapter, ComponentId, EntityId, Job, Pipeline, Scene, Switches};
use crate::save::Save;
use crate::spawn::Pool;

/// No count reaches this in a real game, and from here none can overflow.
const MAX_COUNT: u64 = u64::MAX / 2;

/// The module of a scene that can be saved.
#[diagnostic::on_unimplemented(
    message = "a scene whose module is `{Self}` cannot be saved",
    note = "its module must have `serde`, or be an `Adapter` of a type that has"
)]
pub trait Module {
    type Data: Serialize + DeserializeOwned + 'static;

    fn data(&self) -> &Self::Data;
    fn data_mut(&mut self) -> &mut Self::Data;
}

impl<T: Serialize + DeserializeOwned + 'static> Module for T {
    type Data = Self;

    fn data(&self) -> &Self {
        self
    }

    fn data_mut(&mut self) -> &mut Self {
        self
    }
}

impl<T: Serialize + DeserializeOwned + 'static, D> Module for Adapter<T, D> {
    type Data = T;

    fn data(&self) -> &T {
        self
    }

    fn data_mut(&mut self) -> &mut T {
        self
    }
}

/// It saves its value, and keeps its function.
impl<T: Serialize + DeserializeOwned + 'static, D> Save for Adapter<T, D> {
    type Decoded = T;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }

    fn decode<'de, De: Deserializer<'de>>(&self, deserializer: De) -> Result<T, De::Error> {
        T::deserialize(deserializer)
    }

    fn apply(&mut self, value: T) {
        **self = value;
    }
}

#[derive(Serialize, Deserialize)]
struct SavedScene<M, E, K> {
    module: M,
    entities: Pool<SavedEntity<E>>,
    components: Pool<SavedComponent<K>>,
    next_serial: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedEntity<E> {
    value: E,
    switch: Switch,
    serial: u64,
    components: Vec<ComponentId>,
}

#[derive(Serialize, Deserialize)]
struct SavedComponent<K> {
    value: K,
    switch: Switch,
}

pub struct DecodedScene<M, E, K> {
    module: M,
    entities: (Pool<EntityEntry>, Vec<E>),
    components: (Pool<ComponentEntry>, Vec<K>),
    next_serial: u64,
}

impl<M, E, K> SavedScene<M, E, K> {
    /// Links each entity's components again, and checks that each has one owner.
    fn check(self, switches: &Switches) -> Result<DecodedScene<M, E, K>, String> {
        const UNOWNED: &str = "each of the scene's components must have one owner";
        let Self { module, entities, components, next_serial } = self;
        if next_serial > MAX_COUNT {
            return Err("the scene's count of entities is out of range".into());
        }
        let entities = entities.with_capacity_of(&switches.entities)?;
        let components = components.with_capacity_of(&switches.components)?;
        let mut links = components.map(|_, _| None);
        for (owner, entity) in entities.iter() {
            for (index, id) in entity.components.iter().enumerate() {
                let link =
                    links.get_mut(id.0.cast()).filter(|link| link.is_none()).ok_or(UNOWNED)?;
                *link = Some((EntityId(owner.cast()), entity.components.get(index + 1).copied()));
            }
        }
        let links: Vec<_> = links.values().iter().copied().collect::<Option<_>>().ok_or(UNOWNED)?;
        let component_entries = components.map(|position, &SavedComponent { switch, .. }| {
            ComponentEntry { switch, owner: links[position].0, next: links[position].1 }
        });
        let entity_entries = entities.map(|_, entity| EntityEntry {
            switch: entity.switch,
            serial: entity.serial,
            on_roster: entity.switch == Switch::On,
            first_component: entity.components.first().copied(),
        });
        Ok(DecodedScene {
            module,
            entities: (entity_entries, entities.into_values().map(|it| it.value).collect()),
            components: (component_entries, components.into_values().map(|it| it.value).collect()),
            next_serial,
        })
    }
}

/// It saves its objects with their ids, their switches and their order, and keeps its capacities.
impl<M: Module, E, K> Save for Scene<M, E, K>
where
    E: Serialize + DeserializeOwned + 'static,
    K: Serialize + DeserializeOwned + 'static,
{
    type Decoded = DecodedScene<M::Data, E, K>;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let switches = &self.switches;
        let entities = objects(&switches.entities, &self.entities, |entry, value| {
            let components =
                core::iter::successors(entry.first_component, |&id| switches.next_component(id));
            SavedEntity {
                value,
                switch: entry.switch,
                serial: entry.serial,
                components: components.collect(),
            }
        });
        let components = objects(&switches.components, &self.components, |entry, value| {
            SavedComponent { value, switch: entry.switch }
        });
        SavedScene {
            module: self.module.data(),
            entities,
            components,
            next_serial: switches.next_serial,
        }
        .serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(
        &self,
        deserializer: D,
    ) -> Result<Self::Decoded, D::Error> {
        SavedScene::deserialize(deserializer)?.check(&self.switches).map_err(D::Error::custom)
    }

    fn apply(&mut self, decoded: Self::Decoded) {
        let switches = &mut self.switches;
        refill(&mut switches.entities, &mut self.entities, decoded.entities);
        refill(&mut switches.components, &mut self.components, decoded.components);
        let enabled = switches.entities.iter().filter(|(_, entry)| entry.on_roster);
        switches.roster.clear();
        switches.roster.extend(enabled.map(|(handle, entry)| (entry.serial, EntityId(handle))));
        (switches.roster_changed, switches.next_serial) = (true, decoded.next_serial);
        *self.module.data_mut() = decoded.module;
    }
}

/// Joins each entry with its object, which is in `by_slot`.
fn objects<'a, Entry, T, U>(
    entries: &Pool<Entry>,
    by_slot: &'a [Option<T>],
    join: impl Fn(&Entry, &'a T) -> U,
) -> Pool<U> {
    let values: Vec<_> =
        entries.iter().filter_map(|(handle, _)| by_slot[handle.index()].as_ref()).collect();
    entries.map(|position, entry| join(entry, values[position]))
}

fn refill<Entry, T>(
    entries: &mut Pool<Entry>,
    by_slot: &mut [Option<T>],
    (new, values): (Pool<Entry>, Vec<T>),
) {
    entries.refill(new);
    by_slot.fill_with(|| None);
    for ((handle, _), value) in entries.iter().zip(values) {
        by_slot[handle.index()] = Some(value);
    }
}

/// It saves where its ids have come to. Its jobs are code, so it must be idle, in a load too.
impl<J: Job> Save for Pipeline<J> {
    type Decoded = u64;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.pending > 0 {
            return Err(ser::Error::custom("the pipeline has jobs under way"));
        }
        self.finished.serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<u64, D::Error> {
        match u64::deserialize(deserializer)? {
            _ if self.pending > 0 => Err(D::Error::custom("the pipeline has jobs under way")),
            finished @ ..=MAX_COUNT => Ok(finished),
            _ => Err(D::Error::custom("the pipeline's count of jobs is out of range")),
        }
    }

    fn apply(&mut self, finished: u64) {
        self.finished = finished;
    }
}
