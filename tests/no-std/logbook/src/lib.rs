//! A plugin in a crate of its own, without `std` and without an allocator.

#![no_std]
#![forbid(unsafe_code)]

use helios::Local;
use helios::prelude::*;

helios::plugin! {
    /// Numbers the events `E`, and keeps the last `N`.
    #[derive(Clone)]
    pub plugin Logbook<E: Clone, const N: usize>;
    needs { event E }
    resources { Latest<E, N> = Latest([const { None }; N]) }
    events { pass Numbered<E>[N] }
    stage record {
        pass { number::<E> }
        commit
        pass { keep::<E, N> }
    }
}

/// The last events with their numbers, newest first.
#[derive(Clone)]
pub struct Latest<E, const N: usize>(pub [Option<(u8, E)>; N]);

#[derive(Clone)]
pub struct Numbered<E>(u8, E);

fn number<E: Clone>(
    events: EventReader<E>,
    mut count: Local<u8>,
    mut out: EventWriter<Numbered<E>>,
) {
    for event in events {
        *count += 1;
        out.push(Numbered(*count, event.clone()));
    }
}

fn keep<E: Clone, const N: usize>(events: EventReader<Numbered<E>>, latest: &mut Latest<E, N>) {
    for Numbered(number, event) in events {
        latest.0.rotate_right(1);
        latest.0[0] = Some((*number, event.clone()));
    }
}
