//! Offers work to rayon's global pool, from a thread outside it that goes on working itself.
//!
//! rayon's `join` and `scope` would make that thread wait until the pool has got round to the work. Here
//! it waits only for helpers that have begun, and takes back what none has.
#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::hint::spin_loop;
use core::ptr;
use core::sync::atomic::{AtomicUsize, Ordering};
use core::time::Duration;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// How long a thread looks for news before it sleeps or leaves: about what it costs to wake one.
const PATIENCE: Duration = Duration::from_micros(50);
/// How long a helper goes on taking offers. Its thread may have left other work of the pool's waiting.
const STAY: Duration = Duration::from_millis(1);

pub(super) trait Work: Sync {
    /// Does what can be done now, beside any other thread that is in this function. It does not unwind.
    fn work(&self);
}

struct Offer {
    /// It is not really static. [`Open`] keeps it alive for as long as it is on the board.
    work: &'static dyn Work,
    /// The calls of `work` that have been asked for, and have not begun.
    wanted: usize,
    /// The pool's threads that are in `work`.
    helpers: usize,
}

struct Board {
    offers: Vec<Offer>,
    /// The helpers that will look at the offers before they leave. Some may still be in the pool's queue.
    idle: usize,
    /// The callers that wait on [`WAKE`].
    sleepers: usize,
}

static BOARD: Mutex<Board> = Mutex::new(Board { offers: Vec::new(), idle: 0, sleepers: 0 });
static WAKE: Condvar = Condvar::new();
/// Counts the changes of the board, so that a thread can spin without its lock.
static NEWS: AtomicUsize = AtomicUsize::new(0);

type Locked = MutexGuard<'static, Board>;

fn lock() -> Locked {
    BOARD.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Board {
    fn position(&self, work: &dyn Work) -> usize {
        let position = self.offers.iter().position(|offer| ptr::addr_eq(offer.work, work));
        position.expect("work is on the board while anyone does it")
    }

    fn offer(&mut self, work: &dyn Work) -> &mut Offer {
        let position = self.position(work);
        &mut self.offers[position]
    }

    fn announce(&self) {
        NEWS.fetch_add(1, Ordering::Relaxed);
        if self.sleepers > 0 {
            WAKE.notify_all();
        }
    }
}

/// Lets go of the board until there is news, or until the patience that began at `began` is used up.
fn spin(board: Locked, began: Instant) -> Locked {
    let seen = NEWS.load(Ordering::Relaxed);
    drop(board);
    while NEWS.load(Ordering::Relaxed) == seen && began.elapsed() < PATIENCE {
        spin_loop();
    }
    lock()
}

/// Work that is on the board.
struct Open<'a>(&'a dyn Work);

impl Open<'_> {
    fn wait_until(&self, is_over: impl Fn(&Offer) -> bool) -> Locked {
        let (mut board, began) = (lock(), Instant::now());
        while !is_over(board.offer(self.0)) {
            if began.elapsed() < PATIENCE {
                board = spin(board, began);
            } else {
                board.sleepers += 1;
                board = WAKE.wait(board).unwrap_or_else(PoisonError::into_inner);
                board.sleepers -= 1;
            }
        }
        board
    }
}

impl Drop for Open<'_> {
    fn drop(&mut self) {
        let mut board = self.wait_until(|offer| offer.helpers == 0);
        let position = board.position(self.0);
        board.offers.swap_remove(position);
    }
}

/// Calls `work` here, and once more for each [`ask_for_help`], here or on the pool. It returns after them all.
pub(super) fn share(work: &dyn Work) {
    // SAFETY: Helpers find the work only on the board, and count themselves under its lock while they use it.
    // `Open` takes it off before this function returns or unwinds, once that count is 0.
    let lasting = unsafe { core::mem::transmute::<&dyn Work, &'static dyn Work>(work) };
    lock().offers.push(Offer { work: lasting, wanted: 0, helpers: 0 });
    let open = Open(work);
    loop {
        work.work();
        let mut board = open.wait_until(|offer| offer.wanted > 0 || offer.helpers == 0);
        let wanted = &mut board.offer(work).wanted;
        let Some(others) = wanted.checked_sub(1) else { return };
        *wanted = others;
    }
}

/// Is called from within work that is being shared.
pub(super) fn ask_for_help(work: &dyn Work) {
    let mut board = lock();
    board.offer(work).wanted += 1;
    // A helper that is still queued serves any later offer, so a busy pool's queue does not grow.
    let lacks_helper = board.idle < board.offers.iter().map(|offer| offer.wanted).sum();
    board.idle += usize::from(lacks_helper);
    board.announce();
    drop(board);
    if lacks_helper {
        rayon_core::spawn(help);
    }
}

/// It stays for a moment after its work, since the next pass often follows at once.
fn help() {
    let (mut board, mut began) = (lock(), Instant::now());
    let end_of_stay = began + STAY;
    loop {
        if let Some(offer) = board.offers.iter_mut().find(|offer| offer.wanted > 0) {
            (offer.wanted, offer.helpers) = (offer.wanted - 1, offer.helpers + 1);
            let work = offer.work;
            board.idle -= 1;
            drop(board);
            work.work();
            (board, began) = (lock(), Instant::now());
            board.offer(work).helpers -= 1;
            board.announce();
            if began >= end_of_stay {
                return;
            }
            board.idle += 1;
        } else if began.elapsed() < PATIENCE {
            board = spin(board, began);
        } else {
            board.idle -= 1;
            return;
        }
    }
}
