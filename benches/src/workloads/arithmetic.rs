//! 1,000 commands a frame, of 4 interleaved types, each of which is one multiply-add on the same resource.
//!
//! The commands do so little that the time is in pushing them and in finding each one's handler.

use super::four_commands::{ROUNDS, contenders};
use crate::work::{Digest, Execute, Seed, Sink};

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

contenders!(A, B, C, D);
