//! Any `serde` value as a tree, which the inspector prints and compares.
//!
//! `serde_json::Value` would not do: it has only strings for keys, no NaN, and none of the names of
//! types that make a value read as it does in Rust.

mod capture;
mod changes;
mod json;
mod path;
mod text;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub use capture::View;
pub(crate) use changes::compare;
pub(crate) use path::{Key, Step, parse_steps};

/// One of a game's values, as `serde` shows it. Maps and sets are sorted.
///
/// It prints as Rust's `Debug` would, as in `Damage { amount: 3 }`, and it serializes as JSON expects.
/// Two floats are equal if they have the same bits, or are both NaN.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub(crate) Node);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Node {
    Unit,
    None,
    Bool(bool),
    Integer(i128),
    /// An integer above `i128::MAX`.
    Huge(u128),
    /// The bits of a float, which unlike the float itself can be sorted.
    F32(u32),
    F64(u64),
    Char(char),
    Text(Box<str>),
    /// `serde` shows it as two fields, but a reader wants one length of time.
    Duration(core::time::Duration),
    /// The handle of an entity, which `serde` shows as one number.
    Handle(Handle),
    List(Cut<Value>),
    Tuple(Box<[Value]>),
    Fields(Box<[(&'static str, Value)]>),
    Map(Cut<(Value, Value)>),
    /// A struct or a variant, with its fields or the one value that it holds.
    Named(Box<(Name, Value)>),
    /// A value that `serde` cannot show, with the reason.
    Hidden(Box<str>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Name {
    Struct(&'static str),
    Variant {
        of: &'static str,
        variant: &'static str,
    },
    Some,
    /// An entity, around its parts. One that takes over a dead one's id has another generation.
    #[cfg_attr(not(feature = "hecs"), expect(dead_code))]
    Entity(Handle),
}

/// The bits of a `hecs::Entity`: its generation, above its id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Handle(pub(crate) u64);

impl Handle {
    fn id(self) -> u64 {
        self.0 & u64::from(u32::MAX)
    }
}

/// The first entries of a list or a map.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut<T> {
    pub(crate) shown: Box<[T]>,
    pub(crate) more: usize,
}

impl<T> Cut<T> {
    pub(crate) fn new(mut entries: Vec<T>, limit: usize) -> Self {
        let more = entries.len().saturating_sub(limit);
        entries.truncate(limit);
        Self { shown: entries.into(), more }
    }
}

impl Value {
    pub(crate) fn named(name: Name, inner: Self) -> Self {
        Self(Node::Named(Box::new((name, inner))))
    }

    pub(crate) fn variant(of: &'static str, variant: &'static str) -> Self {
        Self::named(Name::Variant { of, variant }, Self(Node::Unit))
    }

    /// A variant of the state with this stored name, which may begin with a plugin's.
    pub(crate) fn state(name: &'static str, variant: &'static str) -> Self {
        Self::variant(name.rsplit("::").next().unwrap_or(name), variant)
    }

    /// Stands for an event or a command whose type has no `serde`.
    pub(crate) fn unsaved() -> Self {
        Self(Node::Hidden("not saved".into()))
    }

    /// The number that it is, or that a newtype or a `Some` holds. A `Duration` is in seconds.
    #[expect(clippy::cast_precision_loss, reason = "the nearest float is what is asked for")]
    pub fn as_f64(&self) -> Option<f64> {
        match self.unwrapped().0 {
            Node::Integer(number) => Some(number as f64),
            Node::Huge(number) => Some(number as f64),
            Node::F32(bits) => Some(f32::from_bits(bits).into()),
            Node::F64(bits) => Some(f64::from_bits(bits)),
            Node::Duration(duration) => Some(duration.as_secs_f64()),
            _ => None,
        }
    }

    /// What is inside any structs' names and `Some`s, which JSON and paths do not show.
    pub(crate) fn unwrapped(&self) -> &Self {
        match &self.0 {
            Node::Named(named) if !matches!(named.0, Name::Variant { .. }) => named.1.unwrapped(),
            _ => self,
        }
    }

    pub(crate) fn is_entity(&self) -> bool {
        matches!(&self.0, Node::Named(named) if matches!(named.0, Name::Entity(_)))
    }

    /// The values that one more step of a path reaches, and the number of those that were cut.
    pub(crate) fn children(&self) -> (Vec<(Key<'_>, &Self)>, usize) {
        fn indexed(values: &[Value]) -> Vec<(Key<'_>, &Value)> {
            values.iter().enumerate().map(|(index, value)| (Key::Index(index), value)).collect()
        }

        match &self.0 {
            Node::List(list) => (indexed(&list.shown), list.more),
            Node::Tuple(values) => (indexed(values), 0),
            Node::Fields(fields) => {
                (fields.iter().map(|(name, it)| (Key::Field(name), it)).collect(), 0)
            }
            Node::Map(map) => {
                (map.shown.iter().map(|(key, it)| (Key::Entry(key), it)).collect(), map.more)
            }
            Node::Named(named) => match &**named {
                (Name::Variant { .. }, Self(Node::Unit)) => (Vec::new(), 0),
                (Name::Variant { variant, .. }, inner) => {
                    (alloc::vec![(Key::Field(variant), inner)], 0)
                }
                (_, inner) => inner.children(),
            },
            _ => (Vec::new(), 0),
        }
    }

    pub(crate) fn size(&self) -> Size {
        let (children, more) = self.children();
        children.iter().map(|(_, child)| child.size()).fold(
            Size { shown: 1, cut: more },
            |sum, it| Size { shown: sum.shown + it.shown, cut: sum.cut + it.cut },
        )
    }
}

/// How many values a tree has, and how many entries were cut from its lists and maps.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub(crate) shown: usize,
    pub(crate) cut: usize,
}
