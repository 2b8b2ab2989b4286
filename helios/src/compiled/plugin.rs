//! The checks and sums that the expansion of a plugin, or of its `use`, calls.

use crate::util::each;

/// Lists a plugin's types in an impl, where the compiler refuses one that is less visible than the
/// plugin.
pub trait OwnsTypes {
    type Types;
}

/// The capacity of an amended channel.
pub const fn larger(declared: usize, amended: usize) -> usize {
    if declared > amended { declared } else { amended }
}

/// A table with each value as many times as its count says. It compiles quicker than one written out.
pub const fn repeated<T: Copy, const N: usize>(runs: &[(usize, Option<T>)]) -> [Option<T>; N] {
    let (mut table, mut len) = ([None; N], 0);
    each!(run in runs => {
        each!(index in len, len + run.0 => { table[index] = run.1; });
        len += run.0;
    });
    table
}

/// Panics unless `holds`. In a constant with the user's span, that is a compile error there.
#[track_caller]
pub const fn require(holds: bool, error: &str) {
    assert!(holds, "{}", error);
}

/// `Self` is the type that an `amend` names, and must be the `Declared` one of the same last name.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the type that has this name here, `{Declared}`",
    label = "amended here",
    note = "`amend` finds an event or a command by its last name; write the type that its owner declares"
)]
pub trait Amends<Declared> {}

#[diagnostic::do_not_recommend]
impl<T> Amends<T> for T {}

pub const fn same_type<Amended: Amends<Declared>, Declared>() {}

/// Whether two owners declare one type, as a type, so that a bound on it can word the error.
pub struct Sameness<const ARE_SAME: bool>;
