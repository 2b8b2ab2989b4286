//! The work of `sparse` for 16 event types, in systems that are never inlined, as large ones are not.

use helios::prelude::*;

use super::sparse::{CAPACITY, Signal, absorb, contenders, emit};
use crate::work::{Digest, Seed};
use crate::{Contender, Simulation, impl_simulation};

contenders! {
    #[inline(never)]
    signals { 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 }
}
