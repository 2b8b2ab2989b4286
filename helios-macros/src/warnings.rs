//! The words of every warning. The macro makes them deprecation notes, and the dynamic loop takes its copy through
//! `define_warnings!`. The words of errors are in the runtime's `analysis::check::explain`.
//!
//! A warning about two systems takes a phrase for each: the dynamic loop names both, while the macro, which cannot
//! know them, says "this system" for the one that the compiler underlines.

use crate::shared::shared;

/// Picks the words for a `gameloop!`. The dynamic loop's function of this name picks those for its builder.
fn dialect<T>(for_macro: T, _for_builder: T) -> T {
    for_macro
}

shared! {
    /// How to switch off one check.
    fn allow(check: &str) -> String {
        dialect(format!("put `#[allow({check})]`"), format!("call `allow_{check}`"))
    }

    /// `a`, `a and b`, `a, b and c`.
    pub fn list(items: impl Iterator<Item = String>) -> String {
        let mut items: Vec<_> = items.collect();
        let last = items.pop().unwrap_or_default();
        if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
    }

    /// The same, with each name in backticks.
    pub fn quoted(names: impl Iterator<Item = impl core::fmt::Display>) -> String {
        list(names.map(|name| format!("`{name}`")))
    }

    pub fn never_read(event: &str) -> String {
        let fix = format!(
            ". Add a reader or a listener, make it `extern` for the host to read, or {} on it",
            allow("lost_events"),
        );
        format!("`{event}` is written, but nothing reads it{}", dialect(&*fix, ""))
    }

    pub fn never_runs(pass: &str) -> String {
        let fix = ". To run it in either of two variants, join them with `|`, not `,`";
        format!("no state passes all the filters of {pass}, so it never runs{}", dialect(fix, ""))
    }

    pub fn sometimes_lost(event: &str, system: &str) -> String {
        format!(
            "{system} can run at several flushes or state changes, and from some of them its \
             `{event}` events reach no reader. Make `{event}` a `frame` event, or {} on this entry",
            allow("lost_events"),
        )
    }

    pub fn never_pushed(event: &str, listeners: &str) -> String {
        format!(
            "nothing pushes `{event}`, so {listeners} will never hear it. Add a system that takes \
             `EventWriter<{event}>`, or {} on the event",
            allow("lost_events"),
        )
    }

    pub fn never_flushed(command: &str, phases: &str) -> String {
        format!(
            "a `{command}` that the host submits could wait for ever: commands run only in the fixed \
             steps of {phases}, which a filter or a pace can stop. Add a phase that is not fixed, even \
             an empty one, or {} on the command",
            allow("lost_events"),
        )
    }

    pub fn missed_reader(event: &str, is_pass_event: bool, writer: &str, reader: &str) -> String {
        let order = if is_pass_event {
            "Put both in one phase with exactly one `commit` between them"
        } else {
            "Put the reader in the phase just after the writer's"
        };
        format!(
            "the `{event}` events of {writer} reach some readers, but can never reach {reader}. {order}, \
             or make `{event}` a `stream`, which reaches every reader. If it is intended, {} on either \
             of the two",
            allow("lost_events"),
        )
    }

    pub fn lost_in_pause(event: &str, is_phase_event: bool, reader: &str, writer: &str) -> String {
        let hold = dialect(format!("put `#[hold({event})]`"), "call `hold`".into());
        let fix = if is_phase_event {
            format!("Make `{event}` a `stream`, and {hold} on the reader")
        } else {
            let end = format!("; or, if they should end with the phase's states, declare `{event}[..] in` those");
            format!("To keep them, {hold} on the reader{}", dialect(&*end, ""))
        };
        format!(
            "a pause would destroy the `{event}` events of {writer} that wait for {reader}: it gets them \
             only in the next step, and a filter or a pace can stop the phase before that. {fix}. If it \
             is intended, {} on either of the two",
            allow("lost_events"),
        )
    }

    pub fn starved(event: &str, held: &str, other: &str) -> String {
        let grow = dialect(format!("Declare `{event}[.., grow]`"), "Call `grow_when_full` on the event".into());
        format!(
            "`{event}` can be pushed while a filter or a pace skips {held}, so its backlog would fill the \
             channel and starve {other}. {grow}, stop the writer whenever the held reader is skipped, or \
             remove the hold. If it is intended, {} on either of the two",
            allow("lost_events"),
        )
    }

    /// `event` is a phrase, such as "one `Hit` event".
    pub fn repeated(event: &str, earlier: &str, later: &str) -> String {
        format!(
            "{event} can reach both {earlier} and {later}. Give the listings filters that exclude each \
             other, with no state applied between them, or list it once. If it is intended, {} on either",
            allow("repeated_events"),
        )
    }
}
