//! States: their masks, their current values, and requests to change them.

mod cell;
mod family;
mod mask;
mod request;
mod transition;

pub use cell::{Change, HookTrigger, StateCell};

pub(crate) use cell::Variant;
pub(crate) use family::{children_first, parent_of, parents_first, settle};
pub use mask::StateMask;
pub use request::NextState;
pub(crate) use request::Request;
pub use transition::Transition;

/// A fieldless enum of up to 64 variants that passes can be filtered on.
///
/// Derive it. The derive also adds the constant `Any` and the operators `|` and `!`, which give a
/// [`StateMask`].
///
/// ```
/// use helios::prelude::*;
///
/// #[derive(Clone, Copy, State)]
/// enum Mode { Title, Running, Paused }
///
/// assert!((Mode::Running | Mode::Paused).contains(Mode::Paused));
/// assert_eq!(!Mode::Title, Mode::Running | Mode::Paused);
/// assert!(Mode::Any.contains(Mode::Title));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is used as a state, but is not one",
    label = "not a state",
    note = "put `#[derive(Clone, Copy, State)]` on the enum"
)]
pub trait State: Copy + Send + Sync + 'static {
    #[doc(hidden)]
    const VARIANTS: &'static [Self];
    #[doc(hidden)]
    const VARIANT_NAMES: &'static [&'static str];

    /// The position of `self` in `VARIANTS`.
    #[doc(hidden)]
    fn variant_index(self) -> u8;
}
