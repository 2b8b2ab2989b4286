//! Parallel passes.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use crate::support::*;

/// One system's own counter, so that it conflicts with others only through its channels.
#[derive(Default)]
struct Worker<const ID: u32>(u32);

impl<const ID: u32> Worker<ID> {
    /// Takes a varying time, so that the systems finish in every order.
    fn work<T: Numbered>(&mut self) -> T {
        self.0 += 1;
        let hash = (self.0 * 8 + ID).wrapping_mul(0x9E37_79B9);
        if hash >> 30 == 0 {
            thread::sleep(Duration::from_micros(u64::from(hash % 40)));
        }
        T::new(ID * 10_000 + self.0)
    }

    fn write<E: Numbered>(&mut self, mut events: EventWriter<E>) {
        events.push(self.work());
    }

    fn order<C: Numbered>(&mut self, mut commands: CommandWriter<C>) {
        commands.extend([self.work(), self.work()]);
    }

    fn mix(&mut self, mut spawns: CommandWriter<Spawn>, mut keys: CommandWriter<Key>) {
        keys.push(self.work());
        spawns.push(self.work());
        keys.push(self.work());
    }
}

fn spawn<C: Numbered>(command: C, world: &mut hecs::World, log: &mut Log) {
    log.note(format_args!("{command:?}={:?}", world.spawn(())));
}

macro_rules! busy_loop {
    ($(#[$attribute:meta])? $name:ident $($parallel:ident)?) => {
        gameloop! {
            $(#[$attribute])?
            struct $name;
            resources { Log, hecs::World, Worker<1>, Worker<2>, Worker<3>, Worker<4>, Worker<5> }
            events { pass Hit[4] }
            commands {
                Spawn[8] => spawn::<Spawn>,
                Damage[8] => spawn::<Damage>,
                Key[8] => spawn::<Key>,
            }
            main {
                pass { order::<Damage> }
                $($parallel)? pass {
                    Worker::<1>::write::<Hit>,
                    Worker::<1>::order::<Spawn>,
                    Worker::<2>::order::<Damage>,
                    Worker::<3>::mix after last,
                    Worker::<4>::write::<Hit> if is_even_frame,
                    last: Worker::<5>::order::<Key>,
                    Worker::<4>::order::<Damage>,
                }
                commit
                pass { read::<Hit>, order::<Key> }
            }
        }
    };
}

#[test]
fn events_command_order_and_handles_equal_the_serial_runs() {
    busy_loop!(Serial);
    busy_loop!(#[cfg_attr(feature = "dynamic", dynamic(Twin))] Game parallel);
    let mut serial = Serial::new();
    let expected: Vec<_> = (0..1_000).map(|_| frame!(serial)).collect();
    on_both!(|game| {
        for expected in &expected {
            assert_eq!(&frame!(game), expected);
        }
    });
}

#[test]
fn a_reader_of_a_resource_stays_between_its_writers() {
    fn double(score: &mut Score) {
        score.0 *= 2;
    }
    fn copy<const ID: u32>(score: &Score, worker: &mut Worker<ID>) {
        thread::yield_now();
        worker.0 = score.0;
    }
    twins! {
        resources { Score, Worker<1>, Worker<2> }
        main { parallel pass { copy::<1>, double, copy::<2>, double } }
    }
    on_both!(|game| {
        for start in 1..100 {
            game.resource_mut::<Score>().0 = start;
            game.update(TICK);
            assert_eq!(game.resource::<Worker<1>>().0, start);
            assert_eq!(game.resource::<Worker<2>>().0, start * 2);
        }
    });
}

#[test]
fn a_constraint_orders_systems_that_share_only_interior_mutability() {
    fn append<const DIGIT: u32>(number: &AtomicU32) {
        thread::yield_now();
        number.store(number.load(Ordering::Relaxed) * 10 + DIGIT, Ordering::Relaxed);
    }
    twins! {
        resources { AtomicU32 }
        main {
            parallel pass { append::<3> after two, two: append::<2>, append::<1> before two }
        }
    }
    on_both!(|game| {
        for _ in 0..100 {
            game.update(TICK);
            assert_eq!(game.resource::<AtomicU32>().swap(0, Ordering::Relaxed), 123);
        }
    });
}

#[test]
fn the_last_request_in_serial_order_wins() {
    twins! {
        states { Mode }
        main { parallel pass { a, |_: &mut Log, next: NextState<Mode>| pause(next), play } }
        post { commit(ApplyStates) pass { show_mode } }
    }
    on_both!(|game| assert_frames!(game, ["a Running", "a Running"]));
}

#[test]
#[cfg(feature = "parallel")]
fn systems_that_push_different_commands_run_at_once() {
    /// Waits for the other system, which a serial run would never start.
    fn meet<C>(arrived: &AtomicU32, _: CommandWriter<C>) {
        arrived.fetch_add(1, Ordering::SeqCst);
        let began = std::time::Instant::now();
        while arrived.load(Ordering::SeqCst) < 2 {
            assert!(began.elapsed().as_secs() < 30, "the other system never started");
            thread::sleep(ms(1));
        }
    }
    twins! {
        resources { AtomicU32 }
        commands { Spawn[1], Damage[1] }
        main { parallel pass { meet::<Spawn>, meet::<Damage> } }
    }
    // A pool of its own has two threads on any machine, and no other test's jobs.
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.install(|| {
        on_both!(|game| {
            game.update(TICK);
            assert_eq!(game.resource::<AtomicU32>().load(Ordering::SeqCst), 2);
        });
    });
}

#[test]
fn only_what_the_parallel_systems_take_must_be_sendable() {
    twins! {
        resources { Score, Rc<u32> = Rc::new(1) }
        commands { Spawn[1], Rc<str>[1] => |text: Rc<str>, log: &mut Log| log.note(text) }
        main {
            pass { |mut texts: CommandWriter<Rc<str>>| texts.push("text".into()) }
            parallel pass {
                order::<Spawn> if (|limit: &Rc<u32>, score: &Score| score.0 < **limit),
                |score: &mut Score| score.0 += 1,
            }
        }
    }
    on_both!(|game| assert_frames!(game, ["text Spawn(1)", "text"]));
}

#[test]
fn a_panic_in_either_system_reaches_the_caller_and_poisons_the_loop() {
    fn explode<const ID: u32>(culprit: &u32) {
        assert_ne!(*culprit, ID, "boom");
    }
    twins! {
        fn update(culprit: &u32);
        main { parallel pass { explode::<1>, explode::<2> } }
    }
    for culprit in [1, 2] {
        on_both!(|game| {
            game.update(TICK, &0);
            panic_of(|| game.update(TICK, &culprit)).assert_mentions(&["boom"]);
            panic_of(|| game.update(TICK, &0)).assert_mentions(&["poisoned"]);
        });
    }
}
