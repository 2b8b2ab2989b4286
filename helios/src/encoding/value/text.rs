//! Prints a value as Rust's `Debug` would.

use alloc::string::String;
use core::fmt::{self, Display, Formatter, Write};

use super::{Handle, Name, Node, Value};

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Node::Unit => f.write_str("()"),
            Node::None => f.write_str("None"),
            Node::Bool(value) => write!(f, "{value}"),
            Node::Integer(number) => write!(f, "{number}"),
            Node::Huge(number) => write!(f, "{number}"),
            Node::F32(bits) => write!(f, "{:?}", f32::from_bits(*bits)),
            Node::F64(bits) => write!(f, "{:?}", f64::from_bits(*bits)),
            Node::Char(character) => write!(f, "{character:?}"),
            Node::Text(text) => write!(f, "{text:?}"),
            Node::Duration(duration) => write!(f, "{duration:?}"),
            Node::Handle(handle) => write!(f, "{handle}"),
            Node::List(list) => join(f, ["[", "]"], &list.shown, list.more, Display::fmt),
            Node::Tuple(values) => join(f, ["(", ")"], values, 0, Display::fmt),
            Node::Fields(fields) if fields.is_empty() => f.write_str("{}"),
            Node::Fields(fields) => {
                join(f, ["{ ", " }"], fields, 0, |(name, value), f| write!(f, "{name}: {value}"))
            }
            Node::Map(map) => join(f, ["{", "}"], &map.shown, map.more, |(key, value), f| {
                write!(f, "{key}: {value}")
            }),
            Node::Named(named) => match &**named {
                (name @ (Name::Struct(_) | Name::Variant { .. }), Self(Node::Unit)) => {
                    write!(f, "{name}")
                }
                (name, inner @ Self(Node::Fields(_))) => write!(f, "{name} {inner}"),
                (name, inner @ Self(Node::Tuple(_))) if *name != Name::Some => {
                    write!(f, "{name}{inner}")
                }
                (name, inner) => write!(f, "{name}({inner})"),
            },
            Node::Hidden(reason) => write!(f, "<{}>", reason.escape_debug()),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Struct(name) => f.write_str(name),
            Self::Variant { of, variant } => write!(f, "{of}::{variant}"),
            Self::Some => f.write_str("Some"),
            Self::Entity(handle) => write!(f, "{handle}"),
        }
    }
}

/// As hecs prints it.
impl Display for Handle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.id(), self.0 >> 32)
    }
}

fn join<T>(
    f: &mut Formatter<'_>,
    [open, close]: [&str; 2],
    entries: &[T],
    more: usize,
    write: impl Fn(&T, &mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    f.write_str(open)?;
    for (index, entry) in entries.iter().enumerate() {
        f.write_str(if index == 0 { "" } else { ", " })?;
        write(entry, f)?;
    }
    if more > 0 {
        write!(f, "{}… {more} more", if entries.is_empty() { "" } else { ", " })?;
    }
    f.write_str(close)
}

impl Value {
    /// The plain value inside a newtype, since `Score went from 0 to 10` says `Score` already.
    pub(crate) fn unwrapped_scalar(&self) -> &Self {
        match &self.0 {
            Node::Named(named) if matches!(named.0, Name::Struct(_)) => match named.1.0 {
                Node::Unit | Node::Fields(_) | Node::Tuple(_) => self,
                _ => named.1.unwrapped_scalar(),
            },
            _ => self,
        }
    }

    /// Its text, with `…` in the place of all that follows the first `width` characters.
    pub(crate) fn brief(&self, width: usize) -> String {
        /// Fails once it is full, which ends the printing of a large value early.
        struct Line(String, usize);

        impl Write for Line {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                for character in text.chars() {
                    self.1 = self.1.checked_sub(1).ok_or(fmt::Error)?;
                    self.0.push(character);
                }
                Ok(())
            }
        }

        let mut line = Line(String::new(), width);
        if write!(line, "{self}").is_err() {
            line.0.push('…');
        }
        line.0
    }
}
