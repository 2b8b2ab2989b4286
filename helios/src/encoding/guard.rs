//! Stands between a value and `rmp-serde`, so that what is written is read back as it was.
//!
//! It refuses a value that nests beyond the reader's limit. It marks a `Some` around nothing, which
//! plain `MessagePack` cannot tell from `None`.

use alloc::vec;

use serde::ser::{self, Error as _, Serialize, SerializeMap, SerializeSeq, Serializer};

use super::hasher::is_hash_table;
use super::{Format, MAX_DEPTH, SOME, too_deep};

/// Wraps a serializer, one of its compounds, or a value that is given to them.
pub(super) struct Guard<T> {
    inner: T,
    at: Position,
}

#[derive(Clone, Copy)]
struct Position {
    format: Format,
    /// How many more arrays and maps may be opened.
    levels_left: u32,
    /// How many `Some`s lie directly around the value.
    options: u8,
}

impl<T> Guard<T> {
    pub(super) fn new(format: Format, inner: T) -> Self {
        Self { inner, at: Position { format, levels_left: MAX_DEPTH, options: 0 } }
    }
}

/// A string of bytes, where a slice would be an array of numbers.
pub(crate) struct Bytes<'a>(pub(crate) &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

impl<S: Serializer> Guard<S> {
    #[inline]
    fn descend(&self, levels: u32) -> Result<Position, S::Error> {
        let levels_left =
            self.at.levels_left.checked_sub(levels).ok_or_else(|| S::Error::custom(too_deep()))?;
        Ok(Position { levels_left, options: 0, ..self.at })
    }

    #[inline]
    fn nothing(self) -> Result<S::Ok, S::Error> {
        if self.at.options == 0 { self.inner.serialize_unit() } else { self.some_of_nothing() }
    }

    /// Writes an extension for each `Some`, around a nil.
    #[cold]
    fn some_of_nothing(self) -> Result<S::Ok, S::Error> {
        let mut content = vec![rmp::Marker::Null.to_u8()];
        for _ in 1..self.at.options {
            let mut head = vec![];
            let length = content.len().try_into().map_err(S::Error::custom)?;
            rmp::encode::write_ext_meta(&mut head, length, SOME.cast_signed())
                .map_err(S::Error::custom)?;
            content.splice(..0, head);
        }
        let extension = (SOME.cast_signed(), Bytes(&content));
        self.inner.serialize_newtype_struct(rmp_serde::MSGPACK_EXT_STRUCT_NAME, &extension)
    }

    /// The length of a collection that is about to be written, if that is known.
    #[inline]
    fn admit<I>(&self, (least, most): (usize, Option<usize>)) -> Result<Option<usize>, S::Error> {
        if is_hash_table::<I>() && self.at.format == Format::One && least > 1 {
            return Err(S::Error::custom("its bytes depend on the order of a hash table"));
        }
        Ok(most.filter(|&most| most == least))
    }
}

impl<T: Serialize + ?Sized> Serialize for Guard<&T> {
    #[inline]
    fn serialize<S: Serializer>(&self, inner: S) -> Result<S::Ok, S::Error> {
        self.inner.serialize(Guard { inner, at: self.at })
    }
}

macro_rules! plain {
    ($($method:ident($($argument:ident: $type:ty),*),)*) => {$(
        #[inline]
        fn $method(self, $($argument: $type),*) -> Result<S::Ok, S::Error> {
            self.inner.$method($($argument),*)
        }
    )*};
}

macro_rules! compounds {
    ($($levels:literal: $method:ident($($argument:ident: $type:ty),*) -> $compound:ident,)*) => {$(
        type $compound = Guard<S::$compound>;

        #[inline]
        fn $method(self, $($argument: $type),*) -> Result<Self::$compound, S::Error> {
            Ok(Guard { at: self.descend($levels)?, inner: self.inner.$method($($argument),*)? })
        }
    )*};
}

type Name = &'static str;

impl<S: Serializer> Serializer for Guard<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    plain! {
        serialize_bool(value: bool),
        serialize_i8(value: i8),
        serialize_i16(value: i16),
        serialize_i32(value: i32),
        serialize_i64(value: i64),
        serialize_i128(value: i128),
        serialize_u8(value: u8),
        serialize_u16(value: u16),
        serialize_u32(value: u32),
        serialize_u64(value: u64),
        serialize_u128(value: u128),
        serialize_f32(value: f32),
        serialize_f64(value: f64),
        serialize_char(value: char),
        serialize_str(value: &str),
        serialize_bytes(value: &[u8]),
        serialize_unit_variant(name: Name, index: u32, variant: Name),
    }

    compounds! {
        1: serialize_seq(len: Option<usize>) -> SerializeSeq,
        1: serialize_tuple(len: usize) -> SerializeTuple,
        1: serialize_tuple_struct(name: Name, len: usize) -> SerializeTupleStruct,
        1: serialize_map(len: Option<usize>) -> SerializeMap,
        1: serialize_struct(name: Name, len: usize) -> SerializeStruct,
        2: serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize) -> SerializeTupleVariant,
        2: serialize_struct_variant(name: Name, index: u32, variant: Name, len: usize) -> SerializeStructVariant,
    }

    #[inline]
    fn serialize_none(self) -> Result<S::Ok, S::Error> {
        self.nothing()
    }

    #[inline]
    fn serialize_unit(self) -> Result<S::Ok, S::Error> {
        self.nothing()
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        let options = self.at.options.checked_add(1).ok_or_else(|| S::Error::custom(too_deep()))?;
        self.inner.serialize_some(&Guard { inner: value, at: Position { options, ..self.at } })
    }

    #[inline]
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, values: I) -> Result<S::Ok, S::Error> {
        let mut values = values.into_iter();
        let length = self.admit::<I>(values.size_hint())?;
        let mut sequence = self.serialize_seq(length)?;
        values.try_for_each(|value| sequence.serialize_element(&value))?;
        SerializeSeq::end(sequence)
    }

    #[inline]
    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        entries: I,
    ) -> Result<S::Ok, S::Error> {
        let mut entries = entries.into_iter();
        let length = self.admit::<I>(entries.size_hint())?;
        let mut map = self.serialize_map(length)?;
        entries.try_for_each(|(key, value)| map.serialize_entry(&key, &value))?;
        SerializeMap::end(map)
    }

    #[inline]
    fn serialize_unit_struct(self, name: Name) -> Result<S::Ok, S::Error> {
        self.descend(1)?;
        self.inner.serialize_unit_struct(name)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        self.inner.serialize_newtype_struct(name, &Guard { inner: value, at: self.at })
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        index: u32,
        variant: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let value = Guard { at: self.descend(1)?, inner: value };
        self.inner.serialize_newtype_variant(name, index, variant, &value)
    }

    fn is_human_readable(&self) -> bool {
        self.at.format.is_human_readable()
    }
}

macro_rules! compound {
    ($($compound:ident: $($method:ident($($key:ident)?)),+;)*) => {$(
        impl<C: ser::$compound> ser::$compound for Guard<C> {
            type Ok = C::Ok;
            type Error = C::Error;

            $(
                #[inline]
                fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), C::Error> {
                    self.inner.$method($($key,)? &Guard { inner: value, at: self.at })
                }
            )+

            #[inline]
            fn end(self) -> Result<C::Ok, C::Error> {
                self.inner.end()
            }
        }
    )*};
}

compound! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(key);
    SerializeStructVariant: serialize_field(key);
}
