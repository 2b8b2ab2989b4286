//! A mask whose state is known only by its type.

use crate::param::TypeKey;
use crate::state::{State, StateMask};

/// Some variants of the state with this type.
#[derive(Clone, Copy)]
pub struct TypedMask {
    pub(crate) state: TypeKey,
    pub(crate) bits: u64,
}

impl<S: State> From<StateMask<S>> for TypedMask {
    fn from(mask: StateMask<S>) -> Self {
        Self { state: TypeKey::of::<S>(), bits: mask.bits() }
    }
}
