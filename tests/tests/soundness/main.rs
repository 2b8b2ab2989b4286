//! Attempts to reach undefined behaviour from safe code, which must all run clean.
//!
//! They assert what they can see. `.ci/asan` runs them where a stray access is seen too, and
//! `ui-tests/tests/ui/soundness` has the attempts that do not compile.
#![forbid(unsafe_code)]

mod aliases;
mod busy;
mod cells;
mod internals;
mod layouts;
mod locals;
mod panics;
mod reentry;
mod states;
mod streams;
mod tracked;
mod writers;

/// The message with which `work` panics.
#[track_caller]
fn message<R>(work: impl FnOnce() -> R) -> String {
    helios_tests::panics::panic_of(|| drop(work())).message
}
