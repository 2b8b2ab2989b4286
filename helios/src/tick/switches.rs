//! Which objects exist, how they belong together, and which of them tick.

use crate::spawn::{Handle, Pool};
use crate::util::{Reserved, clone_fields};

/// Names an entity of a [`Scene`](super::Scene). It goes stale, harmlessly, with its removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct EntityId(pub(super) Handle<EntityEntry>);

/// Names a component of a [`Scene`](super::Scene). It goes stale, harmlessly, with its removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct ComponentId(pub(super) Handle<ComponentEntry>);

/// Either kind of id. [`Switches`] takes both as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum ObjectId {
    /// An entity.
    Entity(EntityId),
    /// A component.
    Component(ComponentId),
}

impl From<EntityId> for ObjectId {
    fn from(id: EntityId) -> Self {
        Self::Entity(id)
    }
}

impl From<ComponentId> for ObjectId {
    fn from(id: ComponentId) -> Self {
        Self::Component(id)
    }
}

/// Whether an object ticks. A component obeys the lesser of its own switch and its owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Switch {
    Never,
    Off,
    On,
}

#[derive(Clone, Debug)]
pub(super) struct EntityEntry {
    pub(super) switch: Switch,
    /// Its rank in the order of addition.
    pub(super) serial: u64,
    /// Whether [`Switches::roster`] lists the entity, which it may do for a while after a `disable`.
    pub(super) on_roster: bool,
    pub(super) first_component: Option<ComponentId>,
}

#[derive(Clone, Debug)]
pub(super) struct ComponentEntry {
    pub(super) switch: Switch,
    pub(super) owner: EntityId,
    pub(super) next: Option<ComponentId>,
}

/// Says which entities and components of a [`Scene`](super::Scene) tick. Each is off until enabled.
///
/// Disabling takes effect at once. An entity that is enabled in the middle of a stage (`pre_tick`,
/// `tick` or `post_tick`) is called from the next stage on, and a component from its next turn on.
#[derive(Debug)]
pub struct Switches {
    pub(super) entities: Pool<EntityEntry>,
    pub(super) components: Pool<ComponentEntry>,
    /// The entities that a stage visits: all that are enabled, and some that were until lately.
    pub(super) roster: Reserved<(u64, EntityId)>,
    pub(super) roster_changed: bool,
    pub(super) next_serial: u64,
}

clone_fields!([] Switches { entities, components, roster, roster_changed, next_serial });

impl Switches {
    /// Turns an object on. Returns `false`, and does nothing, if it [cannot tick](Self::can_tick).
    pub fn enable(&mut self, id: impl Into<ObjectId>) -> bool {
        self.set(id.into(), Switch::On)
    }

    /// Turns an object off. An entity's components stop with it, and keep their own switches.
    pub fn disable(&mut self, id: impl Into<ObjectId>) {
        self.set(id.into(), Switch::Off);
    }

    /// Turns an object off for good: scenery, say, which nothing should be able to enable.
    pub fn forbid(&mut self, id: impl Into<ObjectId>) {
        self.set(id.into(), Switch::Never);
    }

    /// Whether an object ticks now: it is enabled, and so is its owner if it is a component.
    pub fn is_ticking(&self, id: impl Into<ObjectId>) -> bool {
        self.get(id.into()) == Switch::On
    }

    /// Whether an object can ever tick: neither it nor its owner is forbidden or removed.
    pub fn can_tick(&self, id: impl Into<ObjectId>) -> bool {
        self.get(id.into()) != Switch::Never
    }

    #[inline]
    fn get(&self, id: ObjectId) -> Switch {
        let of_entity = |id: EntityId| self.entities.get(id.0).map_or(Switch::Never, |e| e.switch);
        match id {
            ObjectId::Entity(id) => of_entity(id),
            ObjectId::Component(id) => match self.components.get(id.0) {
                Some(entry) => entry.switch.min(of_entity(entry.owner)),
                None => Switch::Never,
            },
        }
    }

