//! Tells a resource which parts a loop lists for it, so that it can clone and save them.
//!
//! An ECS world holds its components with their types erased, and so cannot be `Clone` unless someone
//! names them. A loop with `#[derive(Clone)]` or `#[save]` does that in `new`, for each of its
//! `parts(W) { .. }`, if `W` is a [`Store`]. A resource that knows its own parts needs none of this.
//!
//! ```
//! use std::any::{Any, TypeId};
//! use std::collections::HashMap;
//!
//! use helios::prelude::*;
//! use helios::store::{ClonesPart, Store};
//!
//! #[derive(Default)]
//! struct Bag {
//!     values: Vec<Box<dyn Any>>,
//!     cloners: HashMap<TypeId, fn(&dyn Any) -> Box<dyn Any>>,
//! }
//!
//! impl Store for Bag {}
//!
//! impl<P: Any + Clone> ClonesPart<P> for Bag {
//!     fn clone_part(&mut self) {
//!         self.cloners.insert(TypeId::of::<P>(), |value| Box::new(value.downcast_ref::<P>().unwrap().clone()));
//!     }
//! }
//!
//! impl Clone for Bag {
//!     fn clone(&self) -> Self {
//!         let values = self.values.iter().map(|value| self.cloners[&(**value).type_id()](&**value));
//!         Self { values: values.collect(), cloners: self.cloners.clone() }
//!     }
//! }
//!
//! gameloop! {
//!     #[derive(Clone)]
//!     struct Game;
//!     resources { Bag }
//!     parts(Bag) { char }
//! }
//!
//! let mut game = Game::new();
//! game.resource_mut::<Bag>().values.push(Box::new('x'));
//! assert_eq!(game.clone().resource::<Bag>().values[0].downcast_ref(), Some(&'x'));
//! ```

use core::any::TypeId;

/// A resource that asks to be told its parts. Each must then meet the bounds of its [`ClonesPart`] in a
/// loop with `#[derive(Clone)]`, and of its [`SavesPart`] in a loop with `#[save]`.
pub trait Store {
    /// Is called in place of [`SavesPart::save_part`] for a part with `#[save(skip)]`.
    #[allow(unused_variables)]
    fn skip_part(&mut self, part: TypeId, name: &'static str) {}

    /// Is called before each snapshot, save and load, since a system may have put a new store in the
    /// place of the one that was told. `tell` tells a store all the parts, as `new` did.
    #[allow(unused_variables)]
    fn recall_parts(&self, tell: fn(&mut Self))
    where
        Self: Sized,
    {
    }
}

/// A [`Store`] that can clone the part `P`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot clone its part `{P}`, but the loop that holds it derives `Clone`",
    label = "a snapshot would have to copy this",
    note = "a part usually needs `Clone`: derive it for `{P}`"
)]
pub trait ClonesPart<P>: Store {
    /// Is called once, in `new`. From then on the store's `clone` must copy `P`.
    fn clone_part(&mut self);
}

/// A [`Store`] that can save the part `P`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot save its part `{P}`, but the loop that holds it has `#[save]`",
    label = "a save would have to hold this",
    note = "a part usually needs `serde::Serialize` and `serde::Deserialize`",
    note = "or leave it out, with `#[save(skip)]` before it"
)]
pub trait SavesPart<P>: Store {
    /// Is called once, in `new`. From then on the store saves `P` under `name`, which no other part has.
    fn save_part(&mut self, name: &'static str);

    /// What a replay compares for this part, so that a divergence can name it. A store that gives one
    /// leaves the parts out of its own `Save::replay_checksum`.
    #[cfg(feature = "save")]
    fn part_checksum(&self) -> Option<crate::encoding::Checksum> {
        None
    }
}

/// A [`Store`] that can load the earlier forms of the part `P`.
#[cfg(feature = "save")]
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot migrate its part `{P}`",
    note = "`was` works on the parts of `helios::hecs::World`; for another store, put it on the whole resource"
)]
pub trait MigratesPart<P>: SavesPart<P> {
    /// Is called after `save_part`.
    fn migrate_part(&mut self, migration: crate::encoding::Migration<P>);
}
