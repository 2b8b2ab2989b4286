use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Two worlds with the same stamp have the same shape, so a copy need not compare their handles.
///
/// A stamp is drawn when a world is first copied, and erased by whatever could change its shape.
#[derive(Default)]
pub(super) struct Stamp(AtomicUsize);

const BLANK: usize = 0;

impl Stamp {
    #[inline]
    pub(super) fn erase(&mut self) {
        *self.0.get_mut() = BLANK;
    }

    pub(super) fn matches(&self, other: &Self) -> bool {
        let ours = self.0.load(Relaxed);
        ours != BLANK && ours == other.0.load(Relaxed)
    }

    /// The stamp for an exact copy of this one's world.
    pub(super) fn share(&self) -> Self {
        static LAST: AtomicUsize = AtomicUsize::new(BLANK);
        // Once the numbers have run out, stamps stay blank.
        let draw =
            || Some(LAST.fetch_update(Relaxed, Relaxed, |last| last.checked_add(1)).ok()? + 1);
        self.0
            .fetch_update(Relaxed, Relaxed, |stamp| if stamp == BLANK { draw() } else { None })
            .ok();
        Self(self.0.load(Relaxed).into())
    }
}
