//! 32 event types, each with a writer, a reader and 4 events a frame.

pub mod plugins;

use helios::prelude::*;

use crate::work::{Digest, Seed, Sink};
use crate::{Contender, Simulation, impl_simulation};

const EVENTS: u32 = 4;
pub const CAPACITY: usize = 16;

pub struct Signal<const N: u32>(u32);

#[inline]
pub fn emit<const N: u32>(&Seed(seed): &Seed, signals: &mut impl Sink<Signal<N>>) {
    for index in 0..EVENTS {
        signals.put(Signal(seed ^ (N * EVENTS + index)));
    }
}

#[inline]
pub fn absorb<'a, const N: u32>(
    signals: impl IntoIterator<Item = &'a Signal<N>>,
    digest: &mut Digest,
) {
    for signal in signals {
        digest.absorb(signal.0.into());
    }
}

/// Declares the contenders for these event types, with `$attribute` on every system.
macro_rules! contenders {
    ($(#[$attribute:meta])? signals { $($n:tt)+ }) => {
        $(#[$attribute])?
        fn write_vec<const N: u32>(seed: &Seed, signals: &mut Vec<Signal<N>>) {
            emit::<N>(seed, signals);
        }

        $(#[$attribute])?
        fn read_vec<const N: u32>(signals: &[Signal<N>], digest: &mut Digest) {
            absorb(signals, digest);
        }

        $(#[$attribute])?
        fn write<const N: u32>(seed: &Seed, mut signals: EventWriter<Signal<N>>) {
            emit(seed, &mut signals);
        }

        $(#[$attribute])?
        fn read<const N: u32>(signals: EventReader<Signal<N>>, digest: &mut Digest) {
            absorb(signals, digest);
        }

        struct HandWritten {
            seed: Seed,
            digest: Digest,
            signals: ($(Vec<Signal<$n>>,)+),
        }

        impl HandWritten {
            fn new() -> Self {
                let signals = ($(Vec::<Signal<$n>>::with_capacity(CAPACITY),)+);
                Self { seed: Seed::default(), digest: Digest::default(), signals }
            }
        }

        impl Simulation for HandWritten {
            fn frame(&mut self, _: Duration) {
                self.seed.advance();
                $(
                    self.signals.$n.clear();
                    write_vec(&self.seed, &mut self.signals.$n);
                )+
                $(read_vec(&self.signals.$n, &mut self.digest);)+
            }

            fn checksum(&self) -> u64 {
                self.digest.0
            }
        }

        gameloop! {
            #[dynamic(Dynamic)]
            struct Static;

            resources { Seed, Digest }
            events { $(pass Signal<$n>[CAPACITY]),+ }

            main {
                pass { Seed::advance, $(write::<$n>),+ }
                commit
                pass { $(read::<$n>),+ }
            }
        }

        #[cfg(feature = "peers")]
        mod peers {
            use super::{CAPACITY, Digest, Seed, Signal, Simulation, absorb, emit, read_vec, write_vec};
            use crate::peers::{Bevy, Peer, Reader, Write, Writer, Read, seeded};

            pub fn bevy() -> Box<dyn Simulation> {
                let mut peer = seeded::<Bevy>();
                $(
                    peer.register::<Signal<$n>>();
                    peer.add(|seed: Read<Seed>, mut signals: Writer<Signal<$n>>| {
                        emit::<$n>(&seed, &mut signals);
                    });
                )+
                $(peer.add(|mut signals: Reader<Signal<$n>>, mut digest: Write<Digest>| {
                    absorb(signals.read().map(|signal| &signal.0), &mut digest);
                });)+
                peer.finish_with_digest()
            }

            pub fn with_vecs<P: Peer>() -> Box<dyn Simulation> {
                let mut peer = seeded::<P>();
                $(
                    peer.insert(Vec::<Signal<$n>>::with_capacity(CAPACITY));
                    peer.add_ref_mut(|seed, signals: &mut Vec<Signal<$n>>| {
                        signals.clear();
                        write_vec(seed, signals);
                    });
                )+
                $(peer.add_ref_mut(|signals: &Vec<Signal<$n>>, digest| read_vec(signals, digest));)+
                peer.finish_with_digest()
            }
        }

        impl_simulation!(Static, Dynamic => |game| game.resource::<Digest>().0);

        pub fn build(contender: Contender) -> Box<dyn Simulation> {
            contend!(contender, new())
        }
    };
}
pub(super) use contenders;

contenders! {
    signals { 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 }
}
