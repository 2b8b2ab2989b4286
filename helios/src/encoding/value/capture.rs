//! A serializer that builds a [`Value`] of one place inside a value.
//!
//! It does not enter what lies beside the path, so following one field costs little however large its
//! item is.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt::{self, Display};
use core::time::Duration;

use serde::ser::{self, Serialize, Serializer};

use super::{Cut, Handle, Name, Node, Step, Value};
use crate::encoding::hasher::is_hash_table;
use crate::encoding::{MAX_DEPTH, too_deep};

/// Which part of a value to capture.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) path: &'a [Step],
    /// The most entries that a list or a map keeps.
    pub(crate) limit: usize,
    levels_left: u32,
}

/// What is at the path, if anything is.
type Captured = Result<Option<Value>, Refusal>;

impl<'a> View<'a> {
    pub(crate) const WHOLE: Self = Self::new(&[], usize::MAX);

    pub(crate) const fn new(path: &'a [Step], limit: usize) -> Self {
        // A newtype is a level here, and is none in a save.
        Self { path, limit, levels_left: 2 * MAX_DEPTH }
    }

    /// The value at the path, or `None` if there is none.
    pub(crate) fn of<T: Serialize + ?Sized>(self, value: &T) -> Option<Value> {
        let hidden = |reason| Some(Value(Node::Hidden(reason)));
        let Some(levels_left) = self.levels_left.checked_sub(1) else { return hidden(too_deep()) };
        match value.serialize(Self { levels_left, ..self }) {
            Ok(value) => value.map(|value| well_known::<T>(&value).map_or(value, Value)),
            Err(Refusal(reason)) => hidden(reason.into()),
        }
    }

    /// The variant that a state has, or `None` for a sub-state that does not exist.
    pub(crate) fn state(self, name: &'static str, variant: Option<&'static str>) -> Option<Value> {
        self.path.is_empty().then(|| variant.map_or(Value(Node::None), |it| Value::state(name, it)))
    }

    /// The view of what the first step of the path leads to.
    pub(crate) fn inward(self) -> Self {
        Self { path: self.path.get(1..).unwrap_or_default(), ..self }
    }

    fn whole<T: Serialize + ?Sized>(self, value: &T) -> Value {
        Self { path: &[], limit: usize::MAX, ..self }
            .of(value)
            .expect("an empty path leads to any value")
    }

    #[expect(clippy::unnecessary_wraps, reason = "it ends the methods of `Serializer`")]
    fn leaf(self, node: impl FnOnce() -> Node) -> Captured {
        Ok(self.path.is_empty().then(|| Value(node())))
    }

    /// Puts the name around a value that is captured as a whole.
    fn name(self, name: Option<Name>, inner: Option<Value>) -> Option<Value> {
        match name {
            Some(name) if self.path.is_empty() => inner.map(|inner| Value::named(name, inner)),
            _ => inner,
        }
    }

    /// The view inside a variant. A path may name the variant, as JSON does, or go straight on.
    fn in_variant(self, variant: &str) -> Self {
        if self.path.first().is_some_and(|step| step.text == variant) {
            self.inward()
        } else {
            self
        }
    }

    fn newtype<T: Serialize + ?Sized>(self, value: &T) -> Option<Value> {
        if self.path.first().is_some_and(Step::opens_newtype) { self.inward() } else { self }
            .of(value)
    }

    fn open<T>(self, name: Option<Name>, index_of: fn(&Step) -> Option<usize>) -> Compound<'a, T> {
        let view = match name {
            Some(Name::Variant { variant, .. }) => self.in_variant(variant),
            _ => self,
        };
        let (name, wanted) =
            (name.filter(|_| self.path.is_empty()), view.path.first().and_then(index_of));
        Compound { view, name, wanted, entries: Vec::new(), count: 0, key: None, found: None }
    }
}

