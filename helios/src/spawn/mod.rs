//! Pools, and rules that fill them.
//!
//! A [`SpawnSystem`] evaluates [`Rule`]s and pushes a [`ScheduledPlan`] for each that is ready. A
//! [`SpawnManager`] carries out those plans, and [`Spawn`] and [`Despawn`] commands, on a
//! [`SpawnTarget`] such as a [`Pool`]. It answers each plan with a [`PlanConfirmed`] event.
//!
//! ```
//! use helios::prelude::*;
//! use helios::spawn::*;
//!
//! struct Flake(Point);
//!
//! fn snow() -> SpawnSystem<Flake> {
//!     let flurry = Rule::new(
//!         RuleId(0),
//!         Condition::every(Duration::from_secs(1)),
//!         Amount::fixed(3),
//!         |_| Profile::within([0.0, 0.0], [640.0, 10.0], |site| Flake(site.position)),
//!     );
//!     SpawnSystem::new(7, [Scheduler::all([flurry])])
//! }
//!
//! gameloop! {
//!     use helios::spawn::Spawning<Flake, 5>;
//!     main { pass { SpawnSystem<Flake> = snow() } }
//! }
//!
//! let mut game = GameLoop::new();
//! game.update(Duration::from_secs(1));
//! assert_eq!(game.resource::<Pool<Flake>>().len(), 3);
//! game.update(Duration::from_secs(1));
//! assert_eq!(game.resource::<Pool<Flake>>().len(), 5);
//! ```

mod amount;
mod condition;
mod handle;
mod manager;
mod messages;
mod plugin;
mod point;
mod pool;
mod profile;
mod random;
mod rule;
#[cfg(feature = "save")]
mod saved;
mod scheduler;
mod site;
mod small_fn;
mod status;
mod system;
mod target;

pub use amount::Amount;
pub use condition::Condition;
pub use handle::Handle;
pub use manager::SpawnManager;
pub use messages::{Despawn, PlanConfirmed, ScheduledPlan, Spawn};
pub use plugin::Spawning;
pub use point::Point;
pub use pool::Pool;
pub use profile::Profile;
pub use rule::Rule;
pub use scheduler::Scheduler;
pub use site::Site;
pub use small_fn::SmallFn;
pub use status::{RuleId, RuleStatus};
pub use system::SpawnSystem;
pub use target::SpawnTarget;
