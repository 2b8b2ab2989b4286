//! `Parts` of a resource that is no ECS.

use std::cell::RefCell;
use std::sync::RwLock;

use helios::prelude::*;
use helios::{Local, Param, Parts, testing};
use helios_tests::panics::panic_of;

use crate::{TICK, both, groups};

struct Left;
struct Right;

#[derive(Default)]
struct Pair {
    left: RwLock<u32>,
    right: RwLock<u32>,
}

impl Pair {
    fn values(&self) -> (u32, u32) {
        (*self.left.try_read().unwrap(), *self.right.try_read().unwrap())
    }
}

fn bump_left(pair: Parts<Pair, &mut Left>) {
    *pair.whole().left.try_write().unwrap() += 1;
}

fn bump_right(pair: Parts<Pair, &mut Right>) {
    *pair.whole().right.try_write().unwrap() += 10;
}

fn add_left_to_right(pair: Parts<Pair, (&Left, (&mut Right,))>) {
    *pair.whole().right.try_write().unwrap() += *pair.whole().left.try_read().unwrap();
}

fn read_left(_: Parts<Pair, &Left>) {}
fn claim_nothing(_: Parts<Pair, ()>) {}
fn read_all(_: &Pair) {}
fn write_all(_: &mut Pair) {}

#[test]
fn claims_conflict_as_borrows_do() {
    gameloop! {
        #[dynamic(Twin)]
        struct Game;
        resources { Pair }
        parts(Pair) { Left, Right }
        main { parallel pass { bump_left, bump_right, add_left_to_right, read_left, claim_nothing } }
    }
    assert_eq!(
        groups(Game::PLAN),
        ["bump_left, bump_right, claim_nothing", "add_left_to_right, read_left"]
    );
    both!(|game| {
        (0..200).for_each(|_| game.update(TICK));
        assert_eq!(game.resource::<Pair>().values(), (200, 2_000 + 200 * 201 / 2));
    });
}

#[test]
fn a_plain_borrow_conflicts_with_every_claim_and_with_another_plain_borrow() {
    gameloop! {
        resources { Pair }
        parts(Pair) { Left }
        main {
            parallel pass { read_left, read_all, claim_nothing, write_all }
            parallel pass { read_all, again: |_: &Pair| {} }
        }
    }
    assert_eq!(
        groups(GameLoop::PLAN),
        ["read_left", "read_all", "claim_nothing", "write_all", "read_all", "again"]
    );
}

#[test]
fn a_resource_without_parts_is_still_shared_but_not_beside_parts() {
    gameloop! {
        struct Plain;
        resources { Pair }
        main { parallel pass { read_all, again: |_: &Pair| {} } }
    }
    gameloop! {
        struct Claimed;
        resources { Pair }
        main { parallel pass { read_all, claim_nothing } }
    }
    assert_eq!(groups(Plain::PLAN), ["read_all, again"]);
    assert_eq!(groups(Claimed::PLAN), ["read_all", "claim_nothing"]);
}

#[test]
fn lists_merge_in_any_spelling_and_follow_cfg() {
    type Alias = Pair;
    gameloop! {
        parts(Alias) { Left, #[cfg(false)] Missing }
        resources { Pair }
        #[cfg(false)]
        parts(Pair) { Left }
        parts(self::Pair) { Right }
        main { pass { add_left_to_right } }
    }
    assert!(
        GameLoop::PLAN.to_string().contains("\n  parts of Pair: Left, Right"),
        "{}",
        GameLoop::PLAN
    );
}

#[test]
fn the_parameters_after_claims_are_their_own() {
    #[derive(Param)]
    struct Both<'w> {
        left: Parts<'w, Pair, &'w mut Left>,
        calls: Local<'w, u32>,
        right: Parts<'w, Pair, (&'w Right, &'w Right)>,
        #[param(default)]
        scratch: Vec<u32>,
    }
    fn work(mut both: Both, total: &mut u32, mut out: EventWriter<u8>) {
        *both.calls += 1;
        both.scratch.push(*both.calls);
        *both.left.whole().left.write().unwrap() += both.scratch.iter().sum::<u32>();
        *total += both.right.whole().values().0;
        out.push(7);
    }
    gameloop! {
        #[no_alloc]
        #[dynamic(Twin)]
        struct Game;
        resources { Pair, u32 }
        parts(Pair) { Left, Right }
        events { extern frame u8[1] }
        main { pass { work } }
    }
    both!(|game| {
        game.update(TICK);
        game.update(TICK);
        let seen = game
            .run(|pair: Parts<Pair, (&Left, &Right)>, total: &u32| (pair.whole().values(), *total));
        assert_eq!((seen, game.events::<u8>()), (((3, 0), 4), &[7][..]));
    });
}

#[test]
fn a_lent_value_has_parts() {
    gameloop! {
        #[derive(Clone)]
        #[dynamic(Twin)]
        struct Game;
        fn update(name: &str, pair: &Pair);
        parts(Pair) { Left, Right }
        main { parallel pass { bump_left, bump_right } }
    }
    both!(|game| {
        let pair = Pair::default();
        game.update(TICK, "", &pair);
        assert_eq!(pair.values(), (1, 10));
    });
}

#[test]
fn a_false_claim_is_the_resources_own_panic() {
    fn lie(left: Parts<RefCell<u32>, &mut Left>, right: Parts<RefCell<u32>, &mut Right>) {
        std::mem::swap(&mut *left.whole().borrow_mut(), &mut *right.whole().borrow_mut());
    }
    gameloop! {
        resources { RefCell<u32> }
        parts(RefCell<u32>) { Left, Right }
        main { pass { lie } }
    }
    panic_of(|| GameLoop::new().update(TICK)).assert_mentions(&["borrowed"]);
}

#[test]
fn a_unit_test_makes_the_parameter() {
    let pair = Pair::default();
    bump_left(testing::parts(&pair));
    assert_eq!(pair.values(), (1, 0));
}
