//! Catches the panics of a game that is being played, and keeps them from being printed.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use core::cell::{Cell, RefCell};
use core::panic::AssertUnwindSafe;
use std::panic;
use std::sync::Once;

pub(crate) struct Caught {
    pub(crate) message: String,
    pub(crate) location: Option<String>,
}

std::thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// A process has one panic hook, and other tests run beside this one. So the hook is set once and for good,
/// and passes on to the one before it every panic of a thread that is not in this function.
pub(crate) fn catch<T>(run: impl FnOnce() -> T) -> Result<T, Caught> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // A panic that cannot be caught must still be seen.
            if IS_CATCHING.get() && cfg!(panic = "unwind") {
                LOCATION.set(info.location().map(ToString::to_string));
            } else {
                earlier(info);
            }
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(run));
    IS_CATCHING.set(was_catching);
    result.map_err(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(|text| &**text)
            .or_else(|| payload.downcast_ref().copied());
        Caught {
            message: text.unwrap_or("a panic without a message").into(),
            location: LOCATION.take(),
        }
    })
}
