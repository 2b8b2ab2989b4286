//! What systems and `update` may return.

use super::ShouldRun;

/// What `update` returns.
#[diagnostic::on_unimplemented(
    message = "`update` cannot return `{Self}`",
    label = "a frame has no value to return",
    note = "declare `fn update(..);` or `fn update(..) -> Result<(), E>;`, and leave anything else in a resource or a state"
)]
pub trait Outcome {
    /// The result of a frame in which no system fails.
    const OK: Self;
    /// Whether the type has any other value.
    const CAN_FAIL: bool;

    /// Whether a system has failed.
    fn is_error(&self) -> bool {
        false
    }
}

#[diagnostic::do_not_recommend]
impl Outcome for () {
    const OK: Self = ();
    const CAN_FAIL: bool = false;
}

#[diagnostic::do_not_recommend]
impl<E> Outcome for Result<(), E> {
    const OK: Self = Ok(());
    const CAN_FAIL: bool = true;

    fn is_error(&self) -> bool {
        self.is_err()
    }
}

/// What a system may return in a loop whose `update` returns `O`.
#[diagnostic::on_unimplemented(
    message = "this system returns `{Self}`, but the loop's `update` returns `{O}`",
    label = "`update` cannot pass this result on",
    note = "a system returns nothing, and is not `async`; with `fn update(..) -> Result<(), E>;` in the loop, it may return `Result<(), impl Into<E>>`",
    note = "an error of another type needs a conversion: implement `From`, or call `map_err` in the system",
    note = "to use a function that returns `bool` as a condition, write `system if condition`"
)]
pub trait Returns<O>: Sized {
    /// Whether a system that returns this type can fail.
    const CAN_FAIL: bool = false;

    /// Whether this value is an error.
    #[inline(always)]
    fn failed(&self) -> bool {
        false
    }

    /// Keeps the error, unless there is an earlier one.
    #[inline(always)]
    fn record(self, _outcome: &mut O) {}
}

#[diagnostic::do_not_recommend]
impl<O> Returns<O> for () {}

// For a closure that always panics.
#[diagnostic::do_not_recommend]
impl<O> Returns<O> for <fn() -> ! as Returning>::Output {}

#[diagnostic::do_not_recommend]
impl<E, Error: Into<E>> Returns<Result<(), E>> for Result<(), Error> {
    const CAN_FAIL: bool = true;

    #[inline]
    fn failed(&self) -> bool {
        self.is_err()
    }

    #[inline]
    fn record(self, outcome: &mut Result<(), E>) {
        if outcome.is_ok() {
            *outcome = self.map_err(Into::into);
        }
    }
}

/// Names the type `!`, which stable Rust allows only as a function's result.
pub trait Returning {
    type Output;
}

impl<R> Returning for fn() -> R {
    type Output = R;
}

/// What a condition returns.
#[diagnostic::on_unimplemented(
    message = "a condition must return `bool` or `ShouldRun`, not `{Self}`",
    label = "used as a condition",
    note = "return whether the guarded systems should run"
)]
pub trait Answer: Into<ShouldRun> {
    const IS_BOOL: bool = false;
}

#[diagnostic::do_not_recommend]
impl Answer for bool {
    const IS_BOOL: bool = true;
}

#[diagnostic::do_not_recommend]
impl Answer for ShouldRun {}

#[diagnostic::on_unimplemented(
    message = "a condition under `&&` or `||`, or on a stage, must return `bool`, not `{Self}`",
    label = "used as such a condition",
    note = "only a lone condition can ask to be checked again: guard the pass with this one, and its systems with the other"
)]
pub trait IsBool: Answer {}

#[diagnostic::do_not_recommend]
impl IsBool for bool {}
