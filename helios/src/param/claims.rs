//! The second argument of `Parts`: which parts it claims, and what is known of the items that it reaches.
//!
//! A store such as an ECS world keeps its parts item by item. Two claims on one part cannot meet if one
//! reaches only items that have some part, and the other only items that lack it.

use super::{Needs, Part};
use crate::blueprint::Access;
use crate::util::for_each_arity;

const NOTHING: &Needs = &Needs::All(&[]);

/// # Safety
///
/// Each constant lists only uses of parts.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a claim on a part",
    label = "this system claims `{Self}`",
    note = "the second argument of `Parts` is `&Part`, `&mut Part`, or a tuple of these"
)]
pub unsafe trait ClaimList<L> {
    /// The parts that are borrowed.
    const CLAIMS: &'static Needs = NOTHING;
    /// What holds of each item that matches.
    const FACTS: &'static Needs = NOTHING;
    /// What holds of each item that does not match.
    const FACTS_OTHERWISE: &'static Needs = NOTHING;
}

// SAFETY: It lists one claim.
unsafe impl<L, P: Part<L>> ClaimList<L> for &P {
    const CLAIMS: &'static Needs = &Needs::One(P::KEY, Access::Claim);
}

// SAFETY: It lists one claim.
unsafe impl<L, P: Part<L>> ClaimList<L> for &mut P {
    const CLAIMS: &'static Needs = &Needs::One(P::KEY, Access::ClaimMut);
}

macro_rules! tuple {
    ($($types:ident $names:ident)*) => {
        // SAFETY: It lists what its elements do.
        unsafe impl<L, $($types: ClaimList<L>),*> ClaimList<L> for ($($types,)*) {
            const CLAIMS: &'static Needs = &Needs::All(&[$($types::CLAIMS),*]);
            const FACTS: &'static Needs = &Needs::All(&[$($types::FACTS),*]);
        }
    };
}

for_each_arity!(tuple);

/// The forms that the queries of hecs are made of.
#[cfg(feature = "hecs")]
pub(crate) mod filters {
    use core::marker::PhantomData;

    use super::{Access, ClaimList, Needs, Part};

    /// The claim `C` on the part `P`, which is all that an item needs in order to match.
    pub struct Required<P, C>(PhantomData<(P, C)>);

    /// The claims of `C`, on items that need not match it.
    pub struct Optional<C>(PhantomData<C>);

    /// The items that match `C`, of which nothing is borrowed.
    pub struct Matching<C>(PhantomData<C>);

    /// The items that do not match `C`.
    pub struct NotMatching<C>(PhantomData<C>);

    // SAFETY: It lists what `C` claims, and facts about one part.
    unsafe impl<L, P: Part<L>, C: ClaimList<L>> ClaimList<L> for Required<P, C> {
        const CLAIMS: &'static Needs = C::CLAIMS;
        const FACTS: &'static Needs = &Needs::One(P::KEY, Access::Has);
        const FACTS_OTHERWISE: &'static Needs = &Needs::One(P::KEY, Access::Lacks);
    }

    // SAFETY: It lists some of what `C` does.
    unsafe impl<L, C: ClaimList<L>> ClaimList<L> for Optional<C> {
        const CLAIMS: &'static Needs = C::CLAIMS;
    }

    // SAFETY: It lists some of what `C` does.
    unsafe impl<L, C: ClaimList<L>> ClaimList<L> for Matching<C> {
        const FACTS: &'static Needs = C::FACTS;
    }

    // SAFETY: It lists some of what `C` does.
    unsafe impl<L, C: ClaimList<L>> ClaimList<L> for NotMatching<C> {
        const FACTS: &'static Needs = C::FACTS_OTHERWISE;
    }
}
