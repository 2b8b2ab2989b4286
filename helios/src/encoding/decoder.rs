//! Gives `serde` the values that `rmp` reads.
//!
//! The deserializer of `rmp-serde` cannot tell `Some(None)` from `None`, does not count enums and options
//! towards its depth, and hands on any length that a file claims. This one bounds its recursion, and
//! refuses a length that the remaining bytes cannot back.

use alloc::string::ToString;

use rmp::Marker;
use serde::de::value::{BorrowedBytesDeserializer, I8Deserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeSeed, Error as _, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

use super::{Format, MAX_DEPTH, SOME, too_deep};

pub(crate) type Failure = de::value::Error;

/// A `Some` takes no byte, so a recursive type could go through any number of them.
const MAX_OPTIONS: u32 = 4 * MAX_DEPTH;

pub(crate) struct Decoder<'a> {
    rest: &'a [u8],
    format: Format,
    levels_left: u32,
    options_left: u32,
}

/// The bytes of one value, to be decoded later.
pub(crate) struct Raw<'a>(pub(crate) &'a [u8]);

const RAW: &str = "helios::Raw";

impl<'a, 'de: 'a> Deserialize<'de> for Raw<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bytes;

        impl<'de> Visitor<'de> for Bytes {
            type Value = &'de [u8];

            fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str("a value of a helios file")
            }

            fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<&'de [u8], E> {
                Ok(bytes)
            }
        }

        deserializer.deserialize_newtype_struct(RAW, Bytes).map(Raw)
    }
}

#[cold]
fn malformed() -> Failure {
    Failure::custom("it is not one MessagePack value")
}

impl<'a> Decoder<'a> {
    pub(super) fn new(bytes: &'a [u8], format: Format) -> Self {
        Self { rest: bytes, format, levels_left: MAX_DEPTH, options_left: MAX_OPTIONS }
    }

    pub(super) fn end(&self) -> Result<(), Failure> {
        if self.rest.is_empty() { Ok(()) } else { Err(malformed()) }
    }

    #[inline]
    fn peek(&self) -> Result<Marker, Failure> {
        self.rest.first().map(|&first| Marker::from_u8(first)).ok_or_else(malformed)
    }

    #[inline]
    fn take(&mut self, count: usize) -> Result<&'a [u8], Failure> {
        self.rest.split_off(..count).ok_or_else(malformed)
    }

    #[inline]
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Failure> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(malformed)?;
        self.rest = rest;
        Ok(*bytes)
    }

    /// Calls one of the functions of `rmp` that read a marker and its length.
    #[inline]
    fn length<E>(
        &mut self,
        read: impl FnOnce(&mut &'a [u8]) -> Result<u32, E>,
    ) -> Result<usize, Failure> {
        let length = read(&mut self.rest).ok().map(|length| length as usize);
        length.filter(|&length| length <= self.rest.len()).ok_or_else(malformed)
    }

    /// Visits an array or a map of `count` entries, all of which must be taken.
    #[inline]
    fn within<T>(
        &mut self,
        count: usize,
        visit: impl FnOnce(&mut Entries<'_, 'a>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        self.levels_left =
            self.levels_left.checked_sub(1).ok_or_else(|| Failure::custom(too_deep()))?;
        let mut entries = Entries { decoder: self, left: count };
        let value = visit(&mut entries)?;
        if entries.left > 0 {
            return Err(Failure::invalid_length(count, &&*(count - entries.left).to_string()));
        }
        self.levels_left += 1;
        Ok(value)
    }

    /// Passes over the head of the extension for `Some`, if that comes next.
    fn skip_some(&mut self) -> bool {
        let mut rest = self.rest;
        let is_some = self.format != Format::One
            && rmp::decode::read_ext_meta(&mut rest)
                .is_ok_and(|meta| meta.typeid == SOME.cast_signed());
        if is_some {
            self.rest = rest;
        }
        is_some
    }

    #[inline]
    fn some<V: Visitor<'a>>(&mut self, visitor: V) -> Result<V::Value, Failure> {
        self.options_left =
            self.options_left.checked_sub(1).ok_or_else(|| Failure::custom(too_deep()))?;
        let value = visitor.visit_some(&mut *self);
        self.options_left += 1;
        value
    }

    /// An extension of the game's own, in the form that `rmp-serde` gives it.
    fn extension(&mut self) -> Result<SeqAccessDeserializer<Extension<'a>>, Failure> {
        let meta = rmp::decode::read_ext_meta(&mut self.rest).map_err(|_| malformed())?;
        Ok(SeqAccessDeserializer::new(Extension(
            Some(meta.typeid),
            Some(self.take(meta.size as usize)?),
        )))
    }
}

