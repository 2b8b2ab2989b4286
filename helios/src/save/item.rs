//! One thing that a save holds, with the code that saves, loads, resets and compares it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::staged::Staged;
use crate::blueprint::{SlotId, SystemId};
#[cfg(feature = "inspect")]
use crate::encoding::value::{Value, View};
use crate::encoding::{BlockKind, Cause, Checksum, Codec, Data, FileKind, Migration, Version};

type Encode<S> = dyn Fn(&S, &mut Vec<u8>) -> Result<(), Cause> + Send + Sync;
type Decode<S> = dyn Fn(&S, Data<'_>, &mut Staged<S>) -> Result<(), Cause> + Send + Sync;
/// Adds one checksum for each aspect, or none in the place of one that is not compared.
type Check<S> = dyn Fn(&S, &mut Vec<Option<Checksum>>) + Send + Sync;
#[cfg(feature = "inspect")]
type Show<S> = dyn Fn(&S, View<'_>) -> Option<Value> + Send + Sync;

/// Gives an item the closure with which the inspector shows it. Without that feature it is not compiled.
macro_rules! shown_by {
    ($item:expr, $show:expr) => {
        Item {
            #[cfg(feature = "inspect")]
            show: Some(alloc::boxed::Box::new($show)),
            ..$item
        }
    };
}
pub(super) use shown_by;

pub(crate) struct Item<S> {
    pub(crate) kind: BlockKind,
    pub(crate) name: String,
    pub(crate) owner: Owner,
    pub(super) version: Version,
    pub(super) is_only_in_recordings: bool,
    pub(super) encode: Box<Encode<S>>,
    pub(super) decode: Box<Decode<S>>,
    pub(super) when_missing: WhenMissing<S>,
    /// The names of the things about it that a replay compares, each by itself.
    pub(crate) aspects: Vec<String>,
    pub(crate) check: Box<Check<S>>,
    /// Gives the bytes that a recording of format 1 has checksums of, if those still count.
    pub(crate) encode_in_format_one: Option<Box<Encode<S>>>,
    #[cfg(feature = "inspect")]
    pub(crate) show: Option<Box<Show<S>>>,
}

/// What decides which systems can change an item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Loop,
    Slot(SlotId),
    System(SystemId),
}

/// What a load does to an item that the file lacks, in a loop that has run.
pub(super) enum WhenMissing<S> {
    /// There is nothing to reset, or the load sees to it with the other channels.
    Nothing,
    Reset(Box<dyn Fn(&mut S) + Send + Sync>),
    /// Its initial value cannot be made again.
    Keep,
}

impl<S> Item<S> {
    pub(super) fn new(
        (kind, name, owner): (BlockKind, impl Into<String>, Owner),
        encode: impl Fn(&S, &mut Vec<u8>) -> Result<(), Cause> + Send + Sync + 'static,
        decode: impl Fn(&S, Data<'_>, &mut Staged<S>) -> Result<(), Cause> + Send + Sync + 'static,
    ) -> Self {
        Self {
            kind,
            name: name.into(),
            owner,
            version: Version::FIRST,
            is_only_in_recordings: false,
            encode: Box::new(encode),
            decode: Box::new(decode),
            when_missing: WhenMissing::Nothing,
            aspects: Vec::new(),
            check: Box::new(|_, _| {}),
            encode_in_format_one: None,
            #[cfg(feature = "inspect")]
            show: None,
        }
    }

    pub(super) fn slot(&self) -> Option<SlotId> {
        if let Owner::Slot(slot) = self.owner { Some(slot) } else { None }
    }

    pub(super) fn is_in(&self, file: FileKind) -> bool {
        file == FileKind::Recording || !self.is_only_in_recordings
    }

    /// Has a replay compare it as a whole.
    pub(super) fn compared_by(
        self,
        checksum: impl Fn(&S) -> Option<Checksum> + Send + Sync + 'static,
    ) -> Self {
        let check = Box::new(move |store: &S, all: &mut Vec<_>| all.push(checksum(store)));
        Self { aspects: alloc::vec![String::new()], check, ..self }
    }

    pub(super) fn reset_by(self, reset: impl Fn(&mut S) + Send + Sync + 'static) -> Self {
        Self { when_missing: WhenMissing::Reset(Box::new(reset)), ..self }
    }
}

/// Decodes an event or a command that the host has given, in any of its forms.
pub(super) fn decode_input<T: 'static>(
    codec: Codec,
    migration: Option<Migration<T>>,
    data: Data<'_>,
) -> Result<T, Cause> {
    data.version.expect_at_most(Migration::version_of(migration))?;
    Migration::convert(migration, data)
        .unwrap_or_else(|| Ok(*(codec.decode)(data)?.downcast().expect(Codec::OWN_TYPE)))
}
