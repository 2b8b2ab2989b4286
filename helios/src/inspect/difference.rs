//! Finds the first step in which two runs of one frame part.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::Serialize;

use super::report::{Actor, Step, Trace};
use super::text::Shown;
use crate::encoding::value::{Value, compare};

/// The first result that differs between two runs of one frame.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Whose result it is.
    pub by: Actor,
    /// The path of the value, or the name of a message with its position among the pushes and its field.
    pub path: String,
    /// Whether the path is that of a message.
    pub is_pushed: bool,
    /// What each run has there.
    pub values: [Option<Value>; 2],
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.values.each_ref().map(|value| Shown::new(value.as_ref(), f));
        let verb = if self.is_pushed { "pushed" } else { "left" };
        write!(
            f,
            "{} {verb} {} as {first} in one run, and as {second} in the other",
            self.by, self.path
        )
    }
}

/// What matches a step with its like in another run, where the systems may have come in another order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Call { system: usize, nth: usize },
    Other { turn: usize, is_loop: bool },
}

/// The traces come from `Tracer::complete`.
pub(crate) fn first_difference(traces: [&Trace; 2]) -> Option<Difference> {
    let mut pairs: BTreeMap<Key, [Option<&Step>; 2]> = BTreeMap::new();
    for (side, step) in
        (0..2).flat_map(|side| traces[side].steps.shown.iter().map(move |step| (side, step)))
    {
        let key = match &step.by {
            Actor::System(system) => Key::Call { system: system.id.0, nth: step.nth },
            other => Key::Other { turn: step.turn.0, is_loop: *other == Actor::Loop },
        };
        pairs.entry(key).or_default()[side] = Some(step);
    }
    let mut pairs: Vec<_> = pairs.into_values().collect();
    pairs.sort_by_key(|[first, second]| first.or(*second).map(|step| step.turn));
    pairs.into_iter().find_map(|steps| {
        let by = &steps[0].or(steps[1])?.by;
        let found = |is_pushed| {
            move |(path, values)| Difference { by: by.clone(), path, is_pushed, values }
        };
        differing_change(steps).map(found(false)).or_else(|| differing_push(steps).map(found(true)))
    })
}

type Found = Option<(String, [Option<Value>; 2])>;

pub(crate) fn innermost(path: &str, [first, second]: [Option<&Value>; 2]) -> Found {
    let mut found = None;
    compare(first, second, &mut |keys, first, second| {
        let path = || path.to_string() + &keys.iter().map(ToString::to_string).collect::<String>();
        found.get_or_insert_with(|| (path(), [first.cloned(), second.cloned()]));
    });
    found
}

/// A run that has not changed a value still has what the other began with.
fn differing_change(steps: [Option<&Step>; 2]) -> Found {
    let changes = || steps.map(|step| step.into_iter().flat_map(Step::all_changes));
    let by_path =
        changes().map(|changes| changes.map(|it| (&*it.path, it)).collect::<BTreeMap<_, _>>());
    changes().into_iter().flatten().find_map(|change| {
        let result = |side: usize| {
            by_path[side].get(&*change.path).map_or(&change.before, |it| &it.after).as_ref()
        };
        innermost(&change.path, [result(0), result(1)])
    })
}

fn differing_push(steps: [Option<&Step>; 2]) -> Found {
    let pushed = steps.map(|step| step.map_or(&[][..], |step| &step.pushed.shown));
    (0..pushed[0].len().max(pushed[1].len())).find_map(|index| {
        let messages = pushed.map(|pushed| pushed.get(index));
        let (side, message) =
            messages.iter().enumerate().find_map(|(side, it)| Some((side, (*it)?)))?;
        let values = messages.map(|it| it.filter(|it| it.slot == message.slot).map(|it| &it.value));
        let nth = || pushed[side][..index].iter().filter(|it| it.slot == message.slot).count();
        (values[0] != values[1])
            .then(|| innermost(&format!("{}[{}]", message.name, nth()), values))?
    })
}