macro_rules! wide {
    ($($method:ident: $visit:ident($type:ty),)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
            match self.rest {
                [0xc4, 16, rest @ ..] => {
                    self.rest = rest;
                    visitor.$visit(<$type>::from_be_bytes(self.bytes()?))
                }
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Decoder<'de> {
    type Error = Failure;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        use Marker as M;
        let marker = self.peek()?;
        match marker {
            M::FixStr(_) | M::Str8 | M::Str16 | M::Str32 => {
                let length = self.length(rmp::decode::read_str_len)?;
                let text = str::from_utf8(self.take(length)?).map_err(Failure::custom)?;
                return visitor.visit_borrowed_str(text);
            }
            M::Bin8 | M::Bin16 | M::Bin32 => {
                let length = self.length(rmp::decode::read_bin_len)?;
                return visitor.visit_borrowed_bytes(self.take(length)?);
            }
            M::FixArray(_) | M::Array16 | M::Array32 => {
                let count = self.length(rmp::decode::read_array_len)?;
                return self.within(count, |entries| visitor.visit_seq(entries));
            }
            M::FixMap(_) | M::Map16 | M::Map32 => {
                let count = self.length(rmp::decode::read_map_len)?;
                return self.within(count, |entries| visitor.visit_map(entries));
            }
            M::FixExt1
            | M::FixExt2
            | M::FixExt4
            | M::FixExt8
            | M::FixExt16
            | M::Ext8
            | M::Ext16
            | M::Ext32 => {
                return if self.skip_some() {
                    self.some(visitor)
                } else {
                    visitor.visit_newtype_struct(self.extension()?)
                };
            }
            _ => self.rest = &self.rest[1..],
        }
        match marker {
            M::Null => visitor.visit_unit(),
            M::True | M::False => visitor.visit_bool(marker == M::True),
            M::FixPos(value) => visitor.visit_u8(value),
            M::FixNeg(value) => visitor.visit_i8(value),
            M::U8 => visitor.visit_u8(u8::from_be_bytes(self.bytes()?)),
            M::U16 => visitor.visit_u16(u16::from_be_bytes(self.bytes()?)),
            M::U32 => visitor.visit_u32(u32::from_be_bytes(self.bytes()?)),
            M::U64 => visitor.visit_u64(u64::from_be_bytes(self.bytes()?)),
            M::I8 => visitor.visit_i8(i8::from_be_bytes(self.bytes()?)),
            M::I16 => visitor.visit_i16(i16::from_be_bytes(self.bytes()?)),
            M::I32 => visitor.visit_i32(i32::from_be_bytes(self.bytes()?)),
            M::I64 => visitor.visit_i64(i64::from_be_bytes(self.bytes()?)),
            M::F32 => visitor.visit_f32(f32::from_be_bytes(self.bytes()?)),
            M::F64 => visitor.visit_f64(f64::from_be_bytes(self.bytes()?)),
            _ => Err(malformed()),
        }
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Failure> {
        match self.peek()? {
            Marker::Null => return self.take(1).and_then(|_| visitor.visit_none()),
            Marker::FixExt1 | Marker::FixExt4 | Marker::FixExt16 | Marker::Ext8 | Marker::Ext16 => {
                _ = self.skip_some();
            }
            _ => {}
        }
        self.some(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Failure> {
        if self.peek()? != Marker::FixMap(1) {
            return visitor.visit_enum(Variant { decoder: self, has_content: false });
        }
        self.take(1)?;
        self.within(0, |entries| {
            visitor.visit_enum(Variant { decoder: entries.decoder, has_content: true })
        })
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Failure> {
        match name {
            RAW => {
                let start = self.rest;
                IgnoredAny::deserialize(&mut *self)?;
                visitor.visit_borrowed_bytes(&start[..start.len() - self.rest.len()])
            }
            rmp_serde::MSGPACK_EXT_STRUCT_NAME => visitor.visit_newtype_struct(self.extension()?),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Failure> {
        match self.peek()? {
            Marker::FixArray(0) => self.take(1).and_then(|_| visitor.visit_unit()),
            _ => self.deserialize_any(visitor),
        }
    }

    wide! {
        deserialize_i128: visit_i128(i128),
        deserialize_u128: visit_u128(u128),
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit seq tuple
        tuple_struct map struct identifier ignored_any
    }

    fn is_human_readable(&self) -> bool {
        self.format.is_human_readable()
    }
}

/// The rest of an array or a map.
struct Entries<'d, 'de> {
    decoder: &'d mut Decoder<'de>,
    left: usize,
}

impl<'de> de::SeqAccess<'de> for Entries<'_, 'de> {
    type Error = Failure;

    #[inline]
    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Failure> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seed.deserialize(&mut *self.decoder).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_, 'de> {
    type Error = Failure;

    #[inline]
    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Failure> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Failure> {
        seed.deserialize(&mut *self.decoder)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

/// A variant's name, and then its content unless the file has the name alone.
struct Variant<'d, 'de> {
    decoder: &'d mut Decoder<'de>,
    has_content: bool,
}

impl<'d, 'de> Variant<'d, 'de> {
    fn content(self) -> Result<&'d mut Decoder<'de>, Failure> {
        let alone = || Failure::invalid_type(de::Unexpected::UnitVariant, &"a variant with fields");
        self.has_content.then_some(self.decoder).ok_or_else(alone)
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_, 'de> {
    type Error = Failure;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Failure> {
        Ok((seed.deserialize(&mut *self.decoder)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, 'de> {
    type Error = Failure;

    fn unit_variant(self) -> Result<(), Failure> {
        if self.has_content { <()>::deserialize(self.decoder) } else { Ok(()) }
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Failure> {
        seed.deserialize(self.content()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Failure> {
        self.content()?.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value, Failure> {
        self.content()?.deserialize_any(visitor)
    }
}

/// The type and then the bytes of an extension.
struct Extension<'de>(Option<i8>, Option<&'de [u8]>);

impl<'de> de::SeqAccess<'de> for Extension<'de> {
    type Error = Failure;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Failure> {
        match self.0.take() {
            Some(kind) => seed.deserialize(I8Deserializer::new(kind)).map(Some),
            None => self
                .1
                .take()
                .map(|bytes| seed.deserialize(BorrowedBytesDeserializer::new(bytes)))
                .transpose(),
        }
    }
}
