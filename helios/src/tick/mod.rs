//! Games written as objects rather than as systems.
//!
//! A [`Scene`] holds a game module, entities and their [`Component`]s, and [`Tick`]s those that are
//! enabled. An [`Adapter`] fits in a type that has its own `update(dt)`. A [`Pipeline`] spreads slow
//! work, such as loading assets, over many frames.
//!
//! ```
//! use helios::prelude::*;
//! use helios::tick::{Context, Scene, Tick};
//!
//! #[derive(Default)]
//! struct Gold(u32);
//! struct Mine;
//!
//! impl Tick<Gold> for Mine {
//!     fn tick(&mut self, _delta: Duration, gold: &mut Context<'_, Gold>) {
//!         gold.0 += 1;
//!     }
//! }
//!
//! fn dig(scene: &mut Scene<(), Mine>) {
//!     let mine = scene.add(Mine).ok().expect("the scene has room");
//!     scene.switches_mut().enable(mine);
//! }
//!
//! gameloop! {
//!     resources { Gold, Scene<(), Mine> = Scene::new((), 16, 0) }
//!     startup { dig }
//!     main { pass { Scene::<(), Mine>::update::<Gold> } }
//! }
//!
//! let mut game = GameLoop::new();
//! game.update(Duration::from_millis(16));
//! assert_eq!(game.resource::<Gold>().0, 1);
//! ```

mod adapter;
mod context;
mod job;
mod object;
mod pipeline;
#[cfg(feature = "save")]
mod saved;
mod scene;
mod switches;
#[cfg(feature = "std")]
mod worker;

pub use adapter::{Adapter, FromDelta};
pub use context::Context;
pub use job::{Job, JobError, Stage};
pub use object::{Component, Tick};
pub use pipeline::{Finished, JobId, Mode, Pipeline};
pub use scene::Scene;
pub use switches::{ComponentId, EntityId, ObjectId, Switches};
