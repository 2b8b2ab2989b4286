//! Decides whether two claims on one part can meet on one item of their store.

use crate::blueprint::{Access, Use};
use crate::util::each;

/// The claims and facts of the `Parts` parameter that the use at `index` belongs to.
const fn parameter_at(uses: &[Use], index: usize) -> &[Use] {
    let (mut start, mut end) = (index, index);
    while start > 0 && uses[start - 1].access.is_of_part() {
        start -= 1;
    }
    while end < uses.len() && uses[end].access.is_of_part() {
        end += 1;
    }
    uses.split_at(end).0.split_at(start).1
}

/// Whether the claims `ours[our_index]` and `theirs[their_index]` belong to two parameters of which
/// one reaches only items with some part, and the other only items without it.
pub(crate) const fn are_disjoint(
    ours: &[Use],
    our_index: usize,
    theirs: &[Use],
    their_index: usize,
) -> bool {
    let theirs = parameter_at(theirs, their_index);
    each!(our in parameter_at(ours, our_index) => {
        each!(their in theirs => {
            if our.slot.0 == their.slot.0
                && matches!((our.access, their.access), (Access::Has, Access::Lacks) | (Access::Lacks, Access::Has))
            {
                return true;
            }
        });
    });
    false
}

/// Whether two systems claim a part in ways that conflict, on items that both may reach.
pub(crate) const fn claims_meet(ours: &[Use], theirs: &[Use]) -> bool {
    use Access::{Claim, ClaimMut};
    each!(our in 0, ours.len() => {
        each!(their in 0, theirs.len() => {
            if ours[our].slot.0 == theirs[their].slot.0
                && matches!((ours[our].access, theirs[their].access), (ClaimMut, Claim | ClaimMut) | (Claim, ClaimMut))
                && !are_disjoint(ours, our, theirs, their)
            {
                return true;
            }
        });
    });
    false
}
