//! 8 streams, each with 16 events a frame, and a reader both before and after its writer.

use helios::prelude::*;

use crate::work::{Digest, Seed, Sink};
use crate::{Contender, Simulation, impl_simulation};

const EVENTS: u32 = 16;
const CAPACITY: usize = EVENTS as usize;
const EARLY: usize = 0;
const LATE: usize = 1;

pub struct Signal<const N: u32>(u32);

#[inline]
fn emit<const N: u32>(&Seed(seed): &Seed, signals: &mut impl Sink<Signal<N>>) {
    for index in 0..EVENTS {
        signals.put(Signal(seed ^ (N * EVENTS + index)));
    }
}

#[inline]
fn absorb<'a, const N: u32>(signals: impl IntoIterator<Item = &'a Signal<N>>, digest: &mut Digest) {
    for signal in signals {
        digest.absorb(signal.0.into());
    }
}

/// A stream by hand: a `Vec`, and a cursor for each reader.
struct Log<const N: u32> {
    signals: Vec<Signal<N>>,
    cursors: [usize; 2],
}

impl<const N: u32> Log<N> {
    fn new() -> Self {
        Self { signals: Vec::with_capacity(2 * CAPACITY), cursors: [0; 2] }
    }

    /// Drops what both readers have had, and then pushes.
    fn write(seed: &Seed, log: &mut Self) {
        let oldest = log.cursors[EARLY].min(log.cursors[LATE]);
        log.signals.drain(..oldest);
        log.cursors = log.cursors.map(|cursor| cursor - oldest);
        emit::<N>(seed, &mut log.signals);
    }

    fn read<const READER: usize>(&mut self, digest: &mut Digest) {
        let start = std::mem::replace(&mut self.cursors[READER], self.signals.len());
        absorb(&self.signals[start..], digest);
    }
}

fn write<const N: u32>(seed: &Seed, mut signals: EventWriter<Signal<N>>) {
    emit(seed, &mut signals);
}

fn read<const N: u32, const READER: usize>(signals: EventReader<Signal<N>>, digest: &mut Digest) {
    absorb(signals, digest);
}

macro_rules! contenders {
    ($($n:tt)+) => {
        struct HandWritten {
            seed: Seed,
            digest: Digest,
            logs: ($(Log<$n>,)+),
        }

        impl HandWritten {
            fn new() -> Self {
                Self { seed: Seed::default(), digest: Digest::default(), logs: ($(Log::<$n>::new(),)+) }
            }
        }

        impl Simulation for HandWritten {
            fn frame(&mut self, _: Duration) {
                self.seed.advance();
                $(self.logs.$n.read::<EARLY>(&mut self.digest);)+
                $(Log::write(&self.seed, &mut self.logs.$n);)+
                $(self.logs.$n.read::<LATE>(&mut self.digest);)+
            }

            fn checksum(&self) -> u64 {
                self.digest.0
            }
        }

        gameloop! {
            #[dynamic(Dynamic)]
            struct Static;

            resources { Seed, Digest }
            events { $(stream Signal<$n>[CAPACITY]),+ }

            main {
                pass { Seed::advance, $(read::<$n, EARLY>),+ }
                pass { $(write::<$n>),+ }
                pass { $(read::<$n, LATE>),+ }
            }
        }

        #[cfg(feature = "peers")]
        mod peers {
            use super::{Digest, EARLY, LATE, Log, Seed, Signal, Simulation, absorb, emit};
            use crate::peers::{Bevy, Peer, Read, Reader, Write, Writer, seeded};

            fn read<const N: u32>(mut signals: Reader<Signal<N>>, mut digest: Write<Digest>) {
                absorb(signals.read().map(|signal| &signal.0), &mut digest);
            }

            pub fn bevy() -> Box<dyn Simulation> {
                let mut peer = seeded::<Bevy>();
                $(
                    peer.register::<Signal<$n>>();
                    peer.add(read::<$n>);
                )+
                $(peer.add(|seed: Read<Seed>, mut signals: Writer<Signal<$n>>| {
                    emit::<$n>(&seed, &mut signals);
                });)+
                $(peer.add(read::<$n>);)+
                peer.finish_with_digest()
            }

            pub fn with_vecs<P: Peer>() -> Box<dyn Simulation> {
                let mut peer = seeded::<P>();
                $(
                    peer.insert(Log::<$n>::new());
                    peer.add_mut_mut(Log::<$n>::read::<EARLY>);
                )+
                $(peer.add_ref_mut(Log::<$n>::write);)+
                $(peer.add_mut_mut(Log::<$n>::read::<LATE>);)+
                peer.finish_with_digest()
            }
        }
    };
}

contenders! { 0 1 2 3 4 5 6 7 }

impl_simulation!(Static, Dynamic => |game| game.resource::<Digest>().0);

pub fn build(contender: Contender) -> Box<dyn Simulation> {
    contend!(contender, new())
}
