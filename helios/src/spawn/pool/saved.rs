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

impl<T> Pool<T> {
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
        let saved = SavedPool { capacity: self.capacity, ..SavedPool::deserialize(deserializer)? };
        Self::from_saved(saved).map_err(D::Error::custom)
    }

    fn apply(&mut self, mut decoded: Self) {
        fn refill<T>(reserved: &mut Vec<T>, with: &mut Vec<T>) {
            reserved.clear();
            reserved.append(with);
        }

        refill(&mut self.handles, &mut decoded.handles);
        refill(&mut self.positions, &mut decoded.positions);
        refill(&mut self.recycled, &mut decoded.recycled);
        (self.capacity, self.unused) = (decoded.capacity, decoded.unused);
        refill(&mut self.values, &mut decoded.values);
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
