//! What a loop tells a store of its parts.

use std::any::type_name;

use helios::prelude::*;
use helios::store::{ClonesPart, Store};

#[derive(Clone, Default)]
struct Spy<const N: u8>(Vec<String>);

impl<const N: u8> Store for Spy<N> {}

impl<const N: u8, P: Clone> ClonesPart<P> for Spy<N> {
    fn clone_part(&mut self) {
        self.0.push(format!("clone {}", type_name::<P>()));
    }
}

struct Plain;

#[test]
fn each_store_is_told_its_own_parts_in_written_order() {
    gameloop! {
        #[derive(Clone)]
        struct Game;
        resources { Spy<1>, Spy<2> }
        parts(Spy<1>) { u8, char }
        parts(Spy<2>) { u16 }
        parts(Spy<1>) { bool }
    }
    let game = Game::new();
    assert_eq!(game.resource::<Spy<1>>().0, ["clone u8", "clone char", "clone bool"]);
    assert_eq!(game.resource::<Spy<2>>().0, ["clone u16"]);
}

#[test]
fn a_loop_that_makes_no_copies_asks_nothing_of_parts() {
    gameloop! {
        resources { Spy<1> }
        parts(Spy<1>) { Plain }
    }
    assert!(GameLoop::new().resource::<Spy<1>>().0.is_empty());
}

#[test]
fn a_resource_that_is_no_store_clones_itself() {
    gameloop! {
        #[derive(Clone)]
        struct Game;
        resources { u32 = 7 }
        parts(u32) { Plain }
    }
    assert_eq!(*Game::new().clone().resource::<u32>(), 7);
}
