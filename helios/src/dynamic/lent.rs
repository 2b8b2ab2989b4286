//! Lends values to a dynamic loop for one call.

use super::world::World;
use crate::binding::Address;
use crate::blueprint::Kind;
use crate::param::TypeKey;
use crate::util::for_each_arity;

/// The values lent for one frame: a `&T`, a `&mut T`, or a tuple of them in any order.
pub trait Lent: Borrows {}

impl<T: Borrows> Lent for T {}

/// It cannot be named outside the crate: another impl could lend a borrow that ends too soon.
pub trait Borrows {
    fn each(&mut self, lender: &mut Lender<'_>);
}

pub struct Lender<'a> {
    world: &'a mut World,
    given: &'a mut [bool],
}

impl Lender<'_> {
    #[track_caller]
    fn lend<T: ?Sized + 'static>(&mut self, value: *mut T, mutable: bool) {
        let key = TypeKey::of::<T>;
        match self.world.find(core::any::TypeId::of::<T>()) {
            Some((_, Kind::LentMut)) if !mutable => {
                panic!("`{0}` must be lent as `&mut {0}`", key().name)
            }
            Some((slot, Kind::Lent | Kind::LentMut)) => {
                assert!(
                    !core::mem::replace(&mut self.given[slot.0], true),
                    "`{}` is lent twice",
                    key().name
                );
                self.world.addresses[slot.0] = Address::of(value);
            }
            _ => panic!("`{}` is lent, but was not declared with `lend` or `lend_mut`", key().name),
        }
    }
}

/// Points the world's lent slots at `lent`. `given` is scratch, with a place for each slot.
///
/// # Panics
///
/// Unless exactly the declared values are lent.
#[track_caller]
pub(super) fn lend_all(world: &mut World, given: &mut [bool], lent: &mut impl Lent) {
    given.fill(false);
    lent.each(&mut Lender { world, given });
    for (slot, given) in world.slots.iter().zip(given) {
        let is_lent = matches!(slot.kind, Kind::Lent | Kind::LentMut);
        assert!(
            *given || !is_lent,
            "`{}` must be lent to each frame, with `update_with`",
            slot.name
        );
    }
}

impl<T: ?Sized + 'static> Borrows for &T {
    #[track_caller]
    fn each(&mut self, lender: &mut Lender<'_>) {
        lender.lend(core::ptr::from_ref::<T>(self).cast_mut(), false);
    }
}

impl<T: ?Sized + 'static> Borrows for &mut T {
    #[track_caller]
    fn each(&mut self, lender: &mut Lender<'_>) {
        lender.lend::<T>(*self, true);
    }
}

macro_rules! tuple {
    ($($types:ident $names:ident)*) => {
        impl<$($types: Borrows),*> Borrows for ($($types,)*) {
            #[track_caller]
            #[allow(unused_variables, reason = "the empty tuple")]
            fn each(&mut self, lender: &mut Lender<'_>) {
                let ($($names,)*) = self;
                $($names.each(lender);)*
            }
        }
    };
}

for_each_arity!(tuple);
