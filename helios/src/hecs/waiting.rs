//! The edits that wait for a flush.
//!
//! hecs's own `CommandBuffer` runs only as a whole, and finds the archetype anew for each bundle. These
//! run one at a time, and keep their bundles' types, for which hecs remembers the archetype.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::any::{Any, TypeId};

use ::hecs::{Bundle, DynamicBundle, Entity, TypeIdMap};

#[derive(Default)]
pub(super) struct Waiting {
    changes: VecDeque<(Entity, Change)>,
    /// A queue for each type of bundle, which is kept for its memory.
    queues: Vec<Box<dyn Bundles>>,
    queue_of: TypeIdMap<QueueId>,
}

#[derive(Clone, Copy)]
struct QueueId(usize);

enum Change {
    /// Inserts the first bundle of this queue.
    Insert(QueueId),
    Remove(fn(&mut ::hecs::World, Entity)),
    Despawn,
}

trait Bundles: Any + Send {
    fn insert_first(&mut self, world: &mut ::hecs::World, entity: Entity);
}

impl<B: DynamicBundle + Send + 'static> Bundles for VecDeque<B> {
    fn insert_first(&mut self, world: &mut ::hecs::World, entity: Entity) {
        if let Some(bundle) = self.pop_front() {
            world.insert(entity, bundle).ok();
        }
    }
}

impl Waiting {
    pub(super) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    #[inline]
    pub(super) fn insert<B: DynamicBundle + Send + 'static>(&mut self, entity: Entity, bundle: B) {
        let id = *self.queue_of.entry(TypeId::of::<B>()).or_insert_with(|| {
            self.queues.push(Box::new(VecDeque::<B>::new()));
            QueueId(self.queues.len() - 1)
        });
        let queue: &mut dyn Any = &mut *self.queues[id.0];
        queue.downcast_mut::<VecDeque<B>>().expect("it was filed by its type").push_back(bundle);
        self.changes.push_back((entity, Change::Insert(id)));
    }

    #[inline]
    pub(super) fn remove<B: Bundle + 'static>(&mut self, entity: Entity) {
        let remove = |world: &mut ::hecs::World, entity| drop(world.remove::<B>(entity));
        self.changes.push_back((entity, Change::Remove(remove)));
    }

    #[inline]
    pub(super) fn despawn(&mut self, entity: Entity) {
        self.changes.push_back((entity, Change::Despawn));
    }

    #[inline]
    pub(super) fn apply_next(&mut self, world: &mut ::hecs::World) {
        match self.changes.pop_front() {
            Some((entity, Change::Insert(id))) => self.queues[id.0].insert_first(world, entity),
            Some((entity, Change::Remove(remove))) => remove(world, entity),
            Some((entity, Change::Despawn)) => world.despawn(entity).unwrap_or_default(),
            // The world was replaced while the command waited.
            None => {}
        }
    }
}
