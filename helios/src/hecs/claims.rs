use ::hecs::{Component, Entity, Or, Query, Satisfies, With, Without};

use crate::param::filters::{Matching, NotMatching, Optional, Required};
use crate::util::for_each_arity;

/// Says which parts a hecs query borrows, so that it can be the argument of a [`Query`](super::Query).
///
/// hecs's own queries have it. A struct with `#[derive(hecs::Query)]` needs an impl that lists the types of
/// its fields, such as `type Parts = (&'static mut Pos, &'static Vel);`. A part that is left out can make
/// hecs panic in a parallel pass. Such a list does not show that the query is disjoint from another;
/// `type Parts = <(&'static mut Pos, &'static Vel) as Claims>::Parts;` does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query whose parts helios knows",
    note = "a query is `&T`, `&mut T`, `Entity`, `Option`, `With`, `Without`, `Or`, `Satisfies`, or a tuple of these",
    note = "for a struct with `#[derive(hecs::Query)]`, implement `helios::hecs::Claims`"
)]
pub trait Claims: Query {
    /// The second argument of [`Parts`](crate::Parts): `&T`, `&mut T`, or a tuple of these.
    type Parts;
}

impl<T: Component> Claims for &T {
    type Parts = Required<T, &'static T>;
}

impl<T: Component> Claims for &mut T {
    type Parts = Required<T, &'static mut T>;
}

impl Claims for Entity {
    type Parts = ();
}

impl<Q: Claims> Claims for Option<Q> {
    type Parts = Optional<Q::Parts>;
}

impl<L: Claims, R: Claims> Claims for Or<L, R> {
    type Parts = Optional<(L::Parts, R::Parts)>;
}

// A filter looks only at which components an entity has, and no claim lets a system change that.
impl<Q: Claims, Filter: Claims> Claims for With<Q, Filter> {
    type Parts = (Q::Parts, Matching<Filter::Parts>);
}

impl<Q: Claims, Filter: Claims> Claims for Without<Q, Filter> {
    type Parts = (Q::Parts, NotMatching<Filter::Parts>);
}

impl<Filter: Query> Claims for Satisfies<Filter> {
    type Parts = ();
}

macro_rules! tuple {
    ($($types:ident $names:ident)*) => {
        impl<$($types: Claims),*> Claims for ($($types,)*) where Self: Query {
            type Parts = ($($types::Parts,)*);
        }
    };
}

for_each_arity!(tuple);
