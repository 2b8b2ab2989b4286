//! Zero-sized and over-aligned types, on the heap and inline.

use std::cell::Cell;

use crate::busy::{Busy, DELIVERED, Payload, busy};

thread_local!(static LIVE: Cell<isize> = const { Cell::new(0) });

/// How many `Shaped` values exist on this thread.
pub fn live() -> isize {
    LIVE.get()
}

/// Any bytes, aligned as `Align` is. It counts its instances even if it has no size.
pub struct Shaped<Align, const BYTES: usize>([Align; 0], [u8; BYTES]);

#[repr(align(256))]
pub struct Wide;

impl<Align: 'static, const BYTES: usize> Payload for Shaped<Align, BYTES> {
    fn new() -> Self {
        LIVE.set(LIVE.get() + 1);
        Self([], [7; BYTES])
    }

    fn check(&self) {
        let address = std::hint::black_box(std::ptr::from_ref(self).addr());
        assert_eq!(address % align_of::<Align>(), 0);
        assert_eq!(self.1, [7; BYTES]);
    }
}

impl<Align: 'static, const BYTES: usize> Clone for Shaped<Align, BYTES> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<Align, const BYTES: usize> Drop for Shaped<Align, BYTES> {
    fn drop(&mut self) {
        LIVE.set(LIVE.get() - 1);
    }
}

busy!(empty: super::Shaped<u8, 0>);
busy!(aligned: super::Shaped<super::Wide, 3>);
busy!(empty_and_aligned: super::Shaped<super::Wide, 0>);

fn delivers<Game: Busy>() {
    let mut game = Game::build();
    game.play();
    assert_eq!(game.seen(), DELIVERED);
    game.poke();
    drop(game);
    assert_eq!(LIVE.get(), 0);
}

/// An inline buffer's address changes with the loop's, so nothing may remember it.
fn survives_moves_and_snapshots<Game: Busy + Clone>() {
    let mut game = Box::new(Game::build());
    game.play();
    game.poke();
    let (mut snapshot, mut restored) = (game.clone(), Game::build());
    restored.clone_from(&game);
    let mut moved = *game;
    for game in [&mut moved, &mut snapshot, &mut restored] {
        game.play();
    }
    assert_eq!([snapshot.seen(), restored.seen()], [moved.seen(); 2]);
    drop((moved, snapshot, restored));
    assert_eq!(LIVE.get(), 0);
}

macro_rules! tests {
    ($($test:ident: $module:ident,)*) => {$(
        #[test]
        fn $test() {
            delivers::<$module::Heap>();
            delivers::<$module::Inline>();
            delivers::<$module::Twin>();
            survives_moves_and_snapshots::<$module::Heap>();
            survives_moves_and_snapshots::<$module::Inline>();
        }
    )*};
}

tests! {
    zero_sized_values_are_delivered_and_dropped_once: empty,
    over_aligned_values_stay_aligned: aligned,
    zero_sized_values_can_be_over_aligned: empty_and_aligned,
}
