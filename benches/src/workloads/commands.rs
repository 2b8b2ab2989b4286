//! 1,000 commands a frame, of 4 interleaved types, run in order.

use helios::prelude::*;

use crate::work::{Digest, Execute, Seed, Sink, command_enum, flush, impl_sinks};
use crate::{Contender, Simulation, impl_simulation};

const ROUNDS: u32 = 250;
const OF_EACH_TYPE: usize = ROUNDS as usize;
const TOTAL: usize = 4 * OF_EACH_TYPE;

pub struct Add(u32);
pub struct Flip(u64);
pub struct Turn(u32);
pub struct Blend(u32, u32);

macro_rules! impl_execute {
    ($(|$command:ident: $type:ty, $digest:ident| $effect:expr;)+) => {$(
        impl Execute for $type {
            type Target = Digest;

            fn execute(self, $digest: &mut Digest) {
                let $command = self;
                $effect;
            }
        }
    )+};
}

impl_execute! {
    |add: Add, digest| digest.absorb(add.0.into());
    |flip: Flip, digest| digest.0 ^= flip.0;
    |turn: Turn, digest| digest.0 = digest.0.rotate_left(turn.0);
    |blend: Blend, digest| digest.absorb(u64::from(blend.0) * u64::from(blend.1));
}

#[inline]
fn emit<Q: Sink<Add> + Sink<Flip> + Sink<Turn> + Sink<Blend>>(&Seed(seed): &Seed, queue: &mut Q) {
    for round in 0..ROUNDS {
        let value = seed ^ round;
        queue.put(Add(value));
        queue.put(Flip(value.into()));
        queue.put(Turn(round));
        queue.put(Blend(value, round));
    }
}

command_enum!(Command for Digest { Add, Flip, Turn, Blend });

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
    CommandWriter<'a, Add>,
    CommandWriter<'a, Flip>,
    CommandWriter<'a, Turn>,
    CommandWriter<'a, Blend>,
);

impl_sinks!(Writers<'_> { 0: Add, 1: Flip, 2: Turn, 3: Blend });

fn write(seed: &Seed, mut writers: Writers) {
    emit(seed, &mut writers);
}

gameloop! {
    #[dynamic(Dynamic)]
    struct Static;

    resources { Seed, Digest }
    commands { Add[OF_EACH_TYPE], Flip[OF_EACH_TYPE], Turn[OF_EACH_TYPE], Blend[OF_EACH_TYPE] }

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
