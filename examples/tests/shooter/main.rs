//! The shooter, played without a window.

mod combat;
mod command_line;
mod console;
mod endurance;
mod exploring;
mod fixtures;
mod player;
mod random_play;
mod saving;
mod screens;

#[global_allocator]
static ALLOCATOR: helios_tests::allocations::CountingAllocator =
    helios_tests::allocations::CountingAllocator;
