#[cfg(feature = "save")]
mod saved;

use core::fmt;
use core::num::NonZeroU32;

use super::Handle;
use crate::Full;
use crate::util::{Reserved, clone_fields};

/// A fixed number of slots with generational [`Handle`]s. The values lie side by side in one slice.
///
/// Inserting, removing and looking up take constant time and never allocate. Removing moves the
/// last value into the gap, so the order of iteration is repeatable but not that of insertion.
///
/// ```
/// let mut pool = helios::spawn::Pool::new(1);
/// let first = pool.insert("first").unwrap();
/// assert!(pool.insert("one too many").is_err());
///
/// pool.remove(first);
/// let second = pool.insert("second").unwrap();
/// assert_eq!((pool.get(first), pool.get(second)), (None, Some(&"second")));
/// ```
pub struct Pool<T> {
    values: Reserved<T>,
    /// The handle of each value, in the same order.
    handles: Reserved<Handle<T>>,
    /// For each slot used so far, where its value lies. `handles` tells whether it still does.
    positions: Reserved<usize>,
    /// The next handle of each slot that has been used and is free again.
    recycled: Reserved<Handle<T>>,
    capacity: u32,
    unused: u32,
    generation_limit: NonZeroU32,
}

clone_fields!([T: Clone] Pool<T> {
    values, handles, positions, recycled, capacity, unused, generation_limit
});

impl<T> Pool<T> {
    /// Reserves room for `capacity` values.
    ///
    /// # Panics
    /// If `capacity` exceeds `u32::MAX`.
    #[track_caller]
    pub fn new(capacity: usize) -> Self {
        Self::with_generation_limit(capacity, NonZeroU32::MAX)
    }

    /// Like [`new`](Self::new), but a slot retires after holding `limit` values, not `u32::MAX`.
    ///
    /// Generations never wrap, which would revive old handles: a retired slot stays empty. A low
    /// limit shows in a test what a very long run would do.
    ///
    /// # Panics
    /// If `capacity` exceeds `u32::MAX`.
    #[track_caller]
    pub fn with_generation_limit(capacity: usize, limit: NonZeroU32) -> Self {
        let Ok(slots) = u32::try_from(capacity) else {
            panic!("a pool holds at most {} values, but {capacity} were asked for", u32::MAX)
        };
        Self {
            values: Reserved::new(capacity),
            handles: Reserved::new(capacity),
            positions: Reserved::new(capacity),
            recycled: Reserved::new(capacity),
            capacity: slots,
            unused: slots,
            generation_limit: limit,
        }
    }

    /// The number of slots, retired ones included.
    pub fn capacity(&self) -> usize {
        self.capacity as usize
    }

    /// The number of values.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// How many more values fit.
    pub fn free_slots(&self) -> usize {
        self.recycled.len() + self.unused as usize
    }

    /// Adds a value.
    ///
    /// # Errors
    /// Hands the value back if no slot is free.
    pub fn insert(&mut self, value: T) -> Result<Handle<T>, Full<T>> {
        let Some(handle) = self.recycled.pop().or_else(|| self.open_slot()) else {
            return Err(Full(value));
        };
        self.positions[handle.index()] = self.values.len();
        self.values.push(value);
        self.handles.push(handle);
        Ok(handle)
    }

    /// Takes a value out. A stale handle gives `None` and changes nothing.
    pub fn remove(&mut self, handle: Handle<T>) -> Option<T> {
        self.position(handle).map(|position| self.remove_at(position))
    }

    /// Whether the handle's value is still here.
    pub fn contains(&self, handle: Handle<T>) -> bool {
        self.position(handle).is_some()
    }

    /// Borrows a value, unless the handle is stale.
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        self.values.get(self.position(handle)?)
    }

    /// Borrows a value mutably, unless the handle is stale.
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        let position = self.position(handle)?;
        self.values.get_mut(position)
    }

    /// All values.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// All values, mutably. Handles name places, so reordering the slice changes what they find.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Each value with its handle.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Handle<T>, &T)> {
        self.handles.iter().copied().zip(self.values.iter())
    }

    /// Each value, mutably, with its handle.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (Handle<T>, &mut T)> {
        self.handles.iter().copied().zip(self.values.iter_mut())
    }

    /// Visits each value once, and removes those for which `keep` returns `false`.
    pub fn retain(&mut self, mut keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        // Backwards, so that the value which fills a gap has been visited already.
        for position in (0..self.len()).rev() {
            if !keep(self.handles[position], &mut self.values[position]) {
                self.remove_at(position);
            }
        }
    }

    /// Removes every value. All handles issued so far become stale.
    pub fn clear(&mut self) {
        self.retain(|_, _| false);
    }

    fn position(&self, handle: Handle<T>) -> Option<usize> {
        let position = *self.positions.get(handle.index())?;
        (*self.handles.get(position)? == handle).then_some(position)
    }

    fn open_slot(&mut self) -> Option<Handle<T>> {
        let slot = self.capacity - self.unused;
        self.unused = self.unused.checked_sub(1)?;
        self.positions.push(0);
        Some(Handle::new(slot, NonZeroU32::MIN))
    }

    fn remove_at(&mut self, position: usize) -> T {
        let removed = self.handles.swap_remove(position);
        if let Some(moved) = self.handles.get(position) {
            self.positions[moved.index()] = position;
        }
        if removed.generation < self.generation_limit {
            self.recycled.push(Handle::new(removed.slot, removed.generation.saturating_add(1)));
        }
        self.values.swap_remove(position)
    }
}

impl<T: fmt::Debug> fmt::Debug for Pool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
