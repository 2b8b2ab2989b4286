//! Values as `MessagePack`, in blocks with checksums. `docs/save-format.md` describes the result.

mod blocks;
mod error;
mod guard;
mod nesting;

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::any::Any;

use rmp_serde::decode::ReadRefReader;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use blocks::Blocks;
pub(crate) use blocks::{Block, BlockKind, FileKind, Source};
pub use error::{Divergence, Error, ErrorKind};

/// How deep arrays and maps can lie within an item. Decoding recurses, and must not run out of stack.
const MAX_DEPTH: u32 = 128;

/// An error that does not know its item yet.
pub(crate) type Cause = Box<str>;

pub(crate) type Decoder<'a> = rmp_serde::Deserializer<ReadRefReader<'a, [u8]>>;

pub(crate) fn encode<T: Serialize + ?Sized>(value: &T, out: &mut Vec<u8>) -> Result<(), Cause> {
    let mut serializer = rmp_serde::Serializer::new(out).with_struct_map();
    value.serialize(guard::Guard::new(&mut serializer)).map_err(|cause| cause.to_string().into())
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(data: &'a [u8]) -> Result<T, Cause> {
    decode_with(data, |decoder| T::deserialize(decoder))
}

pub(crate) fn decode_with<'a, T>(
    data: &'a [u8],
    decode: impl FnOnce(&mut Decoder<'a>) -> Result<T, rmp_serde::decode::Error>,
) -> Result<T, Cause> {
    nesting::check(data)?;
    decode(&mut rmp_serde::Deserializer::from_read_ref(data)).map_err(|cause| match cause {
        rmp_serde::decode::Error::TypeMismatch(found) => {
            alloc::format!("the file has {} where the type has none", nesting::describe(found))
                .into()
        }
        cause => cause.to_string().into(),
    })
}

type Decode = fn(&[u8]) -> Result<Box<dyn Any>, Cause>;

/// `serde` for a value whose type is known only where the codec is made.
#[derive(Clone, Copy)]
pub struct Codec {
    pub(crate) encode: fn(&dyn Any, &mut Vec<u8>) -> Result<(), Cause>,
    pub(crate) decode: Decode,
    /// Overwrites the first with what `decode` gave.
    pub(crate) assign: fn(&mut dyn Any, Box<dyn Any>),
}

impl Codec {
    pub(crate) const OWN_TYPE: &str = "a codec is given values of its own type";

    pub(crate) const fn of<T: Serialize + DeserializeOwned + 'static>() -> Self {
        Self {
            encode: |value, out| encode(value.downcast_ref::<T>().expect(Self::OWN_TYPE), out),
            decode: |data| Ok(Box::new(decode::<T>(data)?)),
            assign: |place, value| {
                *place.downcast_mut::<T>().expect(Self::OWN_TYPE) =
                    *value.downcast().expect(Self::OWN_TYPE);
            },
        }
    }
}
