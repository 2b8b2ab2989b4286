//! The steps that lead from an item to a value inside it: `.hp`, `[3]` and `["ore"]`.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::{Name, Node, Value};

/// One step, as it was typed. Both forms reach fields, indices and keys alike.
#[derive(Clone)]
pub(crate) struct Step {
    /// Without the dot, the brackets and any quotes.
    pub(crate) text: String,
    /// The text as a number, so that a search of a list compares no strings.
    number: Option<i128>,
    has_dot: bool,
    /// Where it begins in the text of the steps.
    pub(crate) start: usize,
}

impl Step {
    pub(crate) fn index(&self) -> Option<usize> {
        self.number?.try_into().ok()
    }

    /// Vectors such as glam's have named fields in Rust, but are tuples to `serde`.
    pub(super) fn index_in_tuple(&self) -> Option<usize> {
        self.index().or_else(|| ["x", "y", "z", "w"].iter().position(|&axis| axis == self.text))
    }

    /// Whether it is the `.0` with which Rust opens a newtype. A path may leave that out.
    pub(super) fn opens_newtype(&self) -> bool {
        self.has_dot && self.number == Some(0)
    }

    pub(super) fn is_key(&self, key: &Value) -> bool {
        match &key.unwrapped().0 {
            Node::Integer(number) if self.number.is_some() => self.number == Some(*number),
            Node::Text(text) if **text == self.text => true,
            _ => key.is_written_as(&self.text),
        }
    }
}

impl Value {
    /// Whether `text` is this value as the inspector prints it, spaces aside. The names around it may
    /// be left out, and so may the quotes of a string.
    pub(crate) fn is_written_as(&self, text: &str) -> bool {
        let packed = |text: &str| text.replace(' ', "");
        match &self.0 {
            Node::Text(own) => **own == *text || self.to_string() == text,
            Node::Char(own) if text.chars().eq([*own]) => true,
            _ if packed(&self.to_string()) == packed(text) => true,
            Node::None | Node::Unit => text == "null",
            Node::Handle(handle) => text == handle.0.to_string(),
            Node::Named(named) => match named.0 {
                Name::Variant { of, .. } => {
                    let text = text.trim_matches('"');
                    packed(&self.to_string()) == packed(&alloc::format!("{of}::{text}"))
                }
                _ => named.1.is_written_as(text),
            },
            _ => false,
        }
    }
}

/// Parses what follows the name of an item. The error is the part that is no step.
pub(crate) fn parse_steps(whole: &str) -> Result<Vec<Step>, &str> {
    let (mut steps, mut rest) = (Vec::new(), whole);
    while !rest.is_empty() {
        let (text, after) = match rest.strip_prefix('.') {
            Some(field) => {
                let (field, after) = field.split_at(field.find(['.', '[']).unwrap_or(field.len()));
                (field.trim().into(), after)
            }
            None => bracketed(rest).ok_or(rest)?,
        };
        let has_dot = rest.starts_with('.');
        if has_dot && text.is_empty() {
            return Err(rest);
        }
        steps.push(Step {
            number: text.parse().ok(),
            text,
            has_dot,
            start: whole.len() - rest.len(),
        });
        rest = after;
    }
    Ok(steps)
}

/// The key in the brackets with which `text` begins, and what follows them.
fn bracketed(text: &str) -> Option<(String, &str)> {
    let inside = text.strip_prefix('[')?;
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    let end = inside.find(|next| {
        match (quote, next) {
            _ if core::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) if open == next => quote = None,
            (None, '"' | '\'') => quote = Some(next),
            (None, '[') => depth += 1,
            (None, ']') if depth == 0 => return true,
            (None, ']') => depth -= 1,
            _ => {}
        }
        false
    })?;
    let key = inside[..end].trim();
    let in_single_quotes = key.strip_prefix('\'').and_then(|key| key.strip_suffix('\''));
    let text = match in_single_quotes {
        Some(text) if !text.starts_with('\\') => text.into(),
        // A string with escapes that only Rust has keeps its quotes, and is matched as it is printed.
        _ => serde_json::from_str(key).unwrap_or_else(|_| String::from(key)),
    };
    Some((text, &inside[end + 1..]))
}

/// One step to a value that is there. It prints as a path has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key<'a> {
    Field(&'static str),
    Index(usize),
    Entry(&'a Value),
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name) if name.is_empty() || name.contains(['.', '[', ' ']) => {
                write!(f, "[{name:?}]")
            }
            Self::Field(name) => write!(f, ".{name}"),
            Self::Index(index) => write!(f, "[{index}]"),
            Self::Entry(key) => write!(f, "[{}]", key.unwrapped_scalar()),
        }
    }
}
