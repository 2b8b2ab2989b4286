//! Finds out who changes the values that are being followed.
//!
//! A value is compared before and after each call that borrows its item, and at the end of the frame. What
//! changes during such a call is the system's doing, and all else is the loop's.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::Write;

use crate::blueprint::SystemId;
use crate::encoding::Checksum;
use crate::encoding::value::{Size, Value, View, compare};
use crate::inspect::look::Look;
use crate::inspect::model::{Model, Role};
use crate::inspect::path::Path;
use crate::inspect::report::{Change, Step};

/// An item with more values than this is large.
const LARGE: usize = 1000;
/// How many calls of one system in a row are compared one by one, if their item is large.
const SINGLE_CALLS: usize = 8;

/// What a [`Change`] says about a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keeps {
    /// Only that the item has changed.
    Nothing,
    /// The whole value, before and after.
    Whole,
    /// Each innermost value that has changed.
    Innermost,
}

/// One value that is being followed.
pub(crate) struct Target {
    path: Path,
    keeps: Keeps,
    /// How many entries of each list are followed.
    entries: usize,
    value: Option<Value>,
    size: Size,
    checksum: Option<Checksum>,
    /// The last system to borrow it, and how many times in a row.
    pub(super) streak: Option<(SystemId, usize)>,
    /// How many of those calls have not been compared.
    pub(super) uncompared: usize,
}

impl Target {
    pub(crate) fn new(path: Path, keeps: Keeps, entries: usize) -> Self {
        let size = Size::default();
        Self {
            path,
            keeps,
            entries,
            value: None,
            size,
            checksum: None,
            streak: None,
            uncompared: 0,
        }
    }

    /// Each item that a frame's report covers.
    pub(crate) fn all(model: &Model, entries: impl Fn(&Path) -> usize) -> Vec<Self> {
        let items = model
            .ids()
            .filter(|&item| !matches!(model.item(item).role, Role::Clock | Role::Channel));
        let paths = items.map(|item| Path::of_item(model, item));
        paths
            .map(|path| (entries(&path), path))
            .map(|(entries, path)| Self::new(path, Keeps::Innermost, entries))
            .collect()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn value(&self) -> Option<&Value> {
        self.value.as_ref()
    }

    /// Counts a call that borrows the item, and returns whether to put off comparing it.
    pub(super) fn defers(&mut self, system: SystemId) -> bool {
        let earlier = self.streak.filter(|&(last, _)| last == system).map_or(0, |(_, count)| count);
        self.streak = Some((system, earlier + 1));
        let defers = earlier >= SINGLE_CALLS && self.size.shown > LARGE;
        self.uncompared += usize::from(defers);
        defers
    }

    /// Looks at the value again. If it has changed, this returns what it was.
    #[expect(clippy::option_option, reason = "a value that was not there can have changed")]
    pub(super) fn refresh(&mut self, model: &Model, look: &dyn Look) -> Option<Option<Value>> {
        let item = model.item(self.path.item);
        // A checksum covers the whole item. It saves time only if about all of that would be captured.
        if self.path.steps.is_empty() && item.role == Role::Data && self.size.cut <= LARGE
            || self.keeps == Keeps::Nothing
        {
            let checksum = Some(look.checksum(item));
            if core::mem::replace(&mut self.checksum, checksum) == checksum {
                return None;
            }
        } else {
            self.checksum = None;
        }
        if self.keeps == Keeps::Nothing {
            return Some(None);
        }
        let value = look.value(item, View::new(&self.path.steps, self.entries));
        (value != self.value).then(|| {
            self.size = value.as_ref().map(Value::size).unwrap_or_default();
            core::mem::replace(&mut self.value, value)
        })
    }

    /// Adds the change from `before` to a step, which keeps `limit` changes.
    pub(super) fn report(&self, before: Option<&Value>, step: &mut Step, limit: usize) {
        if self.keeps == Keeps::Innermost {
            return add_changes(&self.path, before, self.value(), step, limit);
        }
        let (path, item) = (self.path.to_string(), self.path.item);
        let (before, after) = (before.cloned(), self.value.clone());
        step.changes.push(usize::MAX, || Change { path, before, after, item, steps: Vec::new() });
    }
}

/// Adds each innermost difference between two values at `path` to a step, which keeps `limit` of them.
pub(crate) fn add_changes(
    path: &Path,
    before: Option<&Value>,
    after: Option<&Value>,
    step: &mut Step,
    limit: usize,
) {
    compare(before, after, &mut |keys, before, after| {
        let is_entity = before.or(after).is_some_and(Value::is_entity);
        if is_entity { &mut step.entities } else { &mut step.changes }.push(limit, || {
            let (mut text, mut steps) = (path.to_string(), Vec::new());
            for key in keys {
                steps.push(text.len());
                write!(text, "{key}").expect("a string takes any text");
            }
            Change {
                path: text,
                before: before.cloned(),
                after: after.cloned(),
                item: path.item,
                steps,
            }
        });
    });
}
