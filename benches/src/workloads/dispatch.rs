//! 100 tiny systems on 8 resources, in 12 passes, half of them gated on a state.

use helios::prelude::*;

#[cfg(feature = "peers")]
use crate::peers::{Bevy, Gate, Peer, Shipyard, Shred};
use crate::work::{Digest, Mode};
use crate::{Contender, Simulation, impl_simulation};

#[derive(Default)]
pub struct Register<const N: usize>(u64);

/// `ID` makes each use a function of its own.
fn mix<const ID: u64, const FROM: usize, const TO: usize>(
    from: &Register<FROM>,
    to: &mut Register<TO>,
) {
    to.0 = to.0.rotate_left(5).wrapping_add(from.0 ^ ID);
}

macro_rules! contenders {
    (registers { $($n:tt)+ } $(
        always { $($id:tt $from:tt $to:tt),+ }
        gated { $($gated_id:tt $gated_from:tt $gated_to:tt),+ }
    )+) => {
        struct HandWritten {
            mode: Mode,
            registers: ($(Register<$n>,)+),
        }

        impl Simulation for HandWritten {
            fn frame(&mut self, _: Duration) {
                let Self { mode, registers } = self;
                $(
                    $(mix::<$id, $from, $to>(&registers.$from, &mut registers.$to);)+
                    if let Mode::Running = mode {
                        $(mix::<$gated_id, $gated_from, $gated_to>(
                            &registers.$gated_from,
                            &mut registers.$gated_to,
                        );)+
                    }
                )+
            }

            fn checksum(&self) -> u64 {
                Digest::of([$(self.registers.$n.0),+])
            }
        }

        gameloop! {
            #[dynamic(Dynamic)]
            struct Static;
            fn new(mode: Mode);

            resources { $(Register<$n>),+ }
            states { Mode = mode }

            main {$(
                pass { $(mix::<$id, $from, $to>),+ }
                pass(Mode::Running) { $(mix::<$gated_id, $gated_from, $gated_to>),+ }
            )+}
        }

        impl_simulation!(Static, Dynamic => |game| {
            Digest::of([$(game.resource::<Register<$n>>().0),+])
        });

        #[cfg(feature = "peers")]
        fn on_peer<P: Peer>(mode: Mode) -> Box<dyn Simulation> {
            let mut peer = P::new(mode);
            $(peer.insert(Register::<$n>::default());)+
            $(
                $(peer.add_ref_mut(mix::<$id, $from, $to>);)+
                peer.end_pass(Gate::Always);
                $(peer.add_ref_mut(mix::<$gated_id, $gated_from, $gated_to>);)+
                peer.end_pass(Gate::Running);
            )+
            peer.finish(|peer| Digest::of([$(peer.read(|register: &Register<$n>| register.0)),+]))
        }
    };
}

// Each system is its id, the register that it reads and the register that it writes.
contenders! {
    registers { 0 1 2 3 4 5 6 7 }
    always { 1 1 0, 2 2 1, 3 3 2, 4 4 3, 5 5 4, 6 6 5, 7 7 6, 8 0 7, 9 2 0 }
    gated  { 10 3 1, 11 4 2, 12 5 3, 13 6 4, 14 7 5, 15 0 6, 16 1 7, 17 3 0, 18 4 1 }
    always { 19 5 2, 20 6 3, 21 7 4, 22 0 5, 23 1 6, 24 2 7, 25 4 0, 26 5 1 }
    gated  { 27 6 2, 28 7 3, 29 0 4, 30 1 5, 31 2 6, 32 3 7, 33 5 0, 34 6 1 }
    always { 35 7 2, 36 0 3, 37 1 4, 38 2 5, 39 3 6, 40 4 7, 41 6 0, 42 7 1 }
    gated  { 43 0 2, 44 1 3, 45 2 4, 46 3 5, 47 4 6, 48 5 7, 49 7 0, 50 0 1 }
    always { 51 1 2, 52 2 3, 53 3 4, 54 4 5, 55 5 6, 56 6 7, 57 1 0, 58 2 1, 59 3 2 }
    gated  { 60 4 3, 61 5 4, 62 6 5, 63 7 6, 64 0 7, 65 2 0, 66 3 1, 67 4 2, 68 5 3 }
    always { 69 6 4, 70 7 5, 71 0 6, 72 1 7, 73 3 0, 74 4 1, 75 5 2, 76 6 3 }
    gated  { 77 7 4, 78 0 5, 79 1 6, 80 2 7, 81 4 0, 82 5 1, 83 6 2, 84 7 3 }
    always { 85 0 4, 86 1 5, 87 2 6, 88 3 7, 89 5 0, 90 6 1, 91 7 2, 92 0 3 }
    gated  { 93 1 4, 94 2 5, 95 3 6, 96 4 7, 97 6 0, 98 7 1, 99 0 2, 100 1 3 }
}

pub fn build(contender: Contender, mode: Mode) -> Box<dyn Simulation> {
    match contender {
        Contender::HandWritten => Box::new(HandWritten { mode, registers: Default::default() }),
        Contender::Static => Box::new(Static::new(mode)),
        Contender::Dynamic => Box::new(Dynamic::new(mode)),
        #[cfg(feature = "peers")]
        Contender::Bevy => on_peer::<Bevy>(mode),
        #[cfg(feature = "peers")]
        Contender::Shipyard => on_peer::<Shipyard>(mode),
        #[cfg(feature = "peers")]
        Contender::Shred => on_peer::<Shred>(mode),
    }
}
