//! 1,000 commands a frame, of 4 interleaved types, run in order.

use super::four_commands::{ROUNDS, contenders};
use crate::work::{Digest, Execute, Seed, Sink};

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

contenders!(Add, Flip, Turn, Blend);
