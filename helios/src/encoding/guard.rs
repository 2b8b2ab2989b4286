//! Refuses to write a value that would not be read back as it was.
//!
//! There are two kinds: one that nests beyond the reader's limit, and a `Some` around nothing, which
//! the encoding cannot tell from `None`.

use serde::ser::{self, Error as _, Serialize, Serializer};

use super::{MAX_DEPTH, nesting};

/// Wraps a serializer, one of its compounds, or a value that is given to them.
pub(super) struct Guard<T> {
    inner: T,
    /// How many more arrays and maps may be opened.
    depth: u32,
    is_in_some: bool,
}

impl<T> Guard<T> {
    pub(super) fn new(inner: T) -> Self {
        Self::at(MAX_DEPTH, inner)
    }

    #[inline]
    fn at(depth: u32, inner: T) -> Self {
        Self { inner, depth, is_in_some: false }
    }
}

impl<S: Serializer> Guard<S> {
    #[inline]
    fn descend(&self, levels: u32) -> Result<u32, S::Error> {
        self.depth.checked_sub(levels).ok_or_else(|| S::Error::custom(nesting::too_deep()))
    }

    #[inline]
    fn nothing(self) -> Result<S::Ok, S::Error> {
        if self.is_in_some {
            return Err(S::Error::custom(
                "it holds `Some(None)` or `Some(())`, which would be loaded as `None`; use an enum",
            ));
        }
        self.inner.serialize_unit()
    }
}

impl<T: Serialize + ?Sized> Serialize for Guard<&T> {
    #[inline]
    fn serialize<S: Serializer>(&self, inner: S) -> Result<S::Ok, S::Error> {
        self.inner.serialize(Guard { inner, depth: self.depth, is_in_some: self.is_in_some })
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
            Ok(Guard::at(self.descend($levels)?, self.inner.$method($($argument),*)?))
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
        self.inner.serialize_some(&Guard { inner: value, depth: self.depth, is_in_some: true })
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
        let Self { inner, depth, is_in_some } = self;
        inner.serialize_newtype_struct(name, &Guard { inner: value, depth, is_in_some })
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        index: u32,
        variant: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let value = Guard::at(self.descend(1)?, value);
        self.inner.serialize_newtype_variant(name, index, variant, &value)
    }

    fn is_human_readable(&self) -> bool {
        false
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
                    self.inner.$method($($key,)? &Guard::at(self.depth, value))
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
