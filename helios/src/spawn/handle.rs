use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::num::NonZeroU32;

/// Names one value of a [`Pool`](super::Pool). Once that value is removed, it never resolves again.
///
/// A handle belongs to the pool that issued it, and to that pool's clones. Another pool of the same
/// type may resolve it to an unrelated value.
pub struct Handle<T> {
    pub(super) slot: u32,
    pub(super) generation: NonZeroU32,
    value: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    pub(super) fn new(slot: u32, generation: NonZeroU32) -> Self {
        Self { slot, generation, value: PhantomData }
    }

    /// The slot's number: below the pool's capacity and unique among live values, so it can index
    /// a table kept beside the pool.
    pub fn index(self) -> usize {
        self.slot as usize
    }

    fn key(self) -> (u32, NonZeroU32) {
        (self.slot, self.generation)
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl<T> Eq for Handle<T> {}

impl<T> PartialOrd for Handle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Handle<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({}v{})", self.slot, self.generation)
    }
}

static_assertions::assert_eq_size!(Option<Handle<u8>>, u64);
