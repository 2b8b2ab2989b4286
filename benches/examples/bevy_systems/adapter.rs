//! All that joins Bevy's systems to a helios loop. Copy this file.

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
        // As in Bevy, a `Single` that matches nothing skips its system, and any other error panics.
        if let Err(RunSystemError::Failed(error)) = system.run((), world) {
            panic!("`{}` failed: {error}", system.name());
        }
    }
}

/// What an `App` does for its world in each frame. List it once, after all Bevy systems.
pub fn end_frame(world: &mut World) {
    world.clear_trackers();
    world.check_change_ticks();
}
