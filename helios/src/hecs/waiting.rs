//! The edits that wait to be carried out.
//!
//! hecs's own `CommandBuffer` runs only as a whole, and finds the archetype anew for each bundle. These
//! run one at a time, and keep their bundles' types, for which hecs remembers the archetype.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::mem;

use ::hecs::{Bundle, Component, DynamicBundle, Entity, EntityBuilder, TypeIdMap, With};

use super::turn::Ticket;
use super::unborn::Unborn;
use crate::param::Mode;

/// All the waiting edits of one world.
#[derive(Default)]
pub(super) struct Backlog {
    /// Those that wait for their commands.
    pub(super) queued: Waiting,
    /// Those that wait for the end of [`Mode::Direct`], and so overtake the others.
    pub(super) direct: Waiting,
    pub(super) mode: Mode,
}

impl Backlog {
    /// Where the next edit goes, and the ticket of its command if it needs one.
    #[inline]
    pub(super) fn current(&mut self) -> (&mut Waiting, Option<Ticket>) {
        match self.mode {
            Mode::Direct => (&mut self.direct, None),
            Mode::Queued => {
                let ticket = *self.queued.ticket.get_or_insert_with(Ticket::draw);
                (&mut self.queued, Some(ticket))
            }
        }
    }

    /// Makes sure that the edits from now on have a ticket of their own.
    pub(super) fn begin_call(&mut self) {
        self.queued.ticket = None;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.queued.edits.is_empty() && self.direct.edits.is_empty()
    }

    /// Hands over the entities whose spawns have been added since the last call, and says if there were any.
    #[inline]
    pub(super) fn report_spawns(&mut self, unborn: &mut Unborn) -> bool {
        let are_any = !(self.queued.reserved.is_empty() && self.direct.reserved.is_empty());
        if are_any {
            let reserved = self.queued.reserved.drain(..).chain(self.direct.reserved.drain(..));
            reserved.for_each(|entity| unborn.add(entity));
        }
        are_any
    }
}

/// Edits in the order given. Each queue of bundles has exactly those that the edits name, in that order.
#[derive(Default)]
pub(super) struct Waiting {
    edits: VecDeque<(Option<Ticket>, Change)>,
    ticket: Option<Ticket>,
    /// A queue for each type of bundle, which is kept for its memory.
    queues: Vec<Box<dyn Bundles>>,
    queue_of: TypeIdMap<QueueId>,
    reserved: Vec<Entity>,
    /// Room for the handles of one `despawn_all`.
    doomed: Vec<Entity>,
}

#[derive(Clone, Copy)]
struct QueueId(usize);

enum Change {
    /// Gives a reserved entity the first bundle of this queue.
    Spawn(Entity, QueueId),
    Insert(Entity, QueueId),
    Remove(Entity, fn(&mut ::hecs::World, Entity)),
    Despawn(Entity),
    /// Despawns the entities that the function finds.
    DespawnAll(fn(&mut ::hecs::World, &mut Vec<Entity>)),
}

trait Bundles: Any + Send {
    /// Drops the bundle if the entity does not exist.
    fn insert_first(&mut self, world: &mut ::hecs::World, entity: Entity);
}

impl<B: DynamicBundle + Send + 'static> Bundles for VecDeque<B> {
    fn insert_first(&mut self, world: &mut ::hecs::World, entity: Entity) {
        if let Some(bundle) = self.pop_front() {
            world.insert(entity, bundle).ok();
        }
    }
}

/// The contents of builders. One that has been emptied is traded for the next, with its memory.
#[derive(Default)]
struct Builders {
    full: VecDeque<EntityBuilder>,
    empty: Vec<EntityBuilder>,
}

impl Bundles for Builders {
    fn insert_first(&mut self, world: &mut ::hecs::World, entity: Entity) {
        if let Some(mut builder) = self.full.pop_front() {
            world.insert(entity, builder.build()).ok();
            self.empty.push(builder);
        }
    }
}

