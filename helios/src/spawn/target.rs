use super::{Handle, Pool};
use crate::Full;

/// A store that entities of type `E` are spawned into.
///
/// `E` is a parameter of the trait so that you can implement it for another crate's world:
/// the orphan rule allows `impl SpawnTarget<Enemy> for hecs::World` wherever `Enemy` is yours.
pub trait SpawnTarget<E> {
    /// Names a spawned entity.
    type Handle;

    /// How many more entities fit. A store that grows without limit should answer with a budget,
    /// because [`Amount::all_free`](super::Amount::all_free) spawns this many.
    fn free_slots(&self) -> usize;

    /// Adds an entity.
    ///
    /// # Errors
    /// Hands the entity back if there is no room.
    fn spawn(&mut self, entity: E) -> Result<Self::Handle, Full<E>>;

    /// Removes an entity. A stale handle must do nothing.
    fn despawn(&mut self, handle: Self::Handle);
}

impl<E> SpawnTarget<E> for Pool<E> {
    type Handle = Handle<E>;

    fn free_slots(&self) -> usize {
        self.free_slots()
    }

    fn spawn(&mut self, entity: E) -> Result<Handle<E>, Full<E>> {
        self.insert(entity)
    }

    fn despawn(&mut self, handle: Handle<E>) {
        self.remove(handle);
    }
}
