//! A value that counts its instances, and that can be made to panic.

use std::cell::Cell;

use crate::busy::Payload;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Use,
    Clone,
    Drop,
}

thread_local! {
    static LIVE: Cell<isize> = const { Cell::new(0) };
    static FUSE: Cell<Option<(Moment, usize)>> = const { Cell::new(None) };
}

/// How many exist on this thread. A leak leaves it too high, and a double drop too low.
pub fn live() -> isize {
    LIVE.get()
}

/// Lets `moment` pass `count` times, and panics the next time.
pub fn panic_after(count: usize, moment: Moment) {
    FUSE.set(Some((moment, count)));
}

pub fn defuse() {
    FUSE.set(None);
}

fn reach(now: Moment) {
    if let Some((moment, count)) = FUSE.get().filter(|&(moment, _)| moment == now) {
        FUSE.set(count.checked_sub(1).map(|count| (moment, count)));
        assert!(count > 0, "the fuse has burnt down");
    }
}

/// It owns memory, so that a sanitizer sees any use after its drop.
pub struct Tracked(Box<u32>);

const INTACT: u32 = 0x600D_F00D;

impl Payload for Tracked {
    fn new() -> Self {
        LIVE.set(LIVE.get() + 1);
        Self(Box::new(INTACT))
    }

    fn check(&self) {
        assert_eq!(*self.0, INTACT);
        reach(Moment::Use);
    }
}

impl Clone for Tracked {
    fn clone(&self) -> Self {
        reach(Moment::Clone);
        Self::new()
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        LIVE.set(LIVE.get() - 1);
        reach(Moment::Drop);
    }
}
