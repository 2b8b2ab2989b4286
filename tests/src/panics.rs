//! Catches a panic, with its message and the place that it blames.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static LAST_PLACE: Cell<Option<(String, u32)>> = const { Cell::new(None) };
}

/// A caught panic.
#[derive(Debug, PartialEq)]
pub struct Panic {
    /// What it said.
    pub message: String,
    /// The file and line that it blames, if it began on the thread that caught it.
    pub place: Option<(String, u32)>,
}

impl Panic {
    /// Checks the message.
    ///
    /// # Panics
    ///
    /// If one of `words` is not in it.
    #[track_caller]
    pub fn assert_mentions(&self, words: &[&str]) {
        for word in words {
            assert!(self.message.contains(word), "{:?} does not mention {word:?}", self.message);
        }
    }
}

/// Runs `work`, and returns its panic if it has one.
pub fn catch(work: impl FnOnce()) -> Option<Panic> {
    record_places();
    LAST_PLACE.take();
    let payload = panic::catch_unwind(AssertUnwindSafe(work)).err()?;
    let message = match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(other) => other.downcast_ref::<&str>().copied().unwrap_or_default().to_owned(),
    };
    Some(Panic { message, place: LAST_PLACE.take() })
}

/// Runs `work`, and returns its panic.
///
/// # Panics
///
/// If `work` does not.
#[track_caller]
pub fn panic_of(work: impl FnOnce()) -> Panic {
    catch(work).expect("there should have been a panic")
}

/// Only a hook is told where a panic began.
fn record_places() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            LAST_PLACE.set(info.location().map(|place| (place.file().to_owned(), place.line())));
            report(info);
        }));
    });
}
