//! The parameters that systems take, whichever loop runs them.
//!
//! Each kind has an impl of [`Param`] and one of [`CrossesThreads`].
#![allow(unsafe_code)]
// A debug build inlines nothing else, and a frame goes through here for every parameter.
#![allow(clippy::inline_always)]

mod borrow;
mod claims;
mod editing;
mod field;
mod handles;
mod local;
mod local_saving;
mod lookup;
mod parts;
mod source;
mod tuple;

#[cfg(feature = "hecs")]
pub(crate) use claims::filters;
pub(crate) use editing::Editing;
pub use editing::HostCall;
#[cfg(feature = "hecs")]
pub(crate) use editing::{EndsItsBorrows, Mode};
pub use field::{Checked, MayBeParam};
pub use local::{Cloned, Kept, Local, LocalKind};
pub use local_saving::Saved;
#[cfg(feature = "save")]
pub(crate) use local_saving::Saving;
#[cfg(feature = "dynamic")]
pub use lookup::TypeKey;
pub use lookup::{
    Command, Event, Key, NothingLent, Owned, Part, Resource, StateFacts, TrackedState,
};
pub use parts::Parts;
pub use source::Source;

use crate::blueprint::Access;
use crate::util::each;

/// A parameter that borrows from the loop `L` and the lent values `X` for `'w`. `K` says what
/// must be possible with its `Local`s; see `Kept`.
///
/// Each system is type-checked for an unknown `'w`, so it can neither ask for a longer borrow nor
/// keep this one.
///
/// # Safety
///
/// `fetch` asks its source for exactly what `NEEDS` lists, in that order.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter of a system",
    label = "this system takes `{Self}`",
    note = "a system takes `&T`, `&mut T`, `EventReader<E>`, `EventWriter<E>`, `CommandWriter<C>`, `NextState<S>`, `Local<T>`, `Transition<S>`, `Parts<W, C>`, tuples of these, or a struct of them with `#[derive(Param)]`",
    note = "to use a resource, borrow it: `&T` or `&mut T`. The frame's delta is in `&Time`",
    note = "a resource is always there: for one that may be absent, list `Option<T>` under `resources {{ .. }}` and borrow that",
    note = "if a tuple is refused, take its elements one by one to see which is wrong"
)]
pub unsafe trait Param<'w, L, X, K = ()> {
    /// `Self`, borrowing for `'w`.
    type Item;

    /// What it uses of the loop.
    const NEEDS: &'static Needs;

    /// # Safety
    ///
    /// `source` is for one call of a system that the checker has passed with these needs, and `'w`
    /// ends with that call.
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item;

    /// Whether it only borrows what a compiled loop owns, so that [`borrow`](Self::borrow) can make it.
    const IS_BORROW: bool = false;

    /// A shorter way than `fetch`, which costs less in a debug build and less to compile.
    ///
    /// # Safety
    ///
    /// As for `fetch`. `IS_BORROW` is true, and `engine` points to the loop's.
    unsafe fn borrow(_engine: *mut ()) -> Self::Item {
        unreachable!()
    }
}

/// A tuple of parameters that are fetched as `Items`. An error under this bound names the element
/// that is wrong. Under `Param` it would name the whole tuple, whose impl errors must not list.
pub trait AllParams<'w, L, X, K, Items>: Param<'w, L, X, K, Item = Items> {}

/// What a parameter uses, as a tree, because a generic constant cannot join slices.
pub enum Needs {
    /// A declared type, used in this way.
    One(Key, Access),
    /// A value of the listing's own.
    Local(&'static LocalKind),
    /// The needs of a tuple's elements, in order.
    All(&'static [&'static Needs]),
    /// No value. The parameter edits a store that has to be told when a manager or `run` has it.
    Edits(&'static Editing),
}

impl Needs {
    /// How many uses of slots it has.
    pub(crate) const fn count(&self) -> usize {
        let mut count = 0;
        match *self {
            Self::One(..) => count += 1,
            Self::All(parts) => each!(part in parts => { count += part.count() }),
            Self::Local(_) | Self::Edits(_) => {}
        }
        count
    }

    /// How many `Local`s it has.
    pub(crate) const fn locals(&self) -> usize {
        let mut count = 0;
        match *self {
            Self::Local(_) => count += 1,
            Self::All(parts) => each!(part in parts => { count += part.locals() }),
            Self::One(..) | Self::Edits(_) => {}
        }
        count
    }

    /// The store that it edits, if any.
    pub(crate) const fn editing(&self) -> Option<&'static Editing> {
        match *self {
            Self::Edits(editing) => return Some(editing),
            Self::All(parts) => each!(part in parts => {
                if let found @ Some(_) = part.editing() {
                    return found;
                }
            }),
            Self::One(..) | Self::Local(_) => {}
        }
        None
    }

    /// Calls `visit` for each need that is not a list, in order.
    #[cfg(feature = "dynamic")]
    pub(crate) fn each(&self, visit: &mut impl FnMut(&Self)) {
        match self {
            Self::All(parts) => parts.iter().for_each(|part| part.each(visit)),
            Self::One(..) | Self::Local(_) => visit(self),
            Self::Edits(_) => {}
        }
    }
}

/// A parameter that a system of a parallel pass may take.
///
/// `Send` would not do: a command writer is not `Send`, but is made on the thread that uses it.
///
/// # Safety
///
/// The parameter may be made and used on any thread, beside systems that it does not conflict with.
#[diagnostic::on_unimplemented(
    message = "a system in a parallel pass cannot take `{Self}`",
    label = "this system may run on another thread",
    note = "what it borrows with `&` or reads must be `Sync`, and what it borrows with `&mut` or pushes must be `Send`",
    note = "move the system to a pass that is not `parallel`"
)]
pub unsafe trait CrossesThreads {}

/// A tuple of parameters that each cross threads. Under a trait of their own, the tuples are not listed in
/// the error for one that does not.
///
/// # Safety
///
/// Each of its parts is [`CrossesThreads`].
pub unsafe trait AllCrossThreads {}

/// A parameter of a function given to `run`.
///
/// # Safety
///
/// It only borrows, and only owned resources mutably.
#[diagnostic::on_unimplemented(
    message = "`run` cannot provide `{Self}`",
    label = "this function takes `{Self}`",
    note = "between frames a function can take `&T` or `&mut T` of a resource, `&S` of a state, `&Time`, a `Query` and `Edits`"
)]
pub unsafe trait HostParam<'w, L, Call>: Param<'w, L, NothingLent, Item = Self> {}
