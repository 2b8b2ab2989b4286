//! Saves and replays, through the public API.

mod bad_files;
mod changes;
mod clockwork;
mod corrected;
mod fixtures;
mod plugins;
mod replays;
mod spawning;
mod support;
mod ticking;
mod values;
mod world;

#[global_allocator]
static ALLOCATOR: helios_tests::allocations::CountingAllocator =
    helios_tests::allocations::CountingAllocator;
