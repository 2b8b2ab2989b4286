use alloc::vec::Vec;
use core::iter;

use super::{Component, ComponentId, Context, EntityId, Switches, Tick};
use crate::util::clone_fields;
use crate::{Full, Time};

/// A game module `M`, entities `E` and their components `K`, which tick in a fixed order.
///
/// There are three stages: `pre_tick`, `tick` and `post_tick`. Each calls the module, then the
/// enabled entities in the order they were added; disabled ones are not even visited. In `tick`,
/// each entity is followed by its enabled components, in the order they were attached.
///
/// For objects of several types, let `E` or `K` be an enum or a boxed trait object.
#[derive(Debug)]
pub struct Scene<M, E, K = ()> {
    /// The game module, which always ticks.
    pub module: M,
    /// The entities and the components are indexed by the slots of their ids. They are kept apart
    /// from `switches`, because an object borrows that mutably while it ticks.
    pub(super) entities: Vec<Option<E>>,
    pub(super) components: Vec<Option<K>>,
    pub(super) switches: Switches,
}

clone_fields!([M: Clone, E: Clone, K: Clone] Scene<M, E, K> {
    module, entities, components, switches
});

impl<M, E, K> Scene<M, E, K> {
    /// Reserves room for so many entities, and for so many components among them all.
    ///
    /// # Panics
    /// If either exceeds `u32::MAX`.
    pub fn new(module: M, entities: usize, components: usize) -> Self {
        Self {
            module,
            switches: Switches::new(entities, components),
            entities: iter::repeat_with(|| None).take(entities).collect(),
            components: iter::repeat_with(|| None).take(components).collect(),
        }
    }

    /// Adds an entity, which is off until enabled.
    ///
    /// # Errors
    /// Hands the entity back if the scene is full.
    pub fn add(&mut self, entity: E) -> Result<EntityId, Full<E>> {
        let Some(id) = self.switches.add_entity() else { return Err(Full(entity)) };
        self.entities[id.0.index()] = Some(entity);
        Ok(id)
    }

    /// Takes an entity out and drops its components. A stale id gives `None`.
    pub fn remove(&mut self, id: EntityId) -> Option<E> {
        while let Some(component) = self.switches.first_component(id) {
            self.detach(component);
        }
        self.switches.remove_entity(id)?;
        self.entities[id.0.index()].take()
    }

    /// Removes every entity and component. The module stays.
    pub fn clear(&mut self) {
        self.switches.clear();
        self.entities.fill_with(|| None);
        self.components.fill_with(|| None);
    }

    /// Appends a component to an entity's. It is off until enabled.
    ///
    /// # Errors
    /// Hands the component back if it has no place: the scene is full, or `owner` is stale.
    pub fn attach(&mut self, owner: EntityId, component: K) -> Result<ComponentId, Full<K>> {
        let Some(id) = self.switches.add_component(owner) else { return Err(Full(component)) };
        self.components[id.0.index()] = Some(component);
        Ok(id)
    }

    /// Takes a component out. A stale id gives `None`.
    pub fn detach(&mut self, id: ComponentId) -> Option<K> {
        self.switches.remove_component(id)?;
        self.components[id.0.index()].take()
    }

    /// Borrows an entity, unless the id is stale.
    pub fn entity(&self, id: EntityId) -> Option<&E> {
        self.entities.get(id.0.index())?.as_ref().filter(|_| self.switches.contains(id))
    }

    /// Borrows an entity mutably, unless the id is stale.
    pub fn entity_mut(&mut self, id: EntityId) -> Option<&mut E> {
        self.entities.get_mut(id.0.index())?.as_mut().filter(|_| self.switches.contains(id))
    }

    /// Borrows a component, unless the id is stale.
    pub fn component(&self, id: ComponentId) -> Option<&K> {
        self.components.get(id.0.index())?.as_ref().filter(|_| self.switches.contains(id))
    }

    /// Borrows a component mutably, unless the id is stale.
    pub fn component_mut(&mut self, id: ComponentId) -> Option<&mut K> {
        self.components.get_mut(id.0.index())?.as_mut().filter(|_| self.switches.contains(id))
    }

    /// Every entity, enabled or not, in no particular order.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, &E)> {
        self.switches.entity_ids().filter_map(|id| Some((id, self.entity(id)?)))
    }

    /// Asks which objects tick.
    pub fn switches(&self) -> &Switches {
        &self.switches
    }

    /// Turns objects on and off.
    pub fn switches_mut(&mut self) -> &mut Switches {
        &mut self.switches
    }

    /// Runs all three stages. Where `C` is a resource, this method is a system as it stands.
    pub fn update<C: ?Sized>(&mut self, time: &Time, shared: &mut C)
    where
        M: Tick<C>,
        E: Tick<C>,
        K: Component<E, C>,
    {
        self.pre_tick(shared);
        self.tick(time, shared);
        self.post_tick(shared);
    }

    /// Runs the first stage alone.
    pub fn pre_tick<C: ?Sized>(&mut self, shared: &mut C)
    where
        M: Tick<C>,
        E: Tick<C>,
    {
        self.run_stage(shared, M::pre_tick, |_, entity, _, context| entity.pre_tick(context));
    }

    /// Runs the second stage alone, components included.
    pub fn tick<C: ?Sized>(&mut self, time: &Time, shared: &mut C)
    where
        M: Tick<C>,
        E: Tick<C>,
        K: Component<E, C>,
    {
        let delta = time.delta();
        self.run_stage(
            shared,
            |module, context| module.tick(delta, context),
            |id, entity, components, context| {
                entity.tick(delta, context);
                context.component = context.switches.first_component(id);
                while let Some(id) = context.component {
                    if context.switches.is_ticking(id)
                        && let Some(component) = &mut components[id.0.index()]
                    {
                        component.tick(entity, delta, context);
                    }
                    context.component = context.switches.next_component(id);
                }
            },
        );
    }

    /// Runs the third stage alone.
    pub fn post_tick<C: ?Sized>(&mut self, shared: &mut C)
    where
        M: Tick<C>,
        E: Tick<C>,
    {
        self.run_stage(shared, M::post_tick, |_, entity, _, context| entity.post_tick(context));
    }

    fn run_stage<C: ?Sized>(
        &mut self,
        shared: &mut C,
        call_module: impl FnOnce(&mut M, &mut Context<'_, C>),
        call_entity: impl Fn(EntityId, &mut E, &mut [Option<K>], &mut Context<'_, C>),
    ) {
        let enabled = self.switches.settle_roster();
        let switches = &mut self.switches;
        let mut context = Context { shared, switches, entity: None, component: None };
        call_module(&mut self.module, &mut context);
        for place in 0..enabled {
            context.entity = context.switches.rostered(place);
            if let Some(id) = context.entity
                && let Some(entity) = &mut self.entities[id.0.index()]
            {
                call_entity(id, entity, &mut self.components, &mut context);
            }
        }
    }
}
