//! `#[in_place]`, and the stack and memory that a loop takes.

use std::mem::MaybeUninit;
use std::thread;

use helios_tests::allocations::count;

use crate::support::*;

fn on_a_stack_of(bytes: usize, test: fn()) {
    thread::Builder::new().stack_size(bytes).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_loop_built_in_place_does_what_one_from_new_does() {
    busy_game!(
        #[no_alloc]
        #[in_place]
        Game
    );
    let mut place = MaybeUninit::uninit();
    let mut moved = Game::new();
    assert_eq!(count(|| _ = Game::new_in(&mut place)), 0);
    let placed = Game::new_in(&mut place);
    play_busy_game!(placed, 0..100);
    play_busy_game!(moved, 0..100);
    assert_eq!(placed.resource::<Checksum>(), moved.resource::<Checksum>());
    assert_eq!(placed.stats(), moved.stats());
}

#[test]
fn new_in_takes_the_arguments_of_new_and_can_fail() {
    gameloop! {
        #[in_place]
        struct Game;
        fn new(place: &str) -> Result<Self, std::num::ParseIntError>;
        resources { start: u32 = place.parse()?, Score = Score(start + 1) }
        main {}
    }
    let mut place = MaybeUninit::uninit();
    assert!(Game::new_in(&mut place, "many").is_err());
    assert_eq!(Game::new_in(&mut place, "4").unwrap().resource::<Score>().0, 5);
}

#[test]
fn channels_are_built_in_place_on_a_stack_that_could_not_hold_them() {
    gameloop! {
        #[no_alloc]
        #[in_place]
        struct Game;
        resources { u64 }
        events { extern frame u32[500_000], extern stream u16[500_000] }
        commands { extern u8[500_000] => |n: u8, sum: &mut u64| *sum += u64::from(n) }
        main {}
    }
    on_a_stack_of(256 << 10, || {
        let mut place = Box::new_uninit();
        let game = Game::new_in(&mut place);
        game.submit(7_u8).unwrap();
        game.update(TICK);
        assert_eq!(*game.resource::<u64>(), 7);
    });
}

#[test]
fn new_needs_no_more_stack_than_a_struct_by_hand() {
    const SIZE: usize = 1 << 20;
    struct Tiles([u8; SIZE]);
    gameloop! {
        resources { Tiles = Tiles([1; SIZE]) }
        main {}
    }
    on_a_stack_of(7 * SIZE / 2, || assert_eq!(GameLoop::new().resource::<Tiles>().0[9], 1));
}

#[test]
fn an_initialiser_may_return_from_new() {
    gameloop! {
        fn new(score: u32);
        resources { Score = if score > 9 { return Self::new(9) } else { Score(score) } }
        main {}
    }
    assert_eq!(GameLoop::new(50).resource::<Score>().0, 9);
}

#[test]
fn a_pass_event_has_a_second_buffer_only_if_it_is_pushed_while_it_is_visible() {
    const ARRAY: usize = size_of::<[Hit; 1_000]>();
    gameloop! {
        #[no_alloc]
        struct Apart;
        resources { Log }
        events { pass Hit[1_000] }
        main {
            pass { write::<Hit> } commit pass { read::<Hit> } commit
            pass { write::<Hit> } commit pass { read::<Hit> }
        }
    }
    gameloop! {
        #[no_alloc]
        struct Overlapping;
        resources { Log }
        events { pass Hit[1_000] }
        main { pass { write::<Hit> } commit pass { write::<Hit>, read::<Hit> } commit pass { read::<Hit> } }
    }
    assert_eq!([size_of::<Apart>() / ARRAY, size_of::<Overlapping>() / ARRAY], [1, 2]);
    let (mut apart, mut overlapping) = (Apart::new(), Overlapping::new());
    assert_eq!(frame!(apart), frame!(overlapping));
}
