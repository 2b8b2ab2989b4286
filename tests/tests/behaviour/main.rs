//! What a loop does, seen through the public API. Most tests run on the static loop and its twin.
//!
//! They also run against the default features of helios, where there is no twin:
//! `cargo test -p helios-tests --no-default-features --test behaviour`.

#![forbid(unsafe_code)]

#[macro_use]
mod support;

mod allocations;
mod backlog;
mod bundles;
mod calls;
mod capacity;
mod cfg;
mod combined_conditions;
mod command_log;
mod commands;
mod conditions;
mod declaration;
mod events;
mod everything;
mod fallible;
mod fixed_events;
mod fixed_steps;
mod frame;
mod frame_rates;
mod held_events;
mod hold_attribute;
mod host;
mod hygiene;
mod immediate_events;
mod in_place;
mod inline_storage;
mod large_passes;
mod lent_values;
mod locals;
mod look_alikes;
mod masked_events;
mod order;
mod pace;
mod paced_events;
mod panics;
mod parallel;
mod shutdown;
mod snapshots;
mod state_changes;
mod states;
mod stream_capacity;
mod streams;
mod sub_states;
mod systems;
mod testing;
mod timers;
mod type_properties;

#[global_allocator]
static ALLOCATOR: helios_tests::allocations::CountingAllocator =
    helios_tests::allocations::CountingAllocator;
