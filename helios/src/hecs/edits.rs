#![allow(unsafe_code, reason = "`derive(Param)` has it, and is not foreign to this crate")]

use core::fmt;
use std::sync::MutexGuard;

use ::hecs::{Bundle, Component, DynamicBundle, Entity, EntityBuilder};

use super::World;
use super::turn::{Edit, Turns};
use super::waiting::{Backlog, Waiting};
use crate::{CommandWriter, Param, Parts};

/// A system's handle for spawning and despawning entities, and for changing which components they have.
///
/// Each call is a command: it takes effect at the next flush, in the order given. An edit of an entity
/// that is gone by then does nothing. It allocates when more edits wait than ever before.
/// The edits of a manager take effect after the managers, and those made in `run` before it returns.
///
/// It conflicts with another `Edits` and with a plain borrow of [`World`], but never with a
/// [`Query`](super::Query).
///
/// ```
/// use helios::hecs::{Edits, Entity, Query};
///
/// struct Fuse(u32);
/// struct Smoke;
/// struct Source(Entity);
///
/// fn burn(mut bombs: Query<(Entity, &mut Fuse)>, mut edits: Edits) {
///     for (bomb, fuse) in bombs.iter() {
///         fuse.0 -= 1;
///         if fuse.0 == 0 {
///             edits.remove::<(Fuse,)>(bomb);
///             edits.spawn((Smoke, Source(bomb)));
///         }
///     }
/// }
/// ```
#[derive(Param)]
#[param(crate = crate)]
pub struct Edits<'w> {
    world: Parts<'w, World, ()>,
    turns: Turns<'w>,
    /// Taken at the first edit.
    #[param(default)]
    backlog: Option<MutexGuard<'w, Backlog>>,
}

// Edits are rare beside the loop that decides on them. Inlined, they would keep its body from being so.
impl<'w> Edits<'w> {
    pub(crate) fn new(world: Parts<'w, World, ()>, turns: CommandWriter<'w, Edit>) -> Self {
        Self { world, turns: Turns(turns), backlog: None }
    }

    /// Spawns an entity with a tuple of components. Its handle can be stored and edited at once.
    #[inline(never)]
    pub fn spawn(&mut self, components: impl DynamicBundle + Send + 'static) -> Entity {
        let entity = self.world.whole().reserve_entity();
        self.take_turn().spawn(entity, components);
        entity
    }

    /// Gives an entity a tuple of components, in place of any that it has of the same types.
    #[inline(never)]
    pub fn insert(&mut self, entity: Entity, components: impl DynamicBundle + Send + 'static) {
        self.take_turn().insert(entity, components);
    }

    /// Gives an entity one component.
    #[inline]
    pub fn insert_one(&mut self, entity: Entity, component: impl Component) {
        self.insert(entity, (component,));
    }

    /// Drops a tuple of components from an entity. As in hecs, it does nothing unless all are there.
    #[inline(never)]
    pub fn remove<B: Bundle + 'static>(&mut self, entity: Entity) {
        self.take_turn().remove::<B>(entity);
    }

    /// Drops one component from an entity.
    #[inline]
    pub fn remove_one<C: Component>(&mut self, entity: Entity) {
        self.remove::<(C,)>(entity);
    }

    /// Drops an entity with all its components.
    #[inline(never)]
    pub fn despawn(&mut self, entity: Entity) {
        self.take_turn().despawn(entity);
    }

    /// Spawns an entity with what `builder` holds, and leaves that empty. It is for components that are
    /// chosen at run time.
    #[inline(never)]
    pub fn spawn_built(&mut self, builder: &mut EntityBuilder) -> Entity {
        let entity = self.world.whole().reserve_entity();
        self.take_turn().spawn_built(entity, builder);
        entity
    }

    #[inline]
    fn take_turn(&mut self) -> &mut Waiting {
        let backlog = self.backlog.get_or_insert_with(|| self.world.whole().begin_edits());
        let (waiting, ticket) = backlog.current();
        if let Some(ticket) = ticket {
            self.turns.0.push(Edit(ticket));
        }
        waiting
    }
}

/// A system that despawns every entity with a `T`, as in `exit(Mode::Running) { despawn_all::<InLevel> }`.
///
/// It is one edit, so it also takes the entities that earlier edits spawn.
pub fn despawn_all<T: Component>(mut edits: Edits) {
    edits.take_turn().despawn_all::<T>();
}

impl fmt::Debug for Edits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Edits").finish_non_exhaustive()
    }
}
