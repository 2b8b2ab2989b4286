//! 16 writers that are never inlined, each with a command type of its own and 4 commands a frame.

use helios::prelude::*;

use crate::work::{Digest, Execute, Seed, Sink, command_enum, flush};
use crate::{Contender, Simulation, impl_simulation};

const COMMANDS: u32 = 4;
const CAPACITY: usize = 16;

pub struct Order<const N: u32>(u32);

impl<const N: u32> Execute for Order<N> {
    type Target = Digest;

    fn execute(self, digest: &mut Digest) {
        digest.absorb(u64::from(self.0) + u64::from(N));
    }
}

#[inline]
fn emit<const N: u32>(&Seed(seed): &Seed, orders: &mut impl Sink<Order<N>>) {
    for index in 0..COMMANDS {
        orders.put(Order(seed ^ (N * COMMANDS + index)));
    }
}

#[inline(never)]
fn refill<const N: u32>(seed: &Seed, queue: &mut Vec<Command>)
where
    Command: From<Order<N>>,
{
    emit::<N>(seed, queue);
}

#[inline(never)]
fn write<const N: u32>(seed: &Seed, mut orders: CommandWriter<Order<N>>) {
    emit(seed, &mut orders);
}

struct HandWritten {
    seed: Seed,
    digest: Digest,
    queue: Vec<Command>,
}

macro_rules! contenders {
    ($($name:ident $n:tt)+) => {
        $(type $name = Order<$n>;)+

        command_enum!(Command for Digest { $($name),+ });

        const TOTAL: usize = CAPACITY * [$($n),+].len();

        impl HandWritten {
            fn new() -> Self {
                let queue = Vec::with_capacity(TOTAL);
                Self { seed: Seed::default(), digest: Digest::default(), queue }
            }
        }

        impl Simulation for HandWritten {
            fn frame(&mut self, _: Duration) {
                self.seed.advance();
                $(refill::<$n>(&self.seed, &mut self.queue);)+
                flush(&mut self.queue, &mut self.digest);
            }

            fn checksum(&self) -> u64 {
                self.digest.0
            }
        }

        gameloop! {
            #[dynamic(Dynamic)]
            struct Static;

            resources { Seed, Digest }
            commands { $($name[CAPACITY]),+ }

            main { pass { Seed::advance, $(write::<$n>),+ } }
        }

        #[cfg(feature = "peers")]
        mod peers {
            use bevy_ecs::system::Commands;

            use super::{Command, Seed, Simulation, TOTAL, emit, flush, refill};
            use crate::peers::{Bevy, Peer, Read, seeded};

            #[inline(never)]
            fn write<const N: u32>(seed: Read<Seed>, mut commands: Commands) {
                emit::<N>(&seed, &mut commands);
            }

            pub fn bevy() -> Box<dyn Simulation> {
                let mut peer = seeded::<Bevy>();
                $(peer.add(write::<$n>);)+
                peer.finish_with_digest()
            }

            pub fn with_vecs<P: Peer>() -> Box<dyn Simulation> {
                let mut peer = seeded::<P>();
                peer.insert(Vec::<Command>::with_capacity(TOTAL));
                $(peer.add_ref_mut(refill::<$n>);)+
                peer.add_mut_mut(flush::<Command>);
                peer.finish_with_digest()
            }
        }
    };
}

contenders! {
    C0 0 C1 1 C2 2 C3 3 C4 4 C5 5 C6 6 C7 7 C8 8 C9 9 C10 10 C11 11 C12 12 C13 13 C14 14 C15 15
}

impl_simulation!(Static, Dynamic => |game| game.resource::<Digest>().0);

pub fn build(contender: Contender) -> Box<dyn Simulation> {
    contend!(contender, new())
}
