//! The lent values that have `#[record]`.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::encoding::{Block, BlockKind, Blocks, Data, Error, Format};

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be recorded",
    label = "this has `#[record]`",
    note = "a recorded value is `str`, a type with `serde::Serialize` and `serde::Deserialize` that borrows nothing, or a slice of such a type"
)]
pub trait Recordable {
    fn write(&self, name: &str, frame: &mut Blocks) -> Result<(), Error>;
    fn read(name: &str, data: Data<'_>) -> Result<Box<Self>, Error>;
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + ?Sized> Recordable for T
where
    Box<T>: DeserializeOwned,
{
    fn write(&self, name: &str, frame: &mut Blocks) -> Result<(), Error> {
        frame.push_proved::<_, Box<T>>(BlockKind::Lent, name, self)
    }

    fn read(name: &str, data: Data<'_>) -> Result<Box<Self>, Error> {
        data.decode().map_err(|cause| Error::mismatch(name, cause))
    }
}

/// The functions of [`Recordable`] as a value, so that a missing impl is reported in one place.
pub struct Recorded<T: ?Sized> {
    write: fn(&T, &str, &mut Blocks) -> Result<(), Error>,
    read: fn(&str, Data<'_>) -> Result<Box<T>, Error>,
}

#[inline]
pub fn recorded<T: Recordable + ?Sized>() -> Recorded<T> {
    Recorded { write: T::write, read: T::read }
}

impl<T: ?Sized> Recorded<T> {
    #[inline]
    pub fn write(self, name: &str, value: &T, frame: &mut Blocks) -> Result<(), Error> {
        (self.write)(value, name, frame)
    }

    /// Each value is taken in turn, so two of one name come in their order.
    pub fn read(self, name: &str, frame: &mut RecordedFrame) -> Result<Box<T>, Error> {
        let unread = frame.lent.iter_mut().find(|(block, is_read)| block.name == name && !is_read);
        let (block, is_read) =
            unread.ok_or_else(|| Error::mismatch(name, "the recording lacks it"))?;
        *is_read = true;
        (self.read)(name, Data { format: frame.format, ..Data::new(&block.data) })
    }
}

/// What a recording has for one call of `update`.
pub struct RecordedFrame {
    pub(super) format: Format,
    pub(super) delta: Duration,
    /// The latest `#[record]` values, and whether each has been read for this frame.
    pub(super) lent: Vec<(Block, bool)>,
}

impl RecordedFrame {
    pub fn delta(&self) -> Duration {
        self.delta
    }
}
