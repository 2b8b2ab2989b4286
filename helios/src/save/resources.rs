//! Resources, which are saved with [`Save`] if they have it, and else with `serde`.

use alloc::boxed::Box;
use alloc::string::String;
use core::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserializer, Serialize, Serializer};

use super::catalog::Catalog;
use super::item::{Item, Owner, WhenMissing, shown_by};
use super::writers::can_write;
use super::{Save, Store};
use crate::blueprint::{Place, SlotId};
use crate::compiled::Loop;
#[cfg(feature = "inspect")]
use crate::encoding::value::{Value, View};
use crate::encoding::{BlockKind, Checksum, Format, Migration, Version, encode, encode_as};
use crate::param::{Owned, Part};
use crate::store::SavesPart;

/// Selects a resource's impl of `Save`.
pub struct WithSave;
/// Selects a resource's impls of `Serialize` and `Deserialize`.
pub struct WithSerde;

/// [`Save`], for either way.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved, but it is a resource of a loop with `#[save]`",
    label = "a save would have to hold this",
    note = "derive `serde::Serialize` and `serde::Deserialize` for it, or for the type that it holds; or implement `helios::save::Save`",
    note = "or leave it out, with `resources {{ #[save(skip)] {Self} }}`, or with `#[save(skip)]` on the `use` of its plugin"
)]
pub trait SavedResource<Way> {
    type Decoded: 'static;
    /// Whether its bytes in format 1 are still those of an equal value.
    const IS_PLAIN: bool;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D)
    -> Result<Self::Decoded, D::Error>;
    fn apply(&mut self, decoded: Self::Decoded);
    fn checksum(&self) -> Checksum;
    fn unknown_parts(decoded: &Self::Decoded) -> &[String];
    #[cfg(feature = "inspect")]
    fn show(&self, view: View<'_>) -> Option<Value>;
}

#[diagnostic::do_not_recommend]
impl<T: Save + ?Sized> SavedResource<WithSave> for T {
    type Decoded = T::Decoded;
    const IS_PLAIN: bool = false;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Save::encode(self, serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<T::Decoded, D::Error> {
        Save::decode(self, deserializer)
    }

    fn apply(&mut self, decoded: T::Decoded) {
        Save::apply(self, decoded);
    }

    fn checksum(&self) -> Checksum {
        Save::replay_checksum(self)
    }

    fn unknown_parts(decoded: &T::Decoded) -> &[String] {
        T::__unknown_parts(decoded)
    }

    #[cfg(feature = "inspect")]
    fn show(&self, view: View<'_>) -> Option<Value> {
        self.__view(view)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned + 'static> SavedResource<WithSerde> for T {
    type Decoded = Self;
    const IS_PLAIN: bool = true;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }

    fn apply(&mut self, decoded: Self) {
        *self = decoded;
    }

    fn checksum(&self) -> Checksum {
        Checksum::of(self)
    }

    fn unknown_parts(_: &Self) -> &[String] {
        &[]
    }

    #[cfg(feature = "inspect")]
    fn show(&self, view: View<'_>) -> Option<Value> {
        view.of(self)
    }
}

pub(super) struct Encoded<'a, T: ?Sized, Way>(pub(super) &'a T, pub(super) PhantomData<Way>);

impl<T: SavedResource<Way> + ?Sized, Way> Serialize for Encoded<'_, T, Way> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.encode(serializer)
    }
}

/// What a declaration says about saving the resource `T`.
pub struct ResourceOptions<T> {
    /// Its initialiser, if that can be evaluated again.
    pub initial: Option<fn() -> T>,
    /// How to read the older forms that `was` names.
    pub migration: Option<Migration<T>>,
    /// Whether a plain save leaves the resource out.
    pub is_only_in_recordings: bool,
}

#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
impl<S: Store> Catalog<S> {
    /// Adds the resource `T`, under its stored name.
    pub fn resource<T: Owned<S::Loop> + SavedResource<Way>, Way: 'static>(
        &mut self,
        name: &'static str,
        _: Way,
        ResourceOptions { initial, migration, is_only_in_recordings }: ResourceOptions<T>,
    ) {
        let slot = T::KEY.slot();
        let write = |format, store: &S, out: &mut _| {
            encode_as(format, &Encoded(store.resource::<T>(), PhantomData), out)
        };
        let item = Item::<S>::new(
            (BlockKind::Resource, name, Owner::Slot(slot)),
            move |store, out| write(Format::LATEST, store, out),
            move |store, data, staged| {
                if let Some(converted) = Migration::convert(migration, data).transpose()? {
                    staged.push(|store| *store.resource_mut() = converted);
                    return Ok(());
                }
                let decoded = data.decode_with(|decoder| store.resource::<T>().decode(decoder))?;
                staged.unknown.extend_from_slice(T::unknown_parts(&decoded));
                staged.push(|store| store.resource_mut::<T>().apply(decoded));
                Ok(())
            },
        );
        let item = shown_by!(item, |store: &S, view| store.resource::<T>().show(view));
        let mut item = item.compared_by(|store| Some(store.resource::<T>().checksum()));
        let mut startup = S::Loop::ANALYSIS.blueprint.systems_in(Place::Startup);
        item.when_missing =
            match initial.filter(|_| !startup.any(|system| can_write::<S::Loop>(system, slot))) {
                Some(initial) => {
                    WhenMissing::Reset(Box::new(move |store| *store.resource_mut() = initial()))
                }
                None => WhenMissing::Keep,
            };
        if T::IS_PLAIN {
            item.encode_in_format_one =
                Some(Box::new(move |store, out| write(Format::One, store, out)));
        }
        self.add(Item { version: Migration::version_of(migration), is_only_in_recordings, ..item });
    }

    /// Notes a part that is marked `#[save(skip)]`.
    pub fn skipped_part(&mut self, name: &'static str) {
        self.skipped_parts.push(name);
    }

    /// Lists a part of a store. Its values are saved with the store, and its own block only says that the
    /// loop has it.
    pub(super) fn add_part(
        &mut self,
        name: &'static str,
        [part, whole]: [SlotId; 2],
        version: Version,
        checksum: fn(&S) -> Option<Checksum>,
    ) {
        let is_only_in_recordings =
            self.items.iter().any(|item| item.slot() == Some(whole) && item.is_only_in_recordings);
        let item = Item::new(
            (BlockKind::Part, name, Owner::Slot(part)),
            |_, out| encode(&(), out),
            |_, data, _| data.decode(),
        );
        self.add(Item { version, is_only_in_recordings, ..item.compared_by(checksum) });
    }
}

/// Lists the parts of the store `W`.
pub struct PartsOf<W>(PhantomData<W>);

/// Stands for [`PartsOf`] where a resource is no store, or is not saved.
pub struct NoParts;

impl<W> PartsOf<W> {
    pub(crate) const NEW: Self = Self(PhantomData);

    /// Adds the part `P` to its store's item.
    #[expect(private_bounds, reason = "`Store` is only for this crate to call")]
    pub fn list<P: Part<S::Loop>, S: Store>(
        self,
        catalog: &mut Catalog<S>,
        name: &'static str,
        migration: Option<Migration<P>>,
    ) where
        W: Owned<S::Loop> + SavesPart<P>,
    {
        let slots = [P::KEY.slot(), W::KEY.slot()];
        catalog.add_part(name, slots, Migration::version_of(migration), |store| {
            store.resource::<W>().part_checksum()
        });
    }
}

impl NoParts {
    /// Adds nothing, since the part's whole is saved as one value.
    pub fn list<P, S>(self, _: &mut Catalog<S>, _: &'static str, _: Option<Migration<P>>) {}
}
