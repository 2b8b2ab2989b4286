//! Serializes a value as its own type would for JSON, and as text where JSON has no form for it.

use alloc::format;
use alloc::string::{String, ToString};

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::{Name, Node, Value};

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Node::Unit | Node::None => serializer.serialize_none(),
            Node::Bool(value) => value.serialize(serializer),
            Node::Integer(number) => number.serialize(serializer),
            Node::Huge(number) => number.serialize(serializer),
            Node::F32(bits) if f32::from_bits(*bits).is_finite() => {
                f32::from_bits(*bits).serialize(serializer)
            }
            Node::F64(bits) if f64::from_bits(*bits).is_finite() => {
                f64::from_bits(*bits).serialize(serializer)
            }
            Node::F32(_) | Node::F64(_) | Node::Hidden(_) => serializer.collect_str(self),
            Node::Char(character) => character.serialize(serializer),
            Node::Text(text) => text.serialize(serializer),
            Node::Duration(duration) => duration.serialize(serializer),
            Node::Handle(handle) => handle.0.serialize(serializer),
            Node::List(list) => {
                let mut out =
                    serializer.serialize_seq(Some(list.shown.len() + list.more.min(1)))?;
                list.shown.iter().try_for_each(|value| out.serialize_element(value))?;
                if list.more > 0 {
                    out.serialize_element(&format!("… {} more", list.more))?;
                }
                out.end()
            }
            Node::Tuple(values) => values.serialize(serializer),
            Node::Fields(fields) => {
                serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
            }
            Node::Map(map) => {
                let mut out = serializer.serialize_map(Some(map.shown.len() + map.more.min(1)))?;
                map.shown
                    .iter()
                    .try_for_each(|(key, value)| out.serialize_entry(&key.as_key(), value))?;
                if map.more > 0 {
                    out.serialize_entry("…", &format!("{} more", map.more))?;
                }
                out.end()
            }
            Node::Named(named) => match &**named {
                (Name::Variant { variant, .. }, Self(Node::Unit)) => variant.serialize(serializer),
                (Name::Variant { variant, .. }, inner) => {
                    serializer.collect_map([(variant, inner)])
                }
                (_, inner) => inner.serialize(serializer),
            },
        }
    }
}

impl Value {
    fn as_key(&self) -> String {
        match &self.unwrapped().0 {
            Node::Text(text) => text.to_string(),
            Node::Char(character) => character.to_string(),
            Node::Named(named) => match **named {
                (Name::Variant { variant, .. }, Self(Node::Unit)) => variant.into(),
                _ => self.to_string(),
            },
            _ => self.unwrapped_scalar().to_string(),
        }
    }
}
