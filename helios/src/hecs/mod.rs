//! Entities in a `hecs` world, with queries as parameters whose conflicts the compiler checks.
//!
//! ```
//! use helios::hecs::{Edits, Entity, Query, World};
//! use helios::prelude::*;
//!
//! struct Pos(f32);
//! struct Vel(f32);
//! struct Hp(u32);
//!
//! fn populate(mut edits: Edits) {
//!     edits.spawn((Pos(0.0), Vel(2.0), Hp(3)));
//!     edits.spawn((Pos(5.0), Hp(0)));
//! }
//!
//! fn fly(mut bodies: Query<(&mut Pos, &Vel)>) {
//!     for (pos, vel) in bodies.iter() {
//!         pos.0 += vel.0;
//!     }
//! }
//!
//! fn reap(mut all: Query<(Entity, &Hp)>, mut edits: Edits) {
//!     for (entity, _) in all.iter().filter(|(_, hp)| hp.0 == 0) {
//!         edits.despawn(entity);
//!     }
//! }
//!
//! gameloop! {
//!     use helios::hecs::Hecs;
//!     parts(World) { Pos, Vel, Hp }
//!     startup { populate }
//!     main { parallel pass { fly, reap } }
//! }
//!
//! let mut game = GameLoop::new();
//! game.update(Duration::ZERO);
//! assert_eq!(game.resource::<World>().len(), 1);
//! ```
//!
//! This module follows hecs 0.11. The guide has [a page on entities](crate::guide::entities).
#![expect(clippy::undocumented_unsafe_blocks, reason = "`derive(Param)` writes them all")]

mod claims;
#[cfg(feature = "save")]
mod columns;
mod edits;
mod iter;
mod patch;
mod query;
mod rebuild;
#[cfg(feature = "save")]
mod saving;
#[cfg(feature = "inspect")]
mod shown;
mod snapshot;
mod stamp;
mod turn;
mod unborn;
mod waiting;
mod world;

#[doc(no_inline)]
pub use ::hecs::{Component, Entity, EntityBuilder, Or, Satisfies, With, Without};
pub use claims::Claims;
pub use edits::{Edits, despawn_all};
pub use iter::Iter;
pub use query::Query;
#[cfg(feature = "save")]
pub use saving::SavedWorld;
pub use turn::Edit;
pub use world::World;

crate::plugin! {
    /// A plugin that owns the [`World`], and the command that carries out [`Edits`]. It has no stages.
    ///
    /// Another plugin that queries or edits the world says `needs { plugin helios::hecs::Hecs }`.
    pub plugin Hecs;

    resources { World }
    commands { Edit[256, grow] => World::apply_next }
}
