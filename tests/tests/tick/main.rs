//! `helios::tick`, through its public API.

mod context;
mod order;
mod pipeline;
mod probe;
mod scene;
mod switches;

#[global_allocator]
static ALLOCATOR: helios_tests::allocations::CountingAllocator =
    helios_tests::allocations::CountingAllocator;
