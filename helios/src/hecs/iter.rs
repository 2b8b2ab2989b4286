#![allow(unsafe_code)]

use core::fmt;

use ::hecs::{Entity, Query, QueryBorrow, QueryIter};

use super::World;
use super::unborn::Unborn;

/// The iterator of a [`Query`](super::Query). It passes over the entities whose spawns still wait.
pub struct Iter<'q, Q: Query> {
    rows: QueryIter<'q, (Entity, Q)>,
    unborn: &'q Unborn,
    /// How many of the remaining rows are to be passed over. It is nearly always 0.
    hidden: usize,
}

/// The guard that lends the rows to an [`Iter`].
pub(super) struct Rows<'w, Q: Query>(pub(super) QueryBorrow<'w, (Entity, Q)>);

// The compiler would infer these, but rustdoc 1.95 crashes when it does so for a tuple around `Q`.
// SAFETY: It is hecs's own bound for the rows, whose handles are plain data. So are the other fields.
unsafe impl<Q: Query> Send for Iter<'_, Q> where for<'a> Q::Item<'a>: Send {}
// SAFETY: As above.
unsafe impl<Q: Query> Sync for Iter<'_, Q> where for<'a> Q::Item<'a>: Send {}
// SAFETY: As above.
unsafe impl<Q: Query> Send for Rows<'_, Q> where for<'a> Q::Item<'a>: Send {}
// SAFETY: As above.
unsafe impl<Q: Query> Sync for Rows<'_, Q> where for<'a> Q::Item<'a>: Send {}

impl<'q, Q: Query> Iter<'q, Q> {
    #[inline]
    pub(super) fn new(rows: QueryIter<'q, (Entity, Q)>, world: &'q World) -> Self {
        Self { rows, unborn: &world.unborn, hidden: world.unborn.count_matches::<Q>(world) }
    }
}

impl<'q, Q: Query> Iterator for Iter<'q, Q> {
    type Item = Q::Item<'q>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (entity, item) = self.rows.next()?;
            if self.hidden == 0 || !self.unborn.contains(entity) {
                return Some(item);
            }
            self.hidden -= 1;
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.rows.len() - self.hidden;
        (len, Some(len))
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, first: B, mut step: F) -> B {
        let step = move |sum, (_, item)| step(sum, item);
        if self.hidden == 0 {
            self.rows.fold(first, step)
        } else {
            self.rows.filter(|(entity, _)| !self.unborn.contains(*entity)).fold(first, step)
        }
    }
}

impl<Q: Query> ExactSizeIterator for Iter<'_, Q> {}

impl<Q: Query> fmt::Debug for Iter<'_, Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Iter").field("len", &self.len()).finish_non_exhaustive()
    }
}
