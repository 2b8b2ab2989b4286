//! Clones one field of a loop's storage, under a bound that names the user's type.

use core::marker::PhantomData;

use crate::channel::{CommandCloner, Events, Queue, Rooms};

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Clone`, but the loop that holds it derives `Clone`",
    label = "a snapshot would have to copy this",
    note = "derive `Clone` for `{Self}`; or, to keep it out of snapshots, lend it in `fn update(..);`"
)]
pub trait Cloneable: Clone {}

#[diagnostic::do_not_recommend]
impl<T: Clone> Cloneable for T {}

/// A field that can be cloned whenever `T` can: a resource, or a channel of `T`.
pub trait Holds<T>: Sized {
    fn snapshot(&self) -> Self
    where
        T: Clone;

    fn restore(&mut self, source: &Self)
    where
        T: Clone;
}

macro_rules! holds {
    ($field:ty $(, $room:ident: $bound:ident)?) => {
        impl<T $(, $room: $bound)?> Holds<T> for $field {
            fn snapshot(&self) -> Self where T: Clone {
                self.clone()
            }

            #[inline]
            fn restore(&mut self, source: &Self) where T: Clone {
                self.clone_from(source);
            }
        }
    };
}

holds!(T);
holds!(Events<T, R>, R: Rooms);
holds!(Queue<T>);

pub struct Cloner<Field> {
    pub snapshot: fn(&Field) -> Field,
    pub restore: fn(&mut Field, &Field),
}

/// One function for both, so that the compiler reports a type that is not `Clone` once.
#[inline(always)]
pub fn cloner<T: Cloneable, Field: Holds<T>>() -> Cloner<Field> {
    Cloner { snapshot: Field::snapshot, restore: Field::restore }
}

/// Tells a constant whether the concrete type `C` is `Clone` or `Copy`. Where it is not, the name
/// is found in [`LacksTrait`] instead, and the missing `Clone` is left to [`cloner`] to report.
pub struct CommandProbe<C>(PhantomData<C>);

impl<C: Clone> CommandProbe<C> {
    pub const __CLONER: CommandCloner = CommandCloner::of::<C>();
}

impl<C: Copy> CommandProbe<C> {
    pub const __IS_COPY: bool = true;
}

pub trait LacksTrait {
    const __CLONER: CommandCloner = CommandCloner::MISSING;
    const __IS_COPY: bool = false;
}

impl<C> LacksTrait for CommandProbe<C> {}
