//! Lets generated code ask, in a constant, whether a type meets some bounds.
//!
//! The macro sees only a type's name, and stable Rust cannot branch on a bound. But where the bounds
//! of an inherent impl do not hold, a path such as `Probe::<T>::__IS_COPY` goes on to a trait's
//! constant of that name. So each question is a pair of constants: an inherent one for "yes", and
//! one in [`Otherwise`] for "no". This works only where the types are concrete.
//!
//! The names begin with `__`, because a constant of the same name in one of the user's traits would
//! make the path ambiguous.

use core::marker::PhantomData;

use crate::channel::CommandCloner;
use crate::compiled::{NoStoreCalls, StoreCalls};
use crate::param::{MayBeParam, Owned};
use crate::store::Store;
#[cfg(feature = "save")]
use {
    crate::encoding::Codec,
    crate::save::Save,
    crate::save::generated::{NoParts, PartsOf, WithSave, WithSerde},
    serde::{Serialize, de::DeserializeOwned},
};

/// The type that a question is about, and a second one for the questions that need it.
pub struct Probe<T: ?Sized, Other: ?Sized = ()>(PhantomData<T>, PhantomData<Other>);

/// The loop `L` as the owner of a resource. `IS_HELD` says that a snapshot or a save holds it.
pub struct HeldBy<L, const IS_HELD: bool>(PhantomData<L>);

macro_rules! questions {
    ($(
        $(#[$attribute:meta])*
        $name:ident if [$($bounds:tt)*] for $subject:ty => $yes_type:ty = $yes:expr, else $no_type:ty = $no:expr;
    )*) => {
        $(
            $(#[$attribute])*
            impl<$($bounds)*> $subject {
                /// The answer for types that meet the question's bounds.
                pub const $name: $yes_type = $yes;
            }
        )*

        /// The answers for a type that does not meet a question's bounds.
        pub trait Otherwise {
            $($(#[$attribute])* const $name: $no_type = $no;)*
        }
    };
}

impl<T: ?Sized, Other: ?Sized> Otherwise for Probe<T, Other> {}

questions! {
    /// Whether two paths name one type.
    __IS_SAME if [T: ?Sized] for Probe<T, T> => bool = true, else bool = false;

    /// Whether a field without a lifetime can be a parameter, for `derive(Param)`.
    __IS_PARAM if [T: MayBeParam] for Probe<T> => bool = true, else bool = false;

    /// Whether a snapshot can copy a command's bytes.
    __IS_COPY if [C: Copy] for Probe<C> => bool = true, else bool = false;

    /// How a snapshot clones a command. A missing `Clone` is reported for the command's queue.
    __CLONER if [C: Clone] for Probe<C> =>
        CommandCloner = CommandCloner::of::<C>(), else CommandCloner = CommandCloner::MISSING;

    /// How a resource is told its parts, if it is a store that a snapshot or a save holds.
    __STORE if [L, W: Store + Owned<L>] for Probe<W, HeldBy<L, true>> =>
        StoreCalls<L, W> = StoreCalls::NEW, else NoStoreCalls = NoStoreCalls;

    /// How the parts of a resource are listed in a save, if it is a store that a save holds.
    #[cfg(feature = "save")]
    __PARTS if [L, W: Store + Owned<L>] for Probe<W, HeldBy<L, true>> =>
        PartsOf<W> = PartsOf::NEW, else NoParts = NoParts;

    /// Which trait saves a resource.
    #[cfg(feature = "save")]
    __WAY if [T: Save] for Probe<T> => WithSave = WithSave, else WithSerde = WithSerde;

    /// How a recording holds an event or a command that a save skips, if it can.
    #[cfg(feature = "save")]
    __CODEC if [T: Serialize + DeserializeOwned + 'static] for Probe<T> =>
        Option<Codec> = Some(Codec::of::<T>()), else Option<Codec> = None;
}
