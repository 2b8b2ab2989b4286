//! The same loop, with its writers in one plugin and its readers in another.

use helios::plugin;
use helios::prelude::*;

use super::{CAPACITY, Signal, absorb, emit};
use crate::work::{Digest, Seed};
use crate::{Contender, Simulation, impl_simulation};

// As in the other loop, the systems are in the loop's own module, and so in its codegen unit.
fn write<const N: u32>(seed: &Seed, mut signals: EventWriter<Signal<N>>) {
    emit(seed, &mut signals);
}

fn read<const N: u32>(signals: EventReader<Signal<N>>, digest: &mut Digest) {
    absorb(signals, digest);
}

macro_rules! plugins {
    ($($n:tt)+) => {
        plugin! {
            plugin Writers;
            resources { Seed }
            events { $(pass Signal<$n>[CAPACITY]),+ }
            stage step { pass { Seed::advance, $(write::<$n>),+ } commit }
        }

        plugin! {
            plugin Readers;
            needs { plugin Writers }
            resources { Digest }
            stage step { pass { $(read::<$n>),+ } }
        }
    };
}

plugins! { 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 }

gameloop! {
    #[dynamic(Dynamic)]
    struct Static;
    use Writers;
    use Readers;
    main { Writers::step Readers::step }
}

impl_simulation!(Static, Dynamic => |game| game.resource::<Digest>().0);

/// Only helios's own two contenders differ from those of the loop in one piece.
#[allow(clippy::match_wildcard_for_single_variants, reason = "a feature adds the peers")]
pub fn build(contender: Contender) -> Box<dyn Simulation> {
    match contender {
        Contender::Static => Box::new(Static::new()),
        Contender::Dynamic => Box::new(Dynamic::new()),
        _ => super::build(contender),
    }
}