    fn set(&mut self, id: ObjectId, switch: Switch) -> bool {
        if self.get(id) == Switch::Never {
            return false;
        }
        if let ObjectId::Component(id) = id
            && let Some(entry) = self.components.get_mut(id.0)
        {
            entry.switch = switch;
        }
        if let ObjectId::Entity(id) = id
            && let Some(entry) = self.entities.get_mut(id.0)
        {
            self.roster_changed |= entry.switch != switch;
            entry.switch = switch;
            if switch == Switch::On && !entry.on_roster {
                entry.on_roster = true;
                self.roster.push((entry.serial, id));
            }
        }
        true
    }
}

/// What the scene calls to add, remove and visit its objects.
impl Switches {
    pub(super) fn new(entities: usize, components: usize) -> Self {
        Self {
            entities: Pool::new(entities),
            components: Pool::new(components),
            // Room for every live entity, and for as many removed ones; see `remove_entity`.
            roster: Reserved::new(entities.saturating_mul(2)),
            roster_changed: false,
            next_serial: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.entities.clear();
        self.components.clear();
        self.roster.clear();
    }

    pub(super) fn entity_ids(&self) -> impl ExactSizeIterator<Item = EntityId> {
        self.entities.iter().map(|(handle, _)| EntityId(handle))
    }

    pub(super) fn contains(&self, id: impl Into<ObjectId>) -> bool {
        match id.into() {
            ObjectId::Entity(id) => self.entities.contains(id.0),
            ObjectId::Component(id) => self.components.contains(id.0),
        }
    }

    pub(super) fn add_entity(&mut self) -> Option<EntityId> {
        let serial = self.next_serial;
        self.next_serial += 1;
        let entry =
            EntityEntry { switch: Switch::Off, serial, on_roster: false, first_component: None };
        self.entities.insert(entry).ok().map(EntityId)
    }

    pub(super) fn remove_entity(&mut self, id: EntityId) -> Option<()> {
        self.roster_changed |= self.entities.remove(id.0)?.on_roster;
        if self.roster.len() > self.entities.capacity() {
            self.settle_roster();
        }
        Some(())
    }

    pub(super) fn add_component(&mut self, owner: EntityId) -> Option<ComponentId> {
        self.entities.get(owner.0)?;
        let entry = ComponentEntry { switch: Switch::Off, owner, next: None };
        let id = ComponentId(self.components.insert(entry).ok()?);
        *self.link_to(owner, None)? = Some(id);
        Some(id)
    }

    pub(super) fn remove_component(&mut self, id: ComponentId) -> Option<()> {
        let entry = self.components.remove(id.0)?;
        *self.link_to(entry.owner, Some(id))? = entry.next;
        Some(())
    }

    #[inline]
    pub(super) fn first_component(&self, id: EntityId) -> Option<ComponentId> {
        self.entities.get(id.0)?.first_component
    }

    #[inline]
    pub(super) fn next_component(&self, id: ComponentId) -> Option<ComponentId> {
        self.components.get(id.0)?.next
    }

    /// Leaves just the enabled entities on the roster, in order of addition, and counts them.
    pub(super) fn settle_roster(&mut self) -> usize {
        if core::mem::take(&mut self.roster_changed) {
            self.roster.retain(|(_, id)| {
                self.entities.get_mut(id.0).is_some_and(|entry| {
                    entry.on_roster = entry.switch == Switch::On;
                    entry.on_roster
                })
            });
            self.roster.sort_unstable_by_key(|&(serial, _)| serial);
        }
        self.roster.len()
    }

    /// The entity at this place on the roster, unless it was disabled since the roster was settled.
    #[inline]
    pub(super) fn rostered(&self, place: usize) -> Option<EntityId> {
        let &(_, id) = self.roster.get(place)?;
        (!self.roster_changed || self.is_ticking(id)).then_some(id)
    }

    /// The link in `owner`'s list of components that points at `target`.
    fn link_to(
        &mut self,
        owner: EntityId,
        target: Option<ComponentId>,
    ) -> Option<&mut Option<ComponentId>> {
        let (mut previous, mut current) = (None, self.first_component(owner));
        while current != target {
            (previous, current) = (current, self.next_component(current?));
        }
        match previous {
            None => Some(&mut self.entities.get_mut(owner.0)?.first_component),
            Some(id) => Some(&mut self.components.get_mut(id.0)?.next),
        }
    }
}
