//! 16 tiny systems with a value of their own: as separate parameters and a resource each, and as a
//! bundle with a `Local`.

use helios::prelude::*;
use helios::{Local, Param};

use crate::work::{Digest, Seed};
use crate::{Contender, Simulation, impl_simulation};

#[derive(Default)]
pub struct Total<const N: u32>(u64);

fn separate<const N: u32>(&Seed(seed): &Seed, total: &mut Total<N>, digest: &mut Digest) {
    total.0 = total.0.wrapping_add((seed ^ N).into());
    digest.absorb(total.0);
}

#[derive(Param)]
struct Tally<'w, const N: u32> {
    seed: &'w Seed,
    total: Local<'w, Total<N>>,
    digest: &'w mut Digest,
}

fn bundled<const N: u32>(Tally { seed, mut total, digest }: Tally<N>) {
    separate(seed, &mut total, digest);
}

macro_rules! contenders {
    ($($n:tt)+) => {
        #[derive(Default)]
        struct HandWritten {
            seed: Seed,
            digest: Digest,
            totals: Totals,
        }

        #[derive(Default)]
        struct Totals($(Total<$n>),+);

        impl HandWritten {
            fn new() -> Self {
                Self::default()
            }
        }

        impl Simulation for HandWritten {
            fn frame(&mut self, _: Duration) {
                self.seed.advance();
                $(separate(&self.seed, &mut self.totals.$n, &mut self.digest);)+
            }

            fn checksum(&self) -> u64 {
                self.digest.0
            }
        }

        gameloop! {
            #[dynamic(Dynamic)]
            struct Static;
            resources { Seed, Digest, $(Total<$n>),+ }
            main { pass { Seed::advance, $(separate::<$n>),+ } }
        }

        gameloop! {
            #[dynamic(BundledDynamic)]
            struct Bundled;
            resources { Seed, Digest }
            main { pass { Seed::advance, $(bundled::<$n>),+ } }
        }

        #[cfg(feature = "peers")]
        mod peers {
            use super::{Simulation, Total, separate};
            use crate::peers::{Bevy, Peer, seeded};

            pub fn bevy() -> Box<dyn Simulation> {
                with_vecs::<Bevy>()
            }

            pub fn with_vecs<P: Peer>() -> Box<dyn Simulation> {
                let mut peer = seeded::<P>();
                $(
                    peer.insert(Total::<$n>::default());
                    peer.add_ref_mut_mut(separate::<$n>);
                )+
                peer.finish_with_digest()
            }
        }
    };
}

contenders! { 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 }

impl_simulation!(Static, Dynamic, Bundled, BundledDynamic => |game| game.resource::<Digest>().0);

pub fn build_separate(contender: Contender) -> Box<dyn Simulation> {
    contend!(contender, new())
}

/// Only helios's own two contenders differ from [`build_separate`].
pub fn build_bundled(contender: Contender) -> Box<dyn Simulation> {
    match contender {
        Contender::Static => Box::new(Bundled::new()),
        Contender::Dynamic => Box::new(BundledDynamic::new()),
        Contender::HandWritten => build_separate(contender),
        #[cfg(feature = "peers")]
        Contender::Bevy | Contender::Shipyard | Contender::Shred => build_separate(contender),
    }
}