/// A better form for the two types whose `serde` form would puzzle a reader.
#[inline]
fn well_known<T: ?Sized>(value: &Value) -> Option<Node> {
    let number =
        |value: &Value| if let Node::Integer(number) = value.0 { Some(number) } else { None };
    match (type_name::<T>().trim_start_matches('&'), &value.unwrapped().0) {
        ("hecs::entities::Entity", _) => {
            Some(Node::Handle(Handle(number(value)?.try_into().ok()?)))
        }
        ("core::time::Duration", Node::Fields(fields)) => {
            let [(_, secs), (_, nanos)] = &**fields else { return None };
            Some(Node::Duration(Duration::new(
                number(secs)?.try_into().ok()?,
                number(nanos)?.try_into().ok()?,
            )))
        }
        _ => None,
    }
}

#[derive(Debug)]
pub struct Refusal(String);

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Refusal {}

impl ser::Error for Refusal {
    fn custom<T: Display>(reason: T) -> Self {
        Self(reason.to_string())
    }
}

macro_rules! leaves {
    ($($method:ident($value:ident: $type:ty) => $node:expr,)*) => {$(
        fn $method(self, $value: $type) -> Captured {
            self.leaf(|| $node)
        }
    )*};
}

impl<'a> Serializer for View<'a> {
    type Ok = Option<Value>;
    type Error = Refusal;
    type SerializeSeq = Compound<'a, Value>;
    type SerializeTuple = Compound<'a, Value>;
    type SerializeTupleStruct = Compound<'a, Value>;
    type SerializeTupleVariant = Compound<'a, Value>;
    type SerializeMap = Compound<'a, (Value, Value)>;
    type SerializeStruct = Compound<'a, (&'static str, Value)>;
    type SerializeStructVariant = Compound<'a, (&'static str, Value)>;

    leaves! {
        serialize_bool(value: bool) => Node::Bool(value),
        serialize_i8(number: i8) => Node::Integer(number.into()),
        serialize_i16(number: i16) => Node::Integer(number.into()),
        serialize_i32(number: i32) => Node::Integer(number.into()),
        serialize_i64(number: i64) => Node::Integer(number.into()),
        serialize_i128(number: i128) => Node::Integer(number),
        serialize_u8(number: u8) => Node::Integer(number.into()),
        serialize_u16(number: u16) => Node::Integer(number.into()),
        serialize_u32(number: u32) => Node::Integer(number.into()),
        serialize_u64(number: u64) => Node::Integer(number.into()),
        serialize_u128(number: u128) => number.try_into().map_or(Node::Huge(number), Node::Integer),
        serialize_f32(number: f32) => Node::F32(if number.is_nan() { f32::NAN } else { number }.to_bits()),
        serialize_f64(number: f64) => Node::F64(if number.is_nan() { f64::NAN } else { number }.to_bits()),
        serialize_char(character: char) => Node::Char(character),
        serialize_str(text: &str) => Node::Text(text.into()),
        serialize_unit_struct(name: &'static str) => Value::named(Name::Struct(name), Value(Node::Unit)).0,
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Captured {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Captured {
        self.leaf(|| Node::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Captured {
        Ok(self.name(Some(Name::Some), self.of(value)))
    }

    fn serialize_unit(self) -> Captured {
        self.leaf(|| Node::Unit)
    }

    fn serialize_unit_variant(self, of: &'static str, _: u32, variant: &'static str) -> Captured {
        self.leaf(|| Value::variant(of, variant).0)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Captured {
        Ok(self.name(Some(Name::Struct(name)), self.newtype(value)))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        of: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Captured {
        Ok(self.name(Some(Name::Variant { of, variant }), self.in_variant(variant).newtype(value)))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq, Refusal> {
        Ok(self.open(None, Step::index))
    }

    fn serialize_tuple(self, _: usize) -> Result<Self::SerializeTuple, Refusal> {
        Ok(self.open(None, Step::index))
    }

    fn serialize_tuple_struct(
        self,
        name: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTuple, Refusal> {
        Ok(self.open(Some(Name::Struct(name)), Step::index_in_tuple))
    }

    fn serialize_tuple_variant(
        self,
        of: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTuple, Refusal> {
        Ok(self.open(Some(Name::Variant { of, variant }), Step::index))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Refusal> {
        Ok(self.open(None, Step::index))
    }

    fn serialize_struct(
        self,
        name: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStruct, Refusal> {
        Ok(self.open(Some(Name::Struct(name)), Step::index))
    }

    fn serialize_struct_variant(
        self,
        of: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStruct, Refusal> {
        Ok(self.open(Some(Name::Variant { of, variant }), Step::index))
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, values: I) -> Captured {
        let mut list = self.serialize_seq(None)?;
        if is_hash_table::<I>() {
            let mut values: Vec<_> = values.into_iter().collect();
            values.sort_by_cached_key(|value| self.whole(value));
            for value in &values {
                list.push(value, self.limit);
            }
        } else {
            values.into_iter().for_each(|value| list.push(&value, self.limit));
        }
        ser::SerializeSeq::end(list)
    }
}

/// A list, a tuple, a struct or a map. It keeps all its entries if the path has ended, and otherwise only
/// what it finds at the path.
pub struct Compound<'a, T> {
    view: View<'a>,
    name: Option<Name>,
    /// The index that the path leads to.
    wanted: Option<usize>,
    entries: Vec<T>,
    count: usize,
    /// The key of a map's next value.
    key: Option<Value>,
    found: Option<Value>,
}

impl<T> Compound<'_, T> {
    #[expect(clippy::unnecessary_wraps, reason = "it ends the methods of `serde`'s traits")]
    fn finish(self, node: impl FnOnce(Vec<T>) -> Node) -> Captured {
        let value =
            if self.view.path.is_empty() { Some(Value(node(self.entries))) } else { self.found };
        Ok(self.view.name(self.name, value))
    }
}

impl Compound<'_, Value> {
    #[inline]
    fn push<T: Serialize + ?Sized>(&mut self, value: &T, limit: usize) {
        if self.wanted == Some(self.count) {
            self.found = self.view.inward().of(value);
        } else if self.view.path.is_empty() && self.count < limit {
            self.entries.extend(self.view.of(value));
        }
        self.count += 1;
    }
}

impl ser::SerializeSeq for Compound<'_, Value> {
    type Ok = Option<Value>;
    type Error = Refusal;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Refusal> {
        self.push(value, self.view.limit);
        Ok(())
    }

    fn end(self) -> Captured {
        let more = self.count - self.entries.len();
        self.finish(|shown| Node::List(Cut { shown: shown.into(), more }))
    }
}

macro_rules! tuples {
    ($($Trait:ident::$method:ident),*) => {$(
        impl ser::$Trait for Compound<'_, Value> {
            type Ok = Option<Value>;
            type Error = Refusal;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Refusal> {
                self.push(value, usize::MAX);
                Ok(())
            }

            fn end(self) -> Captured {
                self.finish(|values| Node::Tuple(values.into()))
            }
        }
    )*};
}

tuples!(
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

macro_rules! structs {
    ($($Trait:ident),*) => {$(
        impl ser::$Trait for Compound<'_, (&'static str, Value)> {
            type Ok = Option<Value>;
            type Error = Refusal;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<(), Refusal> {
                match self.view.path.first() {
                    None => self.entries.extend(self.view.of(value).map(|value| (name, value))),
                    Some(step) if step.text == name => self.found = self.view.inward().of(value),
                    Some(_) => {}
                }
                Ok(())
            }

            fn end(self) -> Captured {
                self.finish(|fields| Node::Fields(fields.into()))
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Compound<'_, (Value, Value)> {
    type Ok = Option<Value>;
    type Error = Refusal;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Refusal> {
        self.key = self.found.is_none().then(|| self.view.whole(key));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Refusal> {
        match (self.key.take(), self.view.path.first()) {
            (Some(key), None) => self.entries.extend(self.view.of(value).map(|value| (key, value))),
            (Some(key), Some(step)) if step.is_key(&key) => {
                self.found = self.view.inward().of(value);
            }
            _ => {}
        }
        Ok(())
    }

    fn end(mut self) -> Captured {
        let limit = self.view.limit;
        self.entries.sort_unstable();
        self.finish(|entries| Node::Map(Cut::new(entries, limit)))
    }
}
