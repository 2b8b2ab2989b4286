#![allow(unsafe_code, reason = "`derive(Param)` has it, and is not foreign to this crate")]

use core::any::type_name;
use core::fmt;

use ::hecs::{Entity, QueryBorrow, QueryIter, QueryOne};

use super::{Claims, World};
use crate::{Param, Parts};

/// A system's view of the entities that match the hecs query `Q`. It claims the components that `Q`
/// borrows, each of which must be listed under `parts(World)`.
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
    all: Option<QueryBorrow<'w, Q>>,
    #[param(default)]
    one: Option<QueryOne<'w, Q>>,
}

impl<'w, Q: Claims> Query<'w, Q> {
    pub(crate) fn new(world: Parts<'w, World, Q::Parts>) -> Self {
        Self { world, all: None, one: None }
    }

    /// The components of each entity that matches. The order depends only on what was done to the world.
    #[inline]
    pub fn iter(&mut self) -> QueryIter<'_, Q> {
        self.one = None;
        self.all.get_or_insert_with(|| self.world.whole().query()).iter()
    }

    /// The components of one entity. Gives none if it does not match, is gone, or waits to be spawned.
    #[inline]
    pub fn get(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        let world = self.world.whole();
        if !has_row(world, entity) {
            return None;
        }
        self.all = None;
        self.one.insert(world.query_one(entity)).get().ok()
    }
}

/// hecs reports an entity that is only reserved as one without components, and a query that matches
/// those, such as `Entity`, would read a row that does not exist.
#[inline]
fn has_row(world: &::hecs::World, entity: Entity) -> bool {
    world.entity(entity).is_ok_and(|found| {
        !found.is_empty()
            || world.archetypes().take(1).any(|bare| bare.ids().contains(&entity.id()))
    })
}

#[expect(clippy::into_iter_without_iter, reason = "`iter` takes `&mut self`, as in hecs")]
impl<'q, Q: Claims> IntoIterator for &'q mut Query<'_, Q> {
    type Item = Q::Item<'q>;
    type IntoIter = QueryIter<'q, Q>;

    #[inline]
    fn into_iter(self) -> QueryIter<'q, Q> {
        self.iter()
    }
}

impl<Q: Claims> fmt::Debug for Query<'_, Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Query<{}>", type_name::<Q>())
    }
}
