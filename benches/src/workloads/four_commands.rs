//! The contenders of a workload in which one system pushes commands of four types in turn.

/// How many commands of each type a frame has.
pub const ROUNDS: u32 = 250;

/// Defines the contenders and `build`, around the calling module's function `emit`.
macro_rules! contenders {
    ($a:ident, $b:ident, $c:ident, $d:ident) => {
        use helios::prelude::*;

        use crate::work::{command_enum, flush, impl_sinks};
        use crate::{Contender, Simulation, impl_simulation};

        command_enum!(Command for Digest { $a, $b, $c, $d });

        const OF_EACH_TYPE: usize = ROUNDS as usize;
        const TOTAL: usize = 4 * OF_EACH_TYPE;

        fn refill(seed: &Seed, queue: &mut Vec<Command>) {
            emit(seed, queue);
        }

        struct HandWritten {
            seed: Seed,
            digest: Digest,
            queue: Vec<Command>,
        }

        impl HandWritten {
            fn new() -> Self {
                Self { seed: Seed::default(), digest: Digest::default(), queue: Vec::with_capacity(TOTAL) }
            }
        }

        impl Simulation for HandWritten {
            fn frame(&mut self, _: Duration) {
                self.seed.advance();
                refill(&self.seed, &mut self.queue);
                flush(&mut self.queue, &mut self.digest);
            }

            fn checksum(&self) -> u64 {
                self.digest.0
            }
        }

        type Writers<'a> = (
            CommandWriter<'a, $a>,
            CommandWriter<'a, $b>,
            CommandWriter<'a, $c>,
            CommandWriter<'a, $d>,
        );

        impl_sinks!(Writers<'_> { 0: $a, 1: $b, 2: $c, 3: $d });

        fn write(seed: &Seed, mut writers: Writers) {
            emit(seed, &mut writers);
        }

        gameloop! {
            #[dynamic(Dynamic)]
            struct Static;

            resources { Seed, Digest }
            commands { $a[OF_EACH_TYPE], $b[OF_EACH_TYPE], $c[OF_EACH_TYPE], $d[OF_EACH_TYPE] }

            main { pass { Seed::advance, write } }
        }

        impl_simulation!(Static, Dynamic => |game| game.resource::<Digest>().0);

        #[cfg(feature = "peers")]
        mod peers {
            use bevy_ecs::system::Commands;

            use super::{Command, TOTAL, emit, refill};
            use crate::Simulation;
            use crate::peers::{Bevy, Peer, Read, seeded};
            use crate::work::{Seed, flush};

            pub fn bevy() -> Box<dyn Simulation> {
                let mut peer = seeded::<Bevy>();
                peer.add(|seed: Read<Seed>, mut commands: Commands| emit(&seed, &mut commands));
                peer.finish_with_digest()
            }

            pub fn with_vecs<P: Peer>() -> Box<dyn Simulation> {
                let mut peer = seeded::<P>();
                peer.insert(Vec::<Command>::with_capacity(TOTAL));
                peer.add_ref_mut(refill);
                peer.add_mut_mut(flush::<Command>);
                peer.finish_with_digest()
            }
        }

        pub fn build(contender: Contender) -> Box<dyn Simulation> {
            contend!(contender, new())
        }
    };
}
pub(super) use contenders;
