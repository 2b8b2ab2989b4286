//! Poisoning, and that every value is dropped once with or without a panic.

use std::sync::{Arc, Mutex};

use crate::support::*;

/// How often each token has been dropped.
#[derive(Clone, Default)]
struct Ledger(Arc<Mutex<Vec<u32>>>);

impl Ledger {
    fn issue<const CHANNEL: char>(&self) -> Token<CHANNEL> {
        let mut drops = self.0.lock().unwrap();
        drops.push(0);
        Token { ledger: self.clone(), index: drops.len() - 1 }
    }

    #[track_caller]
    fn assert_each_dropped_once(&self) {
        let drops = self.0.lock().unwrap();
        assert!(!drops.is_empty() && drops.iter().all(|&count| count == 1), "{drops:?}");
    }
}

struct Token<const CHANNEL: char> {
    ledger: Ledger,
    index: usize,
}

impl<const CHANNEL: char> Drop for Token<CHANNEL> {
    fn drop(&mut self) {
        self.ledger.0.lock().unwrap()[self.index] += 1;
    }
}

/// Panics when it has been passed this often.
struct Fuse(u32);

impl Fuse {
    fn burn(&mut self) {
        self.0 = self.0.checked_sub(1).expect("the fuse blew");
    }
}

fn emit<const CHANNEL: char>(
    ledger: &Ledger,
    fuse: &mut Fuse,
    mut to: EventWriter<Token<CHANNEL>>,
) {
    to.extend((0..2).map(|_| ledger.issue()).inspect(|_| fuse.burn()));
}

fn command(ledger: &Ledger, fuse: &mut Fuse, mut to: CommandWriter<Token<'c'>>) {
    to.extend((0..2).map(|_| ledger.issue()).inspect(|_| fuse.burn()));
}

fn look<const CHANNEL: char>(_: EventReader<Token<CHANNEL>>, fuse: &mut Fuse) {
    fuse.burn();
}

fn chain(token: Token<'c'>, fuse: &mut Fuse, mut next: CommandWriter<Token<'d'>>) {
    next.push(token.ledger.issue());
    fuse.burn();
}

/// Blows the fuse at each point of the first frames in turn, in a loop with every kind of channel.
macro_rules! drops_each_value_once {
    ($name:ident, $Loop:ident, #[$attribute:meta], $($parallel:ident)?, [$($tight:tt)+]) => {
        #[test]
        fn $name() {
            gameloop! {
                #[$attribute]
                struct Game;
                fn new(ledger: Ledger, fuse: u32);
                resources { Ledger = ledger, Fuse = Fuse(fuse) }
                events {
                    pass Token<'p'>[2],
                    phase Token<'s'>[4],
                    #[allow(repeated_events)] frame Token<'f'>[$($tight)+],
                    frame Token<'h'>[4, hold],
                    immediate Token<'i'>[2] => [|_: &Token<'i'>, fuse: &mut Fuse| fuse.burn()],
                }
                commands {
                    Token<'c'>[4] => chain,
                    Token<'d'>[4] => |_: Token<'d'>, fuse: &mut Fuse| fuse.burn(),
                }
                managers { command }
                enter(Mode::Any) { emit::<'i'> }
                pre {
                    $($parallel)? pass {
                        emit::<'p'>, emit::<'s'>, emit::<'f'>, emit::<'h'>, command,
                    }
                    commit
                    pass { look::<'p'>, look::<'f'>, look::<'h'> if is_even_frame, emit::<'i'> }
                }
                main fixed(hz = 50) { pass { look::<'s'>, look::<'f'> } }
            }
            for fuse in 0.. {
                let ledger = Ledger::default();
                let mut game = $Loop::new(ledger.clone(), fuse);
                let panic = helios_tests::panics::catch(|| (0..3).for_each(|_| game.update(TICK)));
                drop(game);
                ledger.assert_each_dropped_once();
                let Some(panic) = panic else { break };
                panic.assert_mentions(&["the fuse blew"]);
            }
        }
    };
}

drops_each_value_once!(a_panic_anywhere_drops_each_value_once, Game, #[doc = ""], , [1, grow]);
#[cfg(feature = "dynamic")]
drops_each_value_once!(the_twin_drops_each_value_once, Twin, #[dynamic(Twin)], , [1, grow]);
drops_each_value_once!(inline_storage_drops_each_value_once, Game, #[no_alloc], , [1, drop]);
drops_each_value_once!(a_parallel_pass_drops_each_value_once, Game, #[doc = ""], parallel, [2]);

#[test]
fn a_panic_poisons_the_loop_and_leaves_resources_readable() {
    twins! {
        resources { Fuse = Fuse(1) }
        main { pass { a, Fuse::burn, b } }
    }
    on_both!(|game| {
        game.update(TICK);
        panic_of(|| game.update(TICK)).assert_mentions(&["the fuse blew"]);
        game.resource_mut::<Fuse>().0 = 9;
        for _ in 0..2 {
            panic_of(|| game.update(TICK)).assert_mentions(&["poisoned"]);
        }
        assert_eq!(game.resource_mut::<Log>().take(), "a b a");
    });
}

#[test]
fn a_panic_in_start_up_poisons_the_loop() {
    twins! {
        resources { Fuse = Fuse(0) }
        startup { a, Fuse::burn }
        main { pass { b } }
    }
    on_both!(|game| {
        panic_of(|| game.start()).assert_mentions(&["the fuse blew"]);
        panic_of(|| game.update(TICK)).assert_mentions(&["poisoned"]);
        assert_eq!(game.resource_mut::<Log>().take(), "a");
    });
}

#[test]
fn send_and_submit_do_not_panic_on_a_poisoned_loop() {
    twins! {
        resources { Fuse = Fuse(0) }
        events { extern frame Token<'k'>[1] }
        commands { extern Token<'c'>[1] => |_: Token<'c'>| () }
        main { pass { Fuse::burn } }
    }
    on_both!(|game| {
        let ledger = Ledger::default();
        panic_of(|| game.update(TICK));
        for _ in 0..2 {
            drop((game.send(ledger.issue::<'k'>()), game.submit(ledger.issue::<'c'>())));
        }
        drop(game);
        ledger.assert_each_dropped_once();
    });
}

#[test]
fn the_value_that_overflows_a_channel_is_dropped_once() {
    twins! {
        resources { Ledger, Fuse = Fuse(9) }
        events { extern frame Token<'f'>[1] }
        main { pass { emit::<'f'> } }
    }
    on_both!(|game| {
        let ledger = game.resource::<Ledger>().clone();
        panic_of(|| game.update(TICK)).assert_mentions(&["Token"]);
        drop(game);
        ledger.assert_each_dropped_once();
    });
}

#[test]
fn a_swap_drops_what_was_visible() {
    twins! {
        resources { Ledger, Fuse = Fuse(99) }
        events { pass Token<'p'>[2], phase Token<'s'>[2] }
        events { frame Token<'f'>[2], frame Token<'h'>[2, hold] }
        pre {
            pass if is_first_frame { emit::<'p'>, emit::<'s'>, emit::<'f'>, emit::<'h'> }
            commit
            pass { look::<'p'> }
        }
        main { pass { look::<'s'>, look::<'f'>, look::<'h'> } }
    }
    on_both!(|game| {
        game.update(TICK);
        assert_eq!(*game.resource::<Ledger>().0.lock().unwrap(), [1, 1, 1, 1, 0, 0, 0, 0]);
        game.update(TICK);
        game.resource::<Ledger>().assert_each_dropped_once();
    });
}
