//! 1,000 commands a frame, of 4 interleaved types, each of which is one multiply-add on the same resource.
//!
//! The commands do so little that the time is in pushing them and in finding each one's handler.

use helios::prelude::*;

use crate::work::{Digest, Execute, Seed, Sink, command_enum, flush, impl_sinks};
use crate::{Contender, Simulation, impl_simulation};

const ROUNDS: u32 = 250;
const OF_EACH_TYPE: usize = ROUNDS as usize;
const TOTAL: usize = 4 * OF_EACH_TYPE;

pub struct MultiplyAdd<const FACTOR: u64>(u64);

impl<const FACTOR: u64> Execute for MultiplyAdd<FACTOR> {
    type Target = Digest;

    fn execute(self, digest: &mut Digest) {
        digest.0 = digest.0.wrapping_mul(FACTOR).wrapping_add(self.0);
    }
}

type A = MultiplyAdd<31>;
type B = MultiplyAdd<37>;
type C = MultiplyAdd<41>;
type D = MultiplyAdd<43>;

#[inline]
fn emit<Q: Sink<A> + Sink<B> + Sink<C> + Sink<D>>(&Seed(seed): &Seed, queue: &mut Q) {
    for round in 0..ROUNDS {
        let value = u64::from(seed ^ round);
        queue.put(MultiplyAdd::<31>(value));
        queue.put(MultiplyAdd::<37>(value));
        queue.put(MultiplyAdd::<41>(value));
        queue.put(MultiplyAdd::<43>(value));
    }
}

command_enum!(Command for Digest { A, B, C, D });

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

type Writers<'a> =
    (CommandWriter<'a, A>, CommandWriter<'a, B>, CommandWriter<'a, C>, CommandWriter<'a, D>);

impl_sinks!(Writers<'_> { 0: A, 1: B, 2: C, 3: D });

fn write(seed: &Seed, mut writers: Writers) {
    emit(seed, &mut writers);
}

gameloop! {
    #[dynamic(Dynamic)]
    struct Static;

    resources { Seed, Digest }
    commands { A[OF_EACH_TYPE], B[OF_EACH_TYPE], C[OF_EACH_TYPE], D[OF_EACH_TYPE] }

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
