//! A `join` for a thread outside rayon's pool, in which that thread does half of the work.
//!
//! There, rayon's own `join` hands both halves to the pool and sleeps, and its `spawn` allocates.
//! So one thread for the whole process stands by to take the other half.
#![allow(unsafe_code)]

use core::hint::spin_loop;
use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicPtr, Ordering};
use core::time::Duration;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, OnceLock};
use std::thread::{self, Thread};
use std::time::Instant;

/// How long a thread looks for news before it sleeps: about what it costs to wake it.
const PATIENCE: Duration = Duration::from_micros(50);

/// The relay's thread, if one could be started. Whoever holds the lock may make an offer.
static RELAY: OnceLock<Option<Mutex<Thread>>> = OnceLock::new();
/// An [`Offer`] that nobody has taken yet, or null.
static OFFERED: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());

struct Offer<'a> {
    /// It does not unwind.
    work: &'a mut (dyn FnMut() + Send),
    caller: Thread,
}

/// Whether the relay has finished with the offer that it took last.
static IS_DONE: AtomicBool = AtomicBool::new(false);

/// Runs both, perhaps at once. A panic in either goes on once both have ended.
pub(super) fn join<R: Send>(
    one: impl FnOnce() -> R + Send,
    other: impl FnOnce() -> R + Send,
) -> (R, R) {
    let is_wanted =
        rayon_core::current_thread_index().is_none() && rayon_core::current_num_threads() > 1;
    let relay = is_wanted.then(|| RELAY.get_or_init(start).as_ref()?.try_lock().ok());
    let Some(Some(relay)) = relay else { return rayon_core::join(one, other) };

    let (mut other, mut second) = (Some(other), None);
    let mut work = || second = other.take().map(|other| catch_unwind(AssertUnwindSafe(other)));
    let mut offer = Offer { work: &mut work, caller: thread::current() };
    IS_DONE.store(false, Ordering::Relaxed);
    OFFERED.store((&raw mut offer).cast(), Ordering::Release);
    relay.unpark();
    // Nothing may unwind from here until the offer is back.
    let first = catch_unwind(AssertUnwindSafe(one));
    if OFFERED.swap(ptr::null_mut(), Ordering::Relaxed).is_null() {
        wait_until(|| IS_DONE.load(Ordering::Acquire));
    } else {
        (offer.work)();
    }
    drop(relay);
    match (first, second.expect("one of the two threads has run it")) {
        (Ok(first), Ok(second)) => (first, second),
        (Err(panic), _) | (_, Err(panic)) => resume_unwind(panic),
    }
}

fn start() -> Option<Mutex<Thread>> {
    let thread = thread::Builder::new().name("helios".into()).spawn(serve).ok()?;
    Some(Mutex::new(thread.thread().clone()))
}

fn serve() {
    loop {
        wait_until(|| !OFFERED.load(Ordering::Relaxed).is_null());
        let offer = OFFERED.swap(ptr::null_mut(), Ordering::Acquire).cast::<Offer<'_>>();
        // SAFETY: The caller has not taken the offer back, so it leaves it alone until `IS_DONE`.
        if let Some(Offer { work, caller }) = unsafe { offer.as_mut() } {
            let caller = caller.clone();
            work();
            IS_DONE.store(true, Ordering::Release);
            caller.unpark();
        }
    }
}

/// Whoever makes the condition true must then unpark this thread.
fn wait_until(condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        if began.elapsed() < PATIENCE { spin_loop() } else { thread::park() }
    }
}
