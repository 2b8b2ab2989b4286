//! Narrows a frame to what a word names, since a busy frame has hundreds of lines.

use alloc::string::ToString;

use crate::inspect::report::{List, Trace};

/// Keeps each step of a system with the word in its name. Of the others, it keeps the changes and the
/// messages that have it in their path or type. Each list is then cut after `limit` entries.
pub(super) fn narrow(trace: &mut Trace, word: &str, limit: usize) {
    let word = word.to_lowercase();
    let has_word = |name: &str| name.to_lowercase().contains(&word);
    trace.unread.retain(|loss| has_word(loss.name));
    trace.steps.shown.retain_mut(|step| {
        if let Some(skipped) = &step.skipped {
            return skipped.systems.iter().any(|system| has_word(system.name));
        }
        let is_named = has_word(&step.by.to_string());
        for changes in [&mut step.changes, &mut step.entities] {
            keep(changes, |change| is_named || has_word(&change.path), limit);
        }
        for messages in [&mut step.read, &mut step.pushed] {
            keep(messages, |message| is_named || has_word(message.name), limit);
        }
        step.dropped.retain(|loss| is_named || has_word(loss.name));
        is_named || !step.is_idle()
    });
}

fn keep<T>(list: &mut List<T>, is_wanted: impl Fn(&T) -> bool, limit: usize) {
    list.shown.retain(is_wanted);
    list.more = list.shown.len().saturating_sub(limit);
    list.shown.truncate(limit);
}
