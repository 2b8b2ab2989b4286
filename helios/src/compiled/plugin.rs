//! The checks and sums that the expansion of a plugin, or of its `use`, calls.

use crate::util::each;

use core::marker::PhantomData;

/// Its one impl for each plugin makes the compiler refuse a type that is less visible than the plugin.
pub trait Owner {
    type Types;
}

/// The capacity of an amended channel.
pub const fn larger(declared: usize, amended: usize) -> usize {
    if declared > amended { declared } else { amended }
}

/// Each value as many times as its count says, which is quicker to compile than a table written out.
pub const fn repeated<T: Copy, const N: usize>(runs: &[(usize, Option<T>)]) -> [Option<T>; N] {
    let (mut table, mut len) = ([None; N], 0);
    each!(run in runs => {
        each!(index in len, len + run.0 => { table[index] = run.1; });
        len += run.0;
    });
    table
}

#[track_caller]
pub const fn require(holds: bool, error: &str) {
    assert!(holds, "{}", error);
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the type that has this name here, `{Declared}`",
    label = "amended here",
    note = "`amend` finds an event or a command by its last name; write the type that its owner declares"
)]
pub trait Amends<Declared> {}

#[diagnostic::do_not_recommend]
impl<T> Amends<T> for T {}

pub const fn same_type<Amended: Amends<Declared>, Declared>() {}

/// Tells a constant whether two types are one: an inherent constant comes before that of a trait.
pub struct Compared<A, B>(PhantomData<(A, B)>);

impl<T> Compared<T, T> {
    pub const ARE_SAME: bool = true;
}

pub trait Differ {
    const ARE_SAME: bool = false;
}

impl<A, B> Differ for Compared<A, B> {}

pub struct Sameness<const ARE_SAME: bool>;
