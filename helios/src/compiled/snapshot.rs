//! Clones one field of a loop's storage, under a bound that names the user's type.

use crate::channel::{Events, Queue, Rooms};

/// `Clone`, with an error that says why a loop needs it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `Clone`, but the loop that holds it derives `Clone`",
    label = "a snapshot would have to copy this",
    note = "derive `Clone` for `{Self}`; or, to keep it out of snapshots, lend it in `fn update(..);`"
)]
pub trait Cloneable: Clone {}

#[diagnostic::do_not_recommend]
impl<T: Clone> Cloneable for T {}

/// A field of the storage that can be cloned whenever `T` can: a resource, or a channel of `T`.
///
/// With a plain `Field: Clone`, an error would name the channel's type and not the user's.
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

/// A field's `clone` and `clone_from`.
pub struct Cloner<Field> {
    pub snapshot: fn(&Field) -> Field,
    pub restore: fn(&mut Field, &Field),
}

/// Gives both functions under one bound, so that a type that is not `Clone` is reported only once.
#[inline(always)]
pub fn cloner<T: Cloneable, Field: Holds<T>>() -> Cloner<Field> {
    Cloner { snapshot: Field::snapshot, restore: Field::restore }
}
