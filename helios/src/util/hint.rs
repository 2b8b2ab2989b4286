/// Tells the optimiser that the branch which calls this is seldom taken.
#[cold]
#[inline]
pub(crate) fn rarely() {}
