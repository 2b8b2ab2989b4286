//! What a loop does, seen through the public API. Most tests run on the static loop and its twin.
//!
//! They also run against the default features of helios, where there is no twin:
//! `cargo test -p helios-tests --no-default-features --test behaviour`.

#![forbid(unsafe_code)]

#[macro_use]
mod support;

mod allocations;
mod capacity;
mod cfg;
mod commands;
mod conditions;
mod declaration;
mod events;
mod everything;
mod fallible;
mod fixed_events;
mod fixed_steps;
mod frame;
mod held_events;
mod host;
mod hygiene;
mod immediate_events;
mod inline_storage;
mod lent_values;
mod order;
mod panics;
mod parallel;
mod snapshots;
mod states;
mod systems;
mod testing;
mod type_properties;

#[global_allocator]
static ALLOCATOR: helios_tests::allocations::CountingAllocator =
    helios_tests::allocations::CountingAllocator;
