//! Saves a loop between any two frames, and loads it again.
//!
//! `#[save]` gives a loop the methods of [`Saves`]. Its resources, events, commands and `Local`s
//! go through `serde`, unless they have `#[save(skip)]`.
//!
//! ```
//! use helios::prelude::*;
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Score(u32);
//!
//! gameloop! {
//!     #[save]
//!     struct Game;
//!     resources { Score }
//!     main { pass { |score: &mut Score| score.0 += 10 } }
//! }
//!
//! let (mut game, mut file) = (Game::new(), Vec::new());
//! game.update(Duration::from_millis(16));
//! game.save(&mut file)?;
//!
//! let mut later = Game::new();
//! assert!(later.load(&file[..])?.is_exact());
//! assert_eq!(later.resource::<Score>().0, 10);
//! # Ok::<(), helios::save::Error>(())
//! ```
//!
//! The guide has [the rules](crate::guide::saving) and [the format](crate::guide::save_format).

mod catalog;
#[allow(clippy::missing_panics_doc, reason = "exported only through `__private`")]
mod commands;
#[allow(clippy::missing_panics_doc, reason = "exported only through `__private`")]
mod events;
#[cfg(not(target_family = "wasm"))]
mod files;
mod item;
mod load;
mod locals;
mod names;
mod report;
mod resources;
mod staged;
mod store;
mod values;
#[cfg(feature = "inspect")]
mod views;
mod writers;

use std::io::{Read, Write};

use serde::{Deserializer, Serializer};

pub use crate::encoding::{Checksum, Error, ErrorKind};
pub use report::Report;
pub(crate) use {
    load::{Loaded, load},
    staged::Goal,
    store::Store,
};

#[cfg(all(feature = "inspect", not(target_family = "wasm")))]
pub(crate) use files::replace as replace_file;
#[cfg(feature = "inspect")]
pub(crate) use {item::Owner, views::InputView};

use crate::any_loop::AnyLoop;
use crate::encoding::{Blocks, FileKind, Source};

pub(crate) mod generated {
    pub use super::catalog::{Catalog, Lists};
    pub use super::locals::can_save_locals;
    pub use super::names::{SavedListing, StoredNames};
    pub use super::resources::{NoParts, PartsOf, ResourceOptions, WithSave, WithSerde};
    pub use super::store::StoreOf;
    pub use crate::encoding::migration;
}

/// A loop with `#[save]`, or its twin. It has `save` and `load` without the trait too.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a loop that can be saved",
    note = "put `#[save]` on the line that names the loop: `#[save] pub struct Game;`"
)]
pub trait Saves: AnyLoop {
    #[doc(hidden)]
    type __Loop: catalog::Lists;
    #[doc(hidden)]
    type __Store: store::StoreOf<Self::__Loop>;
    #[doc(hidden)]
    fn __store(&self) -> &Self::__Store;
    #[doc(hidden)]
    fn __store_mut(&mut self) -> &mut Self::__Store;
    #[doc(hidden)]
    fn __catalog() -> &'static catalog::Catalog<Self::__Store>;

    /// Writes all that the next frame depends on, in one call of `write_all`, and flushes.
    ///
    /// # Errors
    ///
    /// If the writer fails. If the loop is poisoned or shut down, or an item refuses to be saved or would not load;
    /// then nothing has been written.
    fn save(&self, mut to: impl Write) -> Result<(), Error> {
        let mut blocks = Blocks::default();
        blocks.begin_file(FileKind::Save);
        Self::__catalog().save(self.__store(), FileKind::Save, &mut blocks)?;
        blocks.write(&mut to)
    }

    /// Fills the loop from a save, and runs no start-up and no hook. It reads nothing beyond the
    /// save's end. A poisoned loop can run again afterwards.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not a whole save, or does not fit. The loop is then as it was.
    fn load(&mut self, from: impl Read) -> Result<Report, Error> {
        let mut source = Source::open(from, FileKind::Save)?;
        source.expect_more()?;
        Ok(load(Self::__catalog(), self.__store_mut(), &mut source, Goal::Play)?.report)
    }

    /// Saves to a file. After a failure, a crash or a full disk, the path holds the old save or the new
    /// one, whole, and with its permissions.
    ///
    /// # Errors
    ///
    /// As [`save`](Self::save) does. A failure of the file system names the path.
    #[cfg(not(target_family = "wasm"))]
    fn save_file(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        let mut bytes = alloc::vec::Vec::new();
        self.save(&mut bytes)?;
        files::replace(path.as_ref(), &bytes)
    }

    /// Fills the loop from a file, as [`load`](Self::load) does.
    ///
    /// # Errors
    ///
    /// As `load` does. A failure of the file system names the path.
    #[cfg(not(target_family = "wasm"))]
    fn load_file(&mut self, path: impl AsRef<std::path::Path>) -> Result<Report, Error> {
        files::read(path.as_ref(), |file| self.load(file))
    }
}

/// A resource that is only partly data: it keeps the code, the device or the capacity that `new`
/// gave it, and saves the rest. A resource that has this trait is saved with it, not with `serde`.
///
/// A load decodes every item first, and applies them only if all have succeeded.
///
/// ```
/// use helios::save::Save;
/// use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
///
/// struct Jukebox {
///     songs: Vec<fn()>,
///     playing: usize,
/// }
///
/// impl Save for Jukebox {
///     type Decoded = usize;
///
///     fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
///         self.playing.serialize(serializer)
///     }
///
///     fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<usize, D::Error> {
///         match usize::deserialize(deserializer)? {
///             song if song < self.songs.len() => Ok(song),
///             song => Err(de::Error::custom(format!("there is no song {song}"))),
///         }
///     }
///
///     fn apply(&mut self, song: usize) {
///         self.playing = song;
///     }
/// }
/// ```
pub trait Save {
    /// What has been read and checked, and is ready to be applied.
    type Decoded: 'static;

    /// Writes the part that is data. A replay compares what it writes.
    ///
    /// # Errors
    ///
    /// With `serde::ser::Error::custom`, if it cannot be saved as it is now.
    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;

    /// Reads what `encode` wrote, and checks that it fits `self`.
    ///
    /// # Errors
    ///
    /// With `serde::de::Error::custom`, if it does not.
    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D)
    -> Result<Self::Decoded, D::Error>;

    /// Takes on what `decode` returned. It cannot fail; a panic poisons the loop.
    fn apply(&mut self, decoded: Self::Decoded);

    /// What a replay compares. By default that is all that `encode` writes.
    fn replay_checksum(&self) -> Checksum {
        Checksum::of(&resources::Encoded::<_, resources::WithSave>(self, core::marker::PhantomData))
    }

    /// What the inspector shows. By default that is all that `encode` writes.
    #[cfg(feature = "inspect")]
    #[doc(hidden)]
    fn __view(
        &self,
        view: crate::encoding::value::View<'_>,
    ) -> Option<crate::encoding::value::Value> {
        view.of(&resources::Encoded::<_, resources::WithSave>(self, core::marker::PhantomData))
    }

    /// The parts that `decode` has passed over, in a file of format 1, which has no other list of them.
    #[doc(hidden)]
    fn __unknown_parts(_: &Self::Decoded) -> &[alloc::string::String] {
        &[]
    }
}
