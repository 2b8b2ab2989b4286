//! Shows a world to the inspector: as a map from each entity's id to its parts.
#![allow(unsafe_code)]

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use super::World;
use crate::encoding::value::{Cut, Handle, Name, Node, Value, View};

impl World {
    pub(super) fn show(&self, view: View<'_>) -> Option<Value> {
        if let Some(step) = view.path.first() {
            // A handle may be typed as hecs prints it, as in `7v1`.
            let id = step.text.split('v').next()?.parse().ok()?;
            let is_live = self.archetypes().any(|archetype| archetype.ids().contains(&id));
            // SAFETY: The id has just been found in an archetype.
            return is_live.then(|| unsafe { self.show_entity(id, view.inward()) })?;
        }
        let entries = self.lowest_ids(view.limit).into_iter().filter_map(|id| {
            // SAFETY: The id is from an archetype.
            Some((Value(Node::Integer(id.into())), unsafe { self.show_entity(id, view) }?))
        });
        let shown: Vec<_> = entries.collect();
        Some(Value(Node::Map(Cut { more: self.len() as usize - shown.len(), shown: shown.into() })))
    }

    /// In order. A large world costs one comparison for most of its entities.
    fn lowest_ids(&self, count: usize) -> Vec<u32> {
        let mut lowest = BinaryHeap::new();
        for &id in self.archetypes().flat_map(::hecs::Archetype::ids) {
            if lowest.len() < count {
                lowest.push(id);
            } else if let Some(mut highest) = lowest.peek_mut().filter(|highest| id < **highest) {
                *highest = id;
            }
        }
        lowest.into_sorted_vec()
    }

    /// # Safety
    ///
    /// A live entity has this id.
    unsafe fn show_entity(&self, id: u32, view: View<'_>) -> Option<Value> {
        // SAFETY: It asks the same as this function does.
        let entity = self.entity(unsafe { self.find_entity_from_id(id) }).ok()?;
        let savers = &self.listed().savers;
        let mut parts = entity.component_types().filter_map(|part| {
            let saver = savers.get(&part)?;
            Some((saver.name, saver.codec.as_deref()?))
        });
        if let Some(step) = view.path.first() {
            return parts.find(|&(name, _)| name == step.text)?.1.show(entity, view.inward());
        }
        let mut parts: Vec<_> =
            parts.filter_map(|(name, codec)| Some((name, codec.show(entity, view)?))).collect();
        parts.sort_unstable_by_key(|&(name, _)| name);
        let handle = Handle(entity.entity().to_bits().get());
        Some(Value::named(Name::Entity(handle), Value(Node::Fields(parts.into()))))
    }
}