impl Waiting {
    #[inline]
    fn queue<Q: Bundles + Default>(&mut self) -> (QueueId, &mut Q) {
        let id = *self.queue_of.entry(TypeId::of::<Q>()).or_insert_with(|| {
            self.queues.push(Box::new(Q::default()));
            QueueId(self.queues.len() - 1)
        });
        let queue: &mut dyn Any = &mut *self.queues[id.0];
        (id, queue.downcast_mut().expect("it was filed by its type"))
    }

    #[inline]
    fn store<B: DynamicBundle + Send + 'static>(&mut self, bundle: B) -> QueueId {
        let (id, queue) = self.queue::<VecDeque<B>>();
        queue.push_back(bundle);
        id
    }

    #[inline]
    fn push(&mut self, change: Change) {
        if let Change::Spawn(entity, _) = change {
            self.reserved.push(entity);
        }
        self.edits.push_back((self.ticket, change));
    }

    #[inline]
    pub(super) fn spawn(&mut self, entity: Entity, bundle: impl DynamicBundle + Send + 'static) {
        let queue = self.store(bundle);
        self.push(Change::Spawn(entity, queue));
    }

    pub(super) fn spawn_built(&mut self, entity: Entity, builder: &mut EntityBuilder) {
        let (queue, Builders { full, empty }) = self.queue();
        full.push_back(mem::replace(builder, empty.pop().unwrap_or_default()));
        self.push(Change::Spawn(entity, queue));
    }

    #[inline]
    pub(super) fn insert(&mut self, entity: Entity, bundle: impl DynamicBundle + Send + 'static) {
        let queue = self.store(bundle);
        self.push(Change::Insert(entity, queue));
    }

    #[inline]
    pub(super) fn remove<B: Bundle + 'static>(&mut self, entity: Entity) {
        self.push(Change::Remove(entity, |world, entity| drop(world.remove::<B>(entity))));
    }

    #[inline]
    pub(super) fn despawn(&mut self, entity: Entity) {
        self.push(Change::Despawn(entity));
    }

    pub(super) fn despawn_all<T: Component>(&mut self) {
        self.push(Change::DespawnAll(|world, found| {
            found.extend(world.query_mut::<With<Entity, &T>>());
        }));
    }

    /// The ticket of the first edit, if that waits for a command.
    #[inline]
    pub(super) fn first_ticket(&self) -> Option<Ticket> {
        self.edits.front()?.0
    }

    /// Carries out the first edit, and returns whether there was one.
    #[inline]
    pub(super) fn apply_first(&mut self, world: &mut ::hecs::World, unborn: &mut Unborn) -> bool {
        // An edit that is queued ahead of its entity's spawn was meant for another entity, in a world
        // that this one has replaced.
        if let Some(&(
            Some(_),
            Change::Insert(entity, _) | Change::Remove(entity, _) | Change::Despawn(entity),
        )) = self.edits.front()
            && unborn.contains(entity)
        {
            return self.cancel_first(world, unborn);
        }
        let Some((_, change)) = self.edits.pop_front() else { return false };
        match change {
            Change::Spawn(entity, queue) => {
                unborn.remove(entity);
                self.queues[queue.0].insert_first(world, entity);
            }
            Change::Insert(entity, queue) => self.queues[queue.0].insert_first(world, entity),
            Change::Remove(entity, remove) => remove(world, entity),
            Change::Despawn(entity) => world.despawn(entity).unwrap_or_default(),
            Change::DespawnAll(find) => {
                find(world, &mut self.doomed);
                self.doomed.drain(..).for_each(|entity| world.despawn(entity).unwrap_or_default());
            }
        }
        true
    }

    /// Drops the first edit, and the entity that it would have spawned.
    #[cold]
    pub(super) fn cancel_first(&mut self, world: &mut ::hecs::World, unborn: &mut Unborn) -> bool {
        let Some((_, change)) = self.edits.pop_front() else { return false };
        if let Change::Spawn(entity, _) = change {
            unborn.remove(entity);
            world.despawn(entity).unwrap_or_default();
        }
        if let Change::Spawn(_, queue) | Change::Insert(_, queue) = change {
            self.queues[queue.0].insert_first(world, Entity::DANGLING);
        }
        true
    }
}
