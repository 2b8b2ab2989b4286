//! Resources, which are saved with [`Save`] if they have it, and else with `serde`.

use core::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserializer, Serialize, Serializer};

use super::catalog::{Catalog, Owner};
use super::{Save, Store};
use crate::encoding::{BlockKind, decode_with, encode};
use crate::param::Owned;

pub struct WithSave;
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

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D)
    -> Result<Self::Decoded, D::Error>;
    fn apply(&mut self, decoded: Self::Decoded);
}

#[diagnostic::do_not_recommend]
impl<T: Save> SavedResource<WithSave> for T {
    type Decoded = T::Decoded;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Save::encode(self, serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<T::Decoded, D::Error> {
        Save::decode(self, deserializer)
    }

    fn apply(&mut self, decoded: T::Decoded) {
        Save::apply(self, decoded);
    }
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned + 'static> SavedResource<WithSerde> for T {
    type Decoded = Self;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }

    fn apply(&mut self, decoded: Self) {
        *self = decoded;
    }
}

struct Encoded<'a, T, Way>(&'a T, PhantomData<Way>);

impl<T: SavedResource<Way>, Way> Serialize for Encoded<'_, T, Way> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.encode(serializer)
    }
}

#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
impl<S: Store> Catalog<S> {
    pub fn resource<T: Owned<S::Loop> + SavedResource<Way>, Way>(
        &mut self,
        name: &'static str,
        _: Way,
    ) {
        self.add(
            (BlockKind::Resource, name, Owner::Slot(T::KEY.slot())),
            |store, _, out| encode(&Encoded(store.resource::<T>(), PhantomData), out),
            |store, data, staged| {
                let decoded = decode_with(data, |decoder| store.resource::<T>().decode(decoder))?;
                staged.push(|store| store.resource_mut::<T>().apply(decoded));
                Ok(())
            },
        );
    }
}
