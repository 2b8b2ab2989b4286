//! Finds the innermost values in which two trees differ.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::mem::discriminant;

use super::{Key, Node, Value};

/// Is given the steps to a value, and the value on each side. A side may lack it.
type Found<'f, 'a> = dyn FnMut(&[Key<'a>], Option<&'a Value>, Option<&'a Value>) + 'f;

/// Calls `found` for each difference, in the order of the paths. A list or a map that has only grown or
/// shrunk behind its cut differs as a whole.
pub(crate) fn compare<'a>(
    before: Option<&'a Value>,
    after: Option<&'a Value>,
    found: &mut Found<'_, 'a>,
) {
    descend(&mut Vec::new(), before, after, found);
}

fn descend<'a>(
    keys: &mut Vec<Key<'a>>,
    before: Option<&'a Value>,
    after: Option<&'a Value>,
    found: &mut Found<'_, 'a>,
) {
    if before == after {
        return;
    }
    let Some((old, new)) = before.zip(after).filter(|(old, new)| have_one_shape(old, new)) else {
        return found(keys, before, after);
    };
    let ((old, old_more), (new, new_more)) = (old.children(), new.children());
    let mut pair = |key, old, new| {
        keys.push(key);
        descend(keys, old, new, found);
        keys.pop();
    };
    if old.iter().map(|(key, _)| key).eq(new.iter().map(|(key, _)| key)) {
        old.iter().zip(&new).for_each(|(&(key, old), &(_, new))| pair(key, Some(old), Some(new)));
    } else {
        let mut both: BTreeMap<_, _> =
            old.iter().map(|&(key, old)| (key, (Some(old), None))).collect();
        for &(key, new) in &new {
            both.entry(key).or_default().1 = Some(new);
        }
        for (key, (old, new)) in both {
            pair(key, old, new);
        }
    }
    if old_more != new_more {
        found(keys, before, after);
    }
}

/// Whether both are lists, maps, or the same struct or variant with more than a plain value inside.
fn have_one_shape(old: &Value, new: &Value) -> bool {
    match (&old.0, &new.0) {
        (Node::Named(old), Node::Named(new)) => old.0 == new.0 && have_one_shape(&old.1, &new.1),
        (Node::List(_) | Node::Tuple(_) | Node::Fields(_) | Node::Map(_), _) => {
            discriminant(&old.0) == discriminant(&new.0)
        }
        _ => false,
    }
}
