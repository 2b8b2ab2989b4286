//! Values as `MessagePack`, in blocks with checksums. `docs/save-format.md` describes the result.

mod blocks;
mod decoder;
mod error;
mod guard;
mod hasher;
mod migration;
#[cfg(feature = "inspect")]
pub(crate) mod value;

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::any::Any;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use blocks::Blocks;
pub(crate) use blocks::{Block, BlockKind, FileKind, Source};
pub(crate) use decoder::{Decoder, Failure, Raw};
pub use error::{Divergence, Error, ErrorKind};
pub(crate) use guard::Bytes;
pub use hasher::Checksum;
pub use migration::{Migration, migration};

/// How deep arrays and maps can lie within an item. Decoding recurses, and must not run out of stack.
const MAX_DEPTH: u32 = 128;

/// The type of the extension that stands for a `Some` which would otherwise be read as `None`.
const SOME: u8 = 1;

/// An error that does not know its item yet.
pub(crate) type Cause = Box<str>;

fn too_deep() -> Cause {
    alloc::format!("it nests more than {MAX_DEPTH} levels deep").into()
}

/// Why a value that has just been encoded is not saved.
pub(crate) fn unreadable(cause: Cause) -> Cause {
    alloc::format!("it would not load: {cause}").into()
}

/// The versions of the file format. All are read, and the last is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    One = 1,
    Two = 2,
}

impl Format {
    pub(crate) const LATEST: Self = Self::Two;

    /// What the encoding tells types such as `SocketAddr`. `serde` decodes tagged and flattened types
    /// from a buffer that always claims to be human-readable, so the encoder has to claim the same.
    fn is_human_readable(self) -> bool {
        self != Self::One
    }
}

/// How many earlier forms an item's type has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Version(u32);

impl Version {
    pub(crate) const FIRST: Self = Self(0);

    /// Refuses an item from a later program.
    pub(crate) fn expect_at_most(self, own: Self) -> Result<(), Cause> {
        if self <= own {
            return Ok(());
        }
        Err(alloc::format!(
            "the file has version {} of it, which is later than this program's {}",
            self.0,
            own.0
        )
        .into())
    }
}

pub(crate) fn encode<T: Serialize + ?Sized>(value: &T, out: &mut Vec<u8>) -> Result<(), Cause> {
    encode_as(Format::LATEST, value, out)
}

/// Format 1 is written only to be compared with the checksums of a recording. So in that format it
/// refuses a value whose bytes would depend on the order of a hash table.
pub(crate) fn encode_as<T: Serialize + ?Sized>(
    format: Format,
    value: &T,
    out: &mut Vec<u8>,
) -> Result<(), Cause> {
    let mut serializer = rmp_serde::Serializer::new(out).with_struct_map();
    value
        .serialize(guard::Guard::new(format, &mut serializer))
        .map_err(|cause| cause.to_string().into())
}

/// One encoded value, with what is needed to read it.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) format: Format,
    pub(crate) version: Version,
}

impl<'a> Data<'a> {
    /// For a value that has only ever had one form, in the latest format.
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, format: Format::LATEST, version: Version::FIRST }
    }

    pub(crate) fn decode<T: Deserialize<'a>>(self) -> Result<T, Cause> {
        self.decode_with(|decoder| T::deserialize(decoder))
    }

    pub(crate) fn decode_with<T>(
        self,
        decode: impl FnOnce(&mut Decoder<'a>) -> Result<T, Failure>,
    ) -> Result<T, Cause> {
        let mut decoder = Decoder::new(self.bytes, self.format);
        let value = decode(&mut decoder).and_then(|value| decoder.end().map(|()| value));
        value.map_err(|failure| failure.to_string().into())
    }
}

type Decode = fn(Data<'_>) -> Result<Box<dyn Any>, Cause>;

/// `serde` for a value whose type is known only where the codec is made.
#[derive(Clone, Copy)]
pub struct Codec {
    pub(crate) encode: fn(&dyn Any, &mut Vec<u8>) -> Result<(), Cause>,
    pub(crate) checksum: fn(&dyn Any) -> Checksum,
    pub(crate) decode: Decode,
    #[cfg(feature = "inspect")]
    pub(crate) view: fn(&dyn Any, value::View<'_>) -> Option<value::Value>,
    /// Overwrites the first with what `decode` gave.
    pub(crate) assign: fn(&mut dyn Any, Box<dyn Any>),
}

impl Codec {
    pub(crate) const OWN_TYPE: &str = "a codec is given values of its own type";

    pub(crate) const fn of<T: Serialize + DeserializeOwned + 'static>() -> Self {
        Self {
            encode: |value, out| encode(value.downcast_ref::<T>().expect(Self::OWN_TYPE), out),
            checksum: |value| Checksum::of(value.downcast_ref::<T>().expect(Self::OWN_TYPE)),
            decode: |data| Ok(Box::new(data.decode::<T>()?)),
            #[cfg(feature = "inspect")]
            view: |value, view| view.of(value.downcast_ref::<T>().expect(Self::OWN_TYPE)),
            assign: |place, value| {
                *place.downcast_mut::<T>().expect(Self::OWN_TYPE) =
                    *value.downcast().expect(Self::OWN_TYPE);
            },
        }
    }
}
