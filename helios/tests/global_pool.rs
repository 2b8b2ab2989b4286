//! A parallel pass uses the caller and the user's global pool, and no other thread. It never waits for that pool.
//!
//! A process has one global pool, so this binary has one test.
#![cfg(feature = "parallel")]

use std::collections::BTreeSet;
use std::sync::{Arc, Barrier};
use std::thread;

use helios::prelude::*;

const THREADS: usize = 3;

/// The names of the threads that one system has run on.
#[derive(Default)]
struct Seen<const N: u8>(BTreeSet<String>);

fn note<const N: u8>(seen: &mut Seen<N>) {
    thread::sleep(Duration::from_millis(2));
    seen.0.insert(thread::current().name().unwrap().into());
}

gameloop! {
    struct Game;
    resources { Seen<0>, Seen<1>, Seen<2> }
    main { parallel pass { note::<0>, note::<1>, note::<2> } }
}

fn threads_used(frames: usize) -> BTreeSet<String> {
    let mut game = Game::new();
    (0..frames).for_each(|_| game.update(Duration::ZERO));
    game.run(|a: &Seen<0>, b: &Seen<1>, c: &Seen<2>| &(&a.0 | &b.0) | &c.0)
}

#[test]
fn a_pass_shares_with_the_global_pool_and_takes_back_what_it_has_not_begun() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(THREADS);
    pool.thread_name(|_| "pool".into()).build_global().unwrap();
    let caller = thread::current().name().unwrap().to_owned();
    let both = BTreeSet::from([caller.clone(), "pool".into()]);
    assert_eq!(threads_used(50), both);

    // Each of the pool's threads is held between two meetings, so a frame that waited would never end.
    let meeting = Arc::new(Barrier::new(THREADS + 1));
    let theirs = Arc::clone(&meeting);
    rayon_core::spawn_broadcast(move |_| _ = (theirs.wait(), theirs.wait()));
    meeting.wait();
    assert_eq!(threads_used(3), BTreeSet::from([caller]));
    meeting.wait();
    assert_eq!(threads_used(50), both);
}
