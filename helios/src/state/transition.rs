use core::fmt;

use super::{State, Variant};

/// The change of the state `S` that a hook runs for. Only the hooks of `S` can take it.
///
/// ```
/// use helios::Transition;
/// use helios::prelude::*;
///
/// #[derive(Clone, Copy, PartialEq, State)]
/// enum Mode { Title, Running, Paused }
///
/// fn count_games(change: Transition<Mode>, games: &mut u32) {
///     if change.from() != Some(Mode::Paused) {
///         *games += 1;
///     }
/// }
///
/// gameloop! {
///     resources { u32 }
///     states { Mode = Mode::Title }
///     enter(Mode::Running) { count_games }
///     main {}
/// }
///
/// let mut game = GameLoop::new();
/// for mode in [Mode::Running, Mode::Paused, Mode::Running] {
///     game.set_state(mode);
///     game.update(Duration::ZERO);
/// }
/// assert_eq!(*game.resource::<u32>(), 1);
/// ```
#[derive(Clone, Copy)]
pub struct Transition<S> {
    pub(crate) from: Option<S>,
    pub(crate) to: Option<S>,
}

impl<S: State> Transition<S> {
    #[inline]
    pub(crate) fn new((from, to): (Option<Variant>, Option<Variant>)) -> Self {
        let value = |variant: Variant| *variant.value::<S>();
        Self { from: from.map(value), to: to.map(value) }
    }

    /// The state that is left, or none in start-up and where a sub-state comes. After `reenter` it equals [`to`](Self::to).
    #[inline]
    pub fn from(&self) -> Option<S> {
        self.from
    }

    /// The state that is entered, or none in shutdown and where a sub-state goes.
    #[inline]
    pub fn to(&self) -> Option<S> {
        self.to
    }
}

impl<S: State> fmt::Debug for Transition<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |state: S| S::VARIANT_NAMES[usize::from(state.variant_index())];
        let (from, to) = (self.from.map(name), self.to.map(name));
        f.debug_struct("Transition").field("from", &from).field("to", &to).finish()
    }
}
