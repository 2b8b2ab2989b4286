#![allow(unsafe_code, reason = "`derive(Param)` has it, and is not foreign to this crate")]

use core::any::type_name;
use core::fmt;

use ::hecs::{Entity, EntityRef, QueryOne, ViewBorrow};

use super::iter::Rows;
use super::{Claims, Iter, World};
use crate::{Param, Parts};

/// A system's view of the entities that match the hecs query `Q`. It claims the components that `Q`
/// borrows. Those, and the ones in its filters, must be listed under `parts(World)`.
///
/// ```
/// use helios::hecs::{Entity, Query, Without};
///
/// struct Pos(f32);
/// struct Target(Entity);
/// struct Aim(f32);
/// struct Stunned;
///
/// fn aim(mut turrets: Query<Without<(&Target, &mut Aim), &Stunned>>, mut places: Query<&Pos>) {
///     for (target, aim) in turrets.iter() {
///         if let Some(pos) = places.get(target.0) {
///             aim.0 = pos.0;
///         }
///     }
/// }
/// ```
#[derive(Param)]
#[param(crate = crate)]
pub struct Query<'w, Q: Claims> {
    world: Parts<'w, World, Q::Parts>,
    // hecs lends components for as long as one of these guards lives. At most one is set.
    #[param(default)]
    all: Option<Rows<'w, Q>>,
    #[param(default)]
    one: Option<QueryOne<'w, Q>>,
    #[param(default)]
    several: Option<ViewBorrow<'w, Q>>,
}

impl<'w, Q: Claims> Query<'w, Q> {
    pub(crate) fn new(world: Parts<'w, World, Q::Parts>) -> Self {
        Self { world, all: None, one: None, several: None }
    }

    /// The components of each entity that matches. The order depends only on what was done to the world.
    #[inline]
    pub fn iter(&mut self) -> Iter<'_, Q> {
        let world = self.world.whole();
        (self.one, self.several) = (None, None);
        Iter::new(self.all.get_or_insert_with(|| Rows(world.query())).0.iter(), world)
    }

    /// The components of one entity. Gives none if it does not match, is gone, or waits to be spawned.
    #[inline]
    pub fn get(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        born(self.world.whole(), entity)?;
        (self.all, self.several) = (None, None);
        self.one.insert(self.world.whole().query_one(entity)).get().ok()
    }

    /// The components of several entities at once. Gives none if [`get`](Self::get) would for one of
    /// them, or if two are equal. The first call of a run of them allocates.
    #[expect(clippy::missing_panics_doc, reason = "it has checked each entity")]
    pub fn get_many<const N: usize>(&mut self, entities: [Entity; N]) -> Option<[Q::Item<'_>; N]> {
        let mut sorted = entities;
        sorted.sort_unstable();
        if sorted.windows(2).any(|pair| pair[0] == pair[1])
            || !entities.iter().all(|&entity| self.contains(entity))
        {
            return None;
        }
        (self.all, self.one) = (None, None);
        let view = self.several.get_or_insert_with(|| self.world.whole().view());
        Some(view.get_disjoint_mut(entities).map(|item| item.expect("the query contains it")))
    }

    /// The components of the only entity that matches. Gives none if there are none, or several.
    #[inline]
    pub fn single(&mut self) -> Option<Q::Item<'_>> {
        let mut all = self.iter();
        all.next().filter(|_| all.next().is_none())
    }

    /// Whether [`get`](Self::get) would give something.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        born(self.world.whole(), entity).is_some_and(|found| found.satisfies::<Q>())
    }

    /// How many entities match. It counts archetypes, and visits no entity.
    pub fn len(&self) -> usize {
        let world = self.world.whole();
        let matching = world.archetypes().filter(|archetype| archetype.satisfies::<Q>());
        matching.map(|archetype| archetype.ids().len()).sum::<usize>()
            - world.unborn.count_matches::<Q>(world)
    }

    /// Whether no entity matches.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// The entity, unless it is gone or waits to be spawned.
#[inline]
fn born(world: &World, entity: Entity) -> Option<EntityRef<'_>> {
    let found = world.entity(entity).ok()?;
    (!world.unborn.contains(entity) && (!found.is_empty() || has_row(world, entity)))
        .then_some(found)
}

/// Tells a real entity without components from a handle that is only reserved, which hecs reports as
/// one. A query that matches those, such as `Entity`, would read a row that does not exist.
fn has_row(world: &::hecs::World, entity: Entity) -> bool {
    // hecs reports only the reserved handles with new ids, which it gives once no old one is free.
    entity.id() < world.len()
        || world.freelist().len() > 0
        || world.archetypes().next().is_some_and(|bare| !bare.is_empty())
            && world.view::<()>().contains(entity)
}

#[expect(clippy::into_iter_without_iter, reason = "`iter` takes `&mut self`, as in hecs")]
impl<'q, Q: Claims> IntoIterator for &'q mut Query<'_, Q> {
    type Item = Q::Item<'q>;
    type IntoIter = Iter<'q, Q>;

    #[inline]
    fn into_iter(self) -> Iter<'q, Q> {
        self.iter()
    }
}

impl<Q: Claims> fmt::Debug for Query<'_, Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Query<{}>", type_name::<Q>())
    }
}
