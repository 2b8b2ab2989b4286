//! 100 systems of `(&mut A, &B)` with one multiply-add each, in 10 passes.
//!
//! It is meant for a debug build, where it shows what fetching a system's parameters costs.

use helios::prelude::*;

use crate::work::Digest;
use crate::{Contender, Simulation, impl_simulation};

pub struct Value<const N: usize>(u64);

impl<const N: usize> Default for Value<N> {
    fn default() -> Self {
        Self(N as u64 + 1)
    }
}

fn step<const PASS: u64, const TO: usize, const FROM: usize>(
    to: &mut Value<TO>,
    from: &Value<FROM>,
) {
    to.0 = to.0.wrapping_mul(const { 2 * PASS + 3 }).wrapping_add(from.0);
}

/// `$systems` is repeated in each pass. It pairs the value that a system changes with the one that it reads.
macro_rules! contenders {
    (passes [$($pass:tt)+] of $systems:tt) => { contenders!($systems $($pass $systems)+); };
    ([$($value:tt $_:tt)+] $($pass:tt [$($to:tt $from:tt)+])+) => {
        #[derive(Default)]
        struct HandWritten($(Value<$value>),+);

        impl HandWritten {
            fn new() -> Self {
                Self::default()
            }
        }

        impl Simulation for HandWritten {
            fn frame(&mut self, _: Duration) {
                $($(step::<$pass, $to, $from>(&mut self.$to, &self.$from);)+)+
            }

            fn checksum(&self) -> u64 {
                Digest::of([$(self.$value.0),+])
            }
        }

        gameloop! {
            #[dynamic(Dynamic)]
            struct Static;
            resources { $(Value<$value>),+ }
            main { $(pass { $(step::<$pass, $to, $from>),+ })+ }
        }

        impl_simulation!(Static, Dynamic => |game| Digest::of([$(game.resource::<Value<$value>>().0),+]));

        #[cfg(feature = "peers")]
        mod peers {
            use super::{Digest, Simulation, Value, step};
            use crate::Mode;
            use crate::peers::{Bevy, Gate, Peer};

            pub fn bevy() -> Box<dyn Simulation> {
                with_vecs::<Bevy>()
            }

            pub fn with_vecs<P: Peer>() -> Box<dyn Simulation> {
                let mut peer = P::new(Mode::Running);
                $(peer.insert(Value::<$value>::default());)+
                $(
                    $(peer.add_ref_mut(|from, to| step::<$pass, $to, $from>(to, from));)+
                    peer.end_pass(Gate::Always);
                )+
                peer.finish(|peer| Digest::of([$(peer.read(|value: &Value<$value>| value.0)),+]))
            }
        }
    };
}

contenders!(passes [0 1 2 3 4 5 6 7 8 9] of [0 1  1 2  2 3  3 4  4 5  5 6  6 7  7 8  8 9  9 0]);

pub fn build(contender: Contender) -> Box<dyn Simulation> {
    contend!(contender, new())
}
