//! A checksum of a value, which is the same for equal maps and sets in any order.
//!
//! Recordings hold these, so the arithmetic is a part of the format. It needs no buffer, and looks at no
//! field's name, so that a checksum of every item in every frame costs little.

use core::any::type_name;
use core::fmt::{self, Display};

use serde::ser::{self, Serialize, Serializer};

use super::MAX_DEPTH;

/// What a replay compares in place of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum(u64);

impl Checksum {
    /// Stands for any value whose `Serialize` fails.
    const OF_FAILURE: Self = Self(1);

    /// That of one value. The order of a map or a `HashSet` does not count, at any depth.
    #[inline]
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Self {
        value
            .serialize(Hasher::new(MAX_DEPTH))
            .map_or(Self::OF_FAILURE, |state| Self(spread(state)))
    }

    /// That of some values, whose order does not count.
    #[inline]
    pub fn of_set<T: Serialize>(values: impl IntoIterator<Item = T>) -> Self {
        Self(values.into_iter().fold(SEED, |sum, value| sum.wrapping_add(Self::of(&value).0)))
    }

    /// That of several checksums, in their order.
    #[cfg(feature = "inspect")]
    pub(crate) fn of_all(all: &[Option<Self>]) -> Self {
        Self(spread(
            all.iter().fold(SEED, |state, checksum| add(state, checksum.map_or(0, |it| it.0))),
        ))
    }

    /// The part that a recording keeps. It is never 0, which stands for an item that is not compared.
    pub(crate) fn stored(self) -> u32 {
        ((self.0 >> 32) as u32).max(1)
    }
}

const SEED: u64 = 0x243F_6A88_85A3_08D3;
const FACTOR: u64 = 0x9E37_79B9_7F4A_7C15;

/// For a given state or a given word it loses nothing, so one changed word always changes the result.
#[inline]
fn add(state: u64, word: u64) -> u64 {
    (state.rotate_left(29) ^ word).wrapping_mul(FACTOR)
}

/// Lets each bit affect all others, so that differences do not cancel in a sum.
#[inline]
fn spread(state: u64) -> u64 {
    let state = (state ^ state >> 32).wrapping_mul(FACTOR);
    (state ^ state >> 32).wrapping_mul(FACTOR)
}

#[inline]
fn add_bytes(state: u64, bytes: &[u8]) -> u64 {
    let (words, tail) = bytes.as_chunks();
    let state = words
        .iter()
        .fold(add(state, bytes.len() as u64), |state, &word| add(state, u64::from_le_bytes(word)));
    add(state, tail.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)))
}

/// Whether the order in which `I` iterates is that of a hash table. `serde` gives no other sign of a set.
#[inline]
pub(super) fn is_hash_table<I>() -> bool {
    let name = type_name::<I>();
    let name = name.strip_prefix('&').unwrap_or(name);
    name.starts_with("std::collections::hash::") || name.starts_with("hashbrown::")
}

#[derive(Debug)]
struct Refused;

impl Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the value cannot be saved")
    }
}

impl core::error::Error for Refused {}

impl ser::Error for Refused {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

/// Adds one value to a state, and returns the new state.
#[derive(Clone, Copy)]
struct Hasher {
    state: u64,
    levels_left: u32,
}

/// An array, a struct or a map. It starts from a state of its own, so that the processor can work on
/// several at once.
struct Compound {
    outer: u64,
    inner: Hasher,
    count: u64,
    /// The sum of the entries, if their order does not count.
    sum: u64,
}

impl Hasher {
    #[inline]
    fn new(levels_left: u32) -> Self {
        Self { state: SEED, levels_left }
    }

    #[inline]
    fn named(self, variant: &str) -> Self {
        Self { state: add_bytes(self.state, variant.as_bytes()), ..self }
    }

    #[inline]
    fn open(self) -> Result<Compound, Refused> {
        let inner = Self::new(self.levels_left.checked_sub(1).ok_or(Refused)?);
        Ok(Compound { outer: self.state, inner, count: 0, sum: 0 })
    }
}

impl Compound {
    #[inline]
    fn push<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Refused> {
        self.inner.state = value.serialize(self.inner)?;
        self.count += 1;
        Ok(())
    }

    /// Makes what has been pushed since the last call one entry of a set.
    #[inline]
    fn end_entry(&mut self) {
        self.sum = self.sum.wrapping_add(spread(core::mem::replace(&mut self.inner.state, SEED)));
    }

    /// For a compound whose type gives its length.
    #[inline]
    fn close(self) -> u64 {
        add(self.outer, self.inner.state)
    }

