//! All that joins Bevy's systems to a helios loop. Copy this file.

use bevy_ecs::error::ErrorContext;
use bevy_ecs::message::message_update_system;
use bevy_ecs::prelude::{IntoSystem, System, World};
use bevy_ecs::system::RunSystemError;
use helios::Local;

/// Makes an entry of a Bevy system. Its `Commands` are applied as soon as it returns.
///
/// Its state, such as its queries' caches and what `Changed` has seen, is a `Local` of the entry.
pub const fn bevy<S, Marker>(system: S) -> impl Fn(&mut World, Local<Option<S::System>>) + Copy
where
    S: IntoSystem<(), (), Marker> + Copy,
{
    move |world, mut state| {
        let system = state.get_or_insert_with(|| {
            let mut system = IntoSystem::into_system(system);
            system.initialize(world);
            system
        });
        // As in Bevy, a `Single` that matches nothing skips its system, and any other error goes to
        // the world's handler.
        if let Err(RunSystemError::Failed(error)) = system.run((), world) {
            let context =
                ErrorContext::System { name: system.name(), last_run: system.get_last_run() };
            world.fallback_error_handler()(error, context);
        }
    }
}

/// What an `App` does for its world in each frame. List it once, after all Bevy systems.
///
/// It drops the messages that were written before its previous call. So if Bevy systems run in a
/// fixed phase, list it there, or a frame without a step would drop what they have yet to read.
pub fn end_frame(world: &mut World) {
    world.run_system_cached(message_update_system).expect("it takes only the world and a `Local`");
    world.clear_trackers();
    world.check_change_ticks();
}
