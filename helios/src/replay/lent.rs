//! The lent values that have `#[record]`.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::Cell;
use core::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::encoding::{Block, BlockKind, Blocks, Data, Error, Format};
#[cfg(feature = "inspect")]
use crate::{blueprint::SlotId, save::InputView, save::generated::Catalog};

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be recorded",
    label = "this has `#[record]`",
    note = "a recorded value is `str`, a type with `serde::Serialize` and `serde::Deserialize` that borrows nothing, or a slice of such a type"
)]
pub trait Recordable {
    fn write(&self, name: &str, frame: &mut Blocks) -> Result<(), Error>;
    fn read(name: &str, data: Data<'_>) -> Result<Box<Self>, Error>;
    #[cfg(feature = "inspect")]
    fn input_view(name: &'static str, slot: SlotId) -> InputView
    where
        Self: 'static;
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

    #[cfg(feature = "inspect")]
    fn input_view(name: &'static str, slot: SlotId) -> InputView
    where
        Self: 'static,
    {
        let is_sized = size_of::<&T>() == size_of::<&()>();
        InputView {
            kind: BlockKind::Lent,
            name,
            slot,
            recorded_type: is_sized.then(core::any::TypeId::of::<T>),
            show: Box::new(|data, view| view.of::<T>(&*data.decode::<Box<T>>().ok()?)),
            recode: Box::new(|data, out| {
                crate::encoding::encode::<T>(&*data.decode::<Box<T>>()?, out)
            }),
        }
    }
}

/// Adds a `#[record]` value to what the inspector shows.
#[cfg(feature = "inspect")]
pub fn list_recorded<T: Recordable + ?Sized + 'static, S>(
    catalog: &mut Catalog<S>,
    name: &'static str,
    slot: usize,
) {
    catalog.views.inputs.push(T::input_view(name, SlotId(slot)));
}

/// The functions of [`Recordable`] as a value, so that a missing impl is reported in one place.
pub struct Recorded<T: ?Sized> {
    write: fn(&T, &str, &mut Blocks) -> Result<(), Error>,
    read: fn(&str, Data<'_>) -> Result<Box<T>, Error>,
}

/// Describes how a lent value of the type `T` is recorded.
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
    pub fn read(self, name: &str, frame: &RecordedFrame) -> Result<Box<T>, Error> {
        let unread =
            frame.lent.iter().find(|(block, is_read)| block.name == name && !is_read.get());
        let (block, is_read) =
            unread.ok_or_else(|| Error::mismatch(name, "the recording lacks it"))?;
        is_read.set(true);
        (self.read)(name, Data { format: frame.format, ..Data::new(&block.data) })
    }
}

/// What a recording has for one call of `update`.
#[derive(Clone)]
pub struct RecordedFrame {
    pub(crate) format: Format,
    pub(crate) delta: Duration,
    /// The latest `#[record]` values, and whether each has been read for this frame.
    pub(crate) lent: Vec<(Block, Cell<bool>)>,
}

impl RecordedFrame {
    pub(crate) fn new(format: Format) -> Self {
        Self { format, delta: Duration::ZERO, lent: Vec::new() }
    }

    /// Lets the values be read for another frame.
    pub(crate) fn rewind(&self) {
        self.lent.iter().for_each(|(_, is_read)| is_read.set(false));
    }

    /// The delta with which the frame was recorded.
    pub fn delta(&self) -> Duration {
        self.delta
    }
}
