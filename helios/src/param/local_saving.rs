//! What a loop with `#[save]` asks of its `Local`s.

use core::marker::PhantomData;

use super::local::{Kept, LocalKind};

/// The `K` of a `Local` that is saved, and of which `K` is asked too.
pub struct Saved<K>(PhantomData<K>);

// Without the feature a loop's `#[save]` is an error, which should be the only one.
// SAFETY: It is the kind that `K` gives.
#[cfg(not(feature = "save"))]
unsafe impl<K, T: Kept<K>> Kept<Saved<K>> for T {
    const KIND: &'static LocalKind = <T as Kept<K>>::KIND;
}

#[cfg(feature = "save")]
pub(crate) use enabled::Saving;

#[cfg(feature = "save")]
mod enabled {
    use core::any::Any;

    use serde::Serialize;
    use serde::de::DeserializeOwned;

    use super::{Kept, LocalKind, Saved};
    use crate::encoding::Codec;

    #[derive(Clone, Copy)]
    pub(crate) struct Saving {
        /// Gives the address of the value its type.
        typed: fn(*mut ()) -> *mut dyn Any,
        pub(crate) codec: Codec,
    }

    impl LocalKind {
        /// Gives the address of a value of this kind its type.
        pub(crate) fn typed(&self, place: *mut ()) -> *mut dyn Any {
            (self.saving.expect("only a `Local` that is saved is asked for").typed)(place)
        }
    }

    // SAFETY: It is the kind that `K` gives, with functions for the same type, which is `Sync`.
    unsafe impl<K, T: Kept<K> + SavedLocal> Kept<Saved<K>> for T {
        const KIND: &'static LocalKind = &LocalKind {
            saving: Some(Saving { typed: |place| place.cast::<T>(), codec: Codec::of::<T>() }),
            ..*<T as Kept<K>>::KIND
        };
    }

    #[diagnostic::on_unimplemented(
        message = "`{Self}` cannot be saved, but it is in a `Local` of a loop with `#[save]`",
        label = "a save would have to hold this system's `Local<{Self}>`",
        note = "derive `serde::Serialize` and `serde::Deserialize` for `{Self}`, which must also be `Sync`",
        note = "or put `#[save(skip)]` on this entry, its pass or its phase"
    )]
    pub trait SavedLocal: Serialize + DeserializeOwned + Sync {}

    #[diagnostic::do_not_recommend]
    impl<T: Serialize + DeserializeOwned + Sync> SavedLocal for T {}
}
