use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::num::NonZeroU32;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Handle, Pool};
use crate::save::Save;

/// Every slot that has been used is in exactly one of `handles`, `free` and `retired`.
#[derive(Serialize, Deserialize)]
struct SavedPool<Values, Handles> {
    capacity: u32,
    generation_limit: NonZeroU32,
    values: Values,
    handles: Handles,
    free: Handles,
    retired: Vec<u32>,
}

impl<T> Handle<T> {
    /// The same handle, for a pool that [`Pool::map`] has made.
    pub(crate) fn cast<U>(self) -> Handle<U> {
        Handle::new(self.slot, self.generation)
    }
}

impl<T> Pool<T> {
    /// A pool with the same handles. `map` is given each value with its position in `values()`.
    pub(crate) fn map<U>(&self, mut map: impl FnMut(usize, &T) -> U) -> Pool<U> {
        let cast = |handles: &[Handle<T>]| handles.iter().map(|handle| handle.cast()).collect();
        let Self { capacity, unused, generation_limit, .. } = *self;
        let mut pool =
            Pool { capacity, unused, ..Pool::with_generation_limit(0, generation_limit) };
        pool.values
            .extend(self.values.iter().enumerate().map(|(position, value)| map(position, value)));
        (*pool.handles, *pool.recycled) = (cast(&self.handles), cast(&self.recycled));
        pool.positions.extend_from_slice(&self.positions);
        pool
    }

    pub(crate) fn into_values(mut self) -> impl Iterator<Item = T> {
        core::mem::take(&mut *self.values).into_iter()
    }

    pub(crate) fn with_capacity_of<U>(self, other: &Pool<U>) -> Result<Self, String> {
        Ok(Self {
            capacity: other.capacity,
            unused: unused(other.capacity, self.positions.len())?,
            ..self
        })
    }

    /// Takes on `other`, but keeps its own memory and its generation limit.
    pub(crate) fn refill(&mut self, mut other: Self) {
        fn replace<T>(reserved: &mut Vec<T>, with: &mut Vec<T>) {
            reserved.clear();
            reserved.append(with);
        }

        replace(&mut self.handles, &mut other.handles);
        replace(&mut self.positions, &mut other.positions);
        replace(&mut self.recycled, &mut other.recycled);
        (self.capacity, self.unused) = (other.capacity, other.unused);
        replace(&mut self.values, &mut other.values);
    }

    fn retired(&self) -> Vec<u32> {
        if self.positions.len() == self.handles.len() + self.recycled.len() {
            return Vec::new();
        }
        let mut is_retired = alloc::vec![true; self.positions.len()];
        for handle in self.handles.iter().chain(&*self.recycled) {
            is_retired[handle.index()] = false;
        }
        (0..).zip(is_retired).filter_map(|(slot, is_retired)| is_retired.then_some(slot)).collect()
    }

    /// It reserves no room beyond the values, since a file can claim any capacity.
    fn from_saved(saved: SavedPool<Vec<T>, Vec<Handle<T>>>) -> Result<Self, String> {
        const UNSEEN: usize = usize::MAX;
        let SavedPool { capacity, generation_limit, values, handles, free, retired } = saved;
        let used = handles.len() + free.len() + retired.len();
        let mut positions = alloc::vec![UNSEEN; used];
        let slots = handles.iter().chain(&free).map(|handle| handle.slot).chain(retired);
        for (position, slot) in slots.enumerate() {
            match positions.get_mut(slot as usize) {
                Some(place @ &mut UNSEEN) => *place = position,
                _ => return Err(format!("the pool's slot {slot} is out of place")),
            }
        }
        if values.len() != handles.len() {
            return Err("the pool does not have one handle for each value".into());
        }
        let mut pool = Self {
            capacity,
            unused: unused(capacity, used)?,
            ..Self::with_generation_limit(0, generation_limit)
        };
        (*pool.values, *pool.handles, *pool.positions, *pool.recycled) =
            (values, handles, positions, free);
        Ok(pool)
    }
}

fn unused(capacity: u32, used: usize) -> Result<u32, String> {
    let unused = u32::try_from(used).ok().and_then(|used| capacity.checked_sub(used));
    unused.ok_or_else(|| {
        format!("the pool has used {used} slots, which is beyond its capacity of {capacity}")
    })
}

impl<T: Serialize> Serialize for Pool<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { capacity, generation_limit, .. } = *self;
        let (values, handles, free) = (&**self.values, &**self.handles, &**self.recycled);
        SavedPool { capacity, generation_limit, values, handles, free, retired: self.retired() }
            .serialize(serializer)
    }
}

/// For a pool inside another type. It has the saved capacity, and allocates as it fills up again.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pool<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_saved(SavedPool::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// For a pool that is a resource. It keeps its capacity, its generation limit and its memory.
impl<T: Serialize + DeserializeOwned + 'static> Save for Pool<T> {
    type Decoded = Self;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)?.with_capacity_of(self).map_err(D::Error::custom)
    }

    fn apply(&mut self, decoded: Self) {
        self.refill(decoded);
    }
}

impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.slot, self.generation).serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(slot, generation)| Self::new(slot, generation))
    }
}
