/// The answer of a condition that can ask to be evaluated again. A plain condition returns `bool`.
///
/// ```
/// use helios::prelude::*;
///
/// fn has_jobs(jobs: &u32) -> ShouldRun {
///     if *jobs > 0 { ShouldRun::YesAndCheckAgain } else { ShouldRun::No }
/// }
///
/// gameloop! {
///     resources { u32 = 3 }
///     main { pass if has_jobs { |jobs: &mut u32| *jobs -= 1 } }
/// }
///
/// let mut game = GameLoop::new();
/// game.update(Duration::ZERO);
/// assert_eq!(*game.resource::<u32>(), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShouldRun {
    /// Skip what the condition guards.
    No,
    /// Run what the condition guards.
    Yes,
    /// Skip it, and evaluate the condition again after this round.
    NoAndCheckAgain,
    /// Run it, and evaluate the condition again after this round.
    YesAndCheckAgain,
}

impl From<bool> for ShouldRun {
    #[inline]
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}
