//! 64 event types that no system touches, and 10 commit points after a tiny system each.

use helios::prelude::*;

#[cfg(feature = "peers")]
use crate::peers::{Bevy, Peer, Shipyard, Shred};
use crate::work::Digest;
use crate::{Contender, Simulation, impl_simulation};

pub struct Unused<const N: usize>(#[expect(dead_code, reason = "never sent")] u64);

fn step<const ID: u64>(digest: &mut Digest) {
    digest.absorb(ID);
}

/// Nobody writes a channel that nothing uses, so this is the baseline of both loops.
#[derive(Default)]
struct HandWritten(Digest);

macro_rules! contenders {
    (systems { $($id:tt)+ } $($scope:ident { $($n:tt)+ })+) => {
        impl Simulation for HandWritten {
            fn frame(&mut self, _: Duration) {
                $(step::<$id>(&mut self.0);)+
            }

            fn checksum(&self) -> u64 {
                self.0.0
            }
        }

        gameloop! {
            #[dynamic(Dynamic)]
            struct Static;

            resources { Digest }
            events { $($($scope Unused<$n>[16],)+)+ }

            main { $(pass { step::<$id> } commit(Structural))+ }
        }

        gameloop! {
            #[dynamic(BareDynamic)]
            struct BareStatic;

            resources { Digest }

            main { $(pass { step::<$id> } commit(Structural))+ }
        }

        /// The peers are spared the commit points, at which they would have nothing to do.
        #[cfg(feature = "peers")]
        fn on_peer<P: Peer>(declare_events: fn(&mut P)) -> Box<dyn Simulation> {
            let mut peer = P::new(crate::Mode::Running);
            peer.insert(Digest::default());
            declare_events(&mut peer);
            $(peer.add_mut(step::<$id>);)+
            peer.finish_with_digest()
        }

        #[cfg(feature = "peers")]
        fn register_messages(peer: &mut Bevy) {
            $($(peer.register::<Unused<$n>>();)+)+
        }

        #[cfg(feature = "peers")]
        fn insert_vecs(peer: &mut impl Peer) {
            $($(peer.insert(Vec::<Unused<$n>>::new());)+)+
        }
    };
}

contenders! {
    systems { 1 2 3 4 5 6 7 8 9 10 }
    pass { 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 }
    phase { 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 }
    frame { 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 }
}

impl_simulation!(Static, Dynamic, BareStatic, BareDynamic => |game| game.resource::<Digest>().0);

pub fn build(contender: Contender) -> Box<dyn Simulation> {
    match contender {
        Contender::HandWritten => Box::new(HandWritten::default()),
        Contender::Static => Box::new(Static::new()),
        Contender::Dynamic => Box::new(Dynamic::new()),
        #[cfg(feature = "peers")]
        Contender::Bevy => on_peer(register_messages),
        #[cfg(feature = "peers")]
        Contender::Shipyard => on_peer::<Shipyard>(insert_vecs),
        #[cfg(feature = "peers")]
        Contender::Shred => on_peer::<Shred>(insert_vecs),
    }
}

/// The same loop with no event types declared.
pub fn build_bare(contender: Contender) -> Box<dyn Simulation> {
    match contender {
        Contender::HandWritten => Box::new(HandWritten::default()),
        Contender::Static => Box::new(BareStatic::new()),
        Contender::Dynamic => Box::new(BareDynamic::new()),
        #[cfg(feature = "peers")]
        Contender::Bevy => on_peer::<Bevy>(|_| ()),
        #[cfg(feature = "peers")]
        Contender::Shipyard => on_peer::<Shipyard>(|_| ()),
        #[cfg(feature = "peers")]
        Contender::Shred => on_peer::<Shred>(|_| ()),
    }
}
