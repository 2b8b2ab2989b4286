//! What names a rule, and what a rule reports of itself.

use core::time::Duration;

/// Names a [`Rule`](super::Rule) among all that spawn the same type. Keep the ids in constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct RuleId(pub u32);

/// What a [`Rule`](super::Rule) has done so far, and what it saw when it was last evaluated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct RuleStatus {
    /// The time on the rule's timer. It runs only while the spawn system does, and starts over
    /// from each plan that succeeds. The rules of a cyclic scheduler hand one timer on.
    pub waited: Duration,
    /// The target's free slots, less those that earlier rules have just planned to fill.
    pub free_slots: usize,
    /// How many of its plans were confirmed with at least one entity.
    pub successes: u64,
    /// How many entities those plans spawned.
    pub spawned: u64,
}
