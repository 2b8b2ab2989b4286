//! `helios::spawn`, through its public API.

mod field;
mod foreign_world;
mod manager;
mod pause;
mod pool;
mod profiles;
mod rules;
mod schedulers;
mod snapshots;

#[global_allocator]
static ALLOCATOR: helios_tests::allocations::CountingAllocator =
    helios_tests::allocations::CountingAllocator;