    #[inline]
    fn close_counted(self) -> u64 {
        add(add(self.outer, self.count), self.inner.state ^ self.sum)
    }
}

macro_rules! words {
    ($($method:ident($value:ident: $type:ty) => $word:expr,)*) => {$(
        #[inline]
        fn $method(self, $value: $type) -> Result<u64, Refused> {
            Ok(add(self.state, $word))
        }
    )*};
}

macro_rules! compounds {
    ($($compound:ident: $method:ident($($type:ty),*) $(named $variant:ident)?,)*) => {$(
        type $compound = Compound;

        #[inline]
        fn $method(self, $(_: $type,)* $($variant: &str, _: usize)?) -> Result<Compound, Refused> {
            self$(.named($variant))?.open()
        }
    )*};
}

impl Serializer for Hasher {
    type Ok = u64;
    type Error = Refused;

    words! {
        serialize_bool(value: bool) => value.into(),
        serialize_i8(value: i8) => i64::from(value).cast_unsigned(),
        serialize_i16(value: i16) => i64::from(value).cast_unsigned(),
        serialize_i32(value: i32) => i64::from(value).cast_unsigned(),
        serialize_i64(value: i64) => value.cast_unsigned(),
        serialize_i128(value: i128) => add_bytes(SEED, &value.to_le_bytes()),
        serialize_u8(value: u8) => value.into(),
        serialize_u16(value: u16) => value.into(),
        serialize_u32(value: u32) => value.into(),
        serialize_u64(value: u64) => value,
        serialize_u128(value: u128) => add_bytes(SEED, &value.to_le_bytes()),
        serialize_f32(value: f32) => value.to_bits().into(),
        serialize_f64(value: f64) => value.to_bits(),
        serialize_char(value: char) => value.into(),
        serialize_str(value: &str) => add_bytes(SEED, value.as_bytes()),
        serialize_bytes(value: &[u8]) => add_bytes(SEED, value),
    }

    compounds! {
        SerializeSeq: serialize_seq(Option<usize>),
        SerializeMap: serialize_map(Option<usize>),
        SerializeTuple: serialize_tuple(usize),
        SerializeTupleStruct: serialize_tuple_struct(&str, usize),
        SerializeStruct: serialize_struct(&str, usize),
        SerializeTupleVariant: serialize_tuple_variant(&str, u32) named variant,
        SerializeStructVariant: serialize_struct_variant(&str, u32) named variant,
    }

    #[inline]
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, values: I) -> Result<u64, Refused> {
        let mut compound = self.open()?;
        for value in values {
            compound.push(&value)?;
            if is_hash_table::<I>() {
                compound.end_entry();
            }
        }
        Ok(compound.close_counted())
    }

    #[inline]
    fn serialize_none(self) -> Result<u64, Refused> {
        self.serialize_u64(SEED)
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<u64, Refused> {
        value.serialize(Self { state: add(self.state, FACTOR), ..self })
    }

    #[inline]
    fn serialize_unit(self) -> Result<u64, Refused> {
        Ok(self.state)
    }

    #[inline]
    fn serialize_unit_struct(self, _: &str) -> Result<u64, Refused> {
        Ok(self.state)
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<u64, Refused> {
        Ok(self.named(variant).state)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &str,
        value: &T,
    ) -> Result<u64, Refused> {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Result<u64, Refused> {
        let mut compound = self.named(variant).open()?;
        compound.push(value).map(|()| compound.close())
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compound {
    ($($compound:ident: $method:ident($($key:ty)?) $(or $skip:ident)?, $close:ident;)*) => {$(
        impl ser::$compound for Compound {
            type Ok = u64;
            type Error = Refused;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<(), Refused> {
                self.push(value)
            }

            $(
                #[inline]
                fn $skip(&mut self, _: &str) -> Result<(), Refused> {
                    self.push(&None::<()>)
                }
            )?

            #[inline]
            fn end(self) -> Result<u64, Refused> {
                Ok(self.$close())
            }
        }
    )*};
}

compound! {
    SerializeSeq: serialize_element(), close_counted;
    SerializeTuple: serialize_element(), close;
    SerializeTupleStruct: serialize_field(), close;
    SerializeTupleVariant: serialize_field(), close;
    SerializeStruct: serialize_field(&str) or skip_field, close;
    SerializeStructVariant: serialize_field(&str) or skip_field, close;
}

impl ser::SerializeMap for Compound {
    type Ok = u64;
    type Error = Refused;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Refused> {
        self.push(key)
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Refused> {
        self.push(value).map(|()| self.end_entry())
    }

    #[inline]
    fn end(self) -> Result<u64, Refused> {
        Ok(self.close_counted())
    }
}
