use core::fmt;
use core::marker::PhantomData;

use super::{Despawn, PlanConfirmed, Pool, ScheduledPlan, Spawn, SpawnTarget};
use crate::EventWriter;
use crate::util::{Reserved, clone_fields};

/// The manager that spawns entities of type `E` into the target `T`, and despawns them.
///
/// [`spawn`](Self::spawn), [`despawn`](Self::despawn) and [`plan`](Self::plan) are command handlers.
/// What they receive is carried out at the next manager flush, in the order received.
pub struct SpawnManager<E, T: SpawnTarget<E> = Pool<E>> {
    pub(super) requests: Reserved<ManagerRequest<E, T::Handle>>,
    pub(super) refused: u64,
}

clone_fields!([E: Clone, T: SpawnTarget<E, Handle: Clone>] SpawnManager<E, T> { requests, refused });

/// A command that the manager has received, and carries out at its next flush.
#[derive(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum ManagerRequest<E, H> {
    Spawn(E),
    Despawn(H),
    Plan(ScheduledPlan<E>),
}

impl<E, T: SpawnTarget<E>> SpawnManager<E, T> {
    /// Reserves room for `capacity` commands between two flushes, which is usually the sum of their
    /// declared capacities. If more arrive, the manager allocates rather than lose one.
    pub fn new(capacity: usize) -> Self {
        Self { requests: Reserved::new(capacity), refused: 0 }
    }

    /// Receives a [`Spawn`]. If the target turns out to be full, the entity is dropped and counted
    /// in [`refused`](Self::refused).
    pub fn spawn(&mut self, Spawn(entity): Spawn<E>) {
        self.requests.push(ManagerRequest::Spawn(entity));
    }

    /// Receives a [`Despawn`].
    pub fn despawn(&mut self, Despawn(handle): Despawn<T::Handle>) {
        self.requests.push(ManagerRequest::Despawn(handle));
    }

    /// Receives a [`ScheduledPlan`].
    pub fn plan(&mut self, plan: ScheduledPlan<E>) {
        self.requests.push(ManagerRequest::Plan(plan));
    }

    /// Carries out what was received, and confirms each plan with the number really spawned.
    pub fn flush(&mut self, target: &mut T, mut confirmations: EventWriter<'_, PlanConfirmed<E>>) {
        if self.requests.is_empty() {
            return;
        }
        for request in self.requests.drain(..) {
            match request {
                ManagerRequest::Spawn(entity) => {
                    self.refused =
                        self.refused.saturating_add(target.spawn(entity).is_err().into());
                }
                ManagerRequest::Despawn(handle) => target.despawn(handle),
                ManagerRequest::Plan(plan) => confirmations.push(carry_out(plan, target)),
            }
        }
    }

    /// How many [`Spawn`] commands have found the target full.
    pub fn refused(&self) -> u64 {
        self.refused
    }
}

fn carry_out<E>(plan: ScheduledPlan<E>, target: &mut impl SpawnTarget<E>) -> PlanConfirmed<E> {
    let entities = plan.profile.entities(plan.amount.min(target.free_slots()), plan.random);
    let spawned = entities.map_while(|entity| target.spawn(entity).ok()).count();
    PlanConfirmed { rule: plan.rule, spawned, ticket: plan.ticket, entity: PhantomData }
}

impl<E, T: SpawnTarget<E>> fmt::Debug for SpawnManager<E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SpawnManager")
            .field("requests", &self.requests.len())
            .field("refused", &self.refused)
            .finish()
    }
}
