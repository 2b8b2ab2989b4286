//! Saves and replays, through the public API.

mod bad_files;
mod changes;
mod clockwork;
mod comparing;
mod corrected;
mod files;
mod fixtures;
mod later_versions;
mod migrations;
mod plugins;
mod proving;
mod replays;
mod spawning;
mod support;
mod ticking;
mod values;
mod world;

#[global_allocator]
static ALLOCATOR: helios_tests::allocations::CountingAllocator =
    helios_tests::allocations::CountingAllocator;
