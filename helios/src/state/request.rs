use core::fmt;
use core::marker::PhantomData;

use super::State;

/// A system's handle for requesting a change of the state `S`.
///
/// The state changes only where states are applied: at the start of a frame, at the end of a fixed
/// step, and at `commit(ApplyStates)`. The last request before that point wins.
///
/// ```
/// use helios::prelude::*;
///
/// #[derive(Clone, Copy, Debug, PartialEq, State)]
/// enum Mode { Loading, Running }
///
/// gameloop! {
///     states { Mode = Mode::Loading }
///     main {
///         pass(Mode::Loading) { |mut mode: NextState<Mode>| mode.set(Mode::Running) }
///         commit(ApplyStates)
///     }
/// }
///
/// let mut game = GameLoop::new();
/// game.update(Duration::ZERO);
/// assert_eq!(game.state::<Mode>(), Mode::Running);
/// ```
pub struct NextState<'a, S> {
    request: &'a mut Request,
    state: PhantomData<fn() -> S>,
}

impl<'a, S: State> NextState<'a, S> {
    #[inline]
    pub(crate) fn new(request: &'a mut Request) -> Self {
        Self { request, state: PhantomData }
    }

    /// Requests `state`. If that is the current state when it is applied, no hook runs.
    #[inline]
    pub fn set(&mut self, state: S) {
        *self.request = Request::Set(state.variant_index());
    }

    /// Requests that the current state be left and entered again, which runs every `exit` and
    /// `enter` hook whose mask has it.
    #[inline]
    pub fn reenter(&mut self) {
        *self.request = Request::Reenter;
    }

    /// The state last [`set`](Self::set), if that request is still the one waiting.
    #[inline]
    pub fn pending(&self) -> Option<S> {
        self.request.target()
    }
}

impl<S> fmt::Debug for NextState<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NextState").finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Request {
    #[default]
    None,
    Set(u8),
    Reenter,
}

impl Request {
    pub(crate) fn target<S: State>(self) -> Option<S> {
        match self {
            Self::Set(variant) => Some(S::VARIANTS[usize::from(variant)]),
            Self::None | Self::Reenter => None,
        }
    }
}
