//! `#[no_alloc]`.

use helios::Full;
use helios_tests::allocations::count;

use crate::support::*;

busy_game!(
    #[no_alloc]
    #[derive(Clone)]
    Inline
);
busy_game!(OnHeap);

#[test]
fn an_inline_loop_never_allocates() {
    let allocations = count(|| {
        let mut game = Inline::new().clone();
        play_busy_game!(game, 0..100);
    });
    assert_eq!(allocations, 0);
    assert_ne!(count(|| drop(OnHeap::new())), 0);
}

#[test]
fn an_inline_loop_does_what_one_on_the_heap_does_wherever_it_is_moved() {
    let (mut inline, mut on_heap) = (Inline::new(), OnHeap::new());
    play_busy_game!(inline, 0..50);
    let mut moved = Box::new(inline);
    play_busy_game!(moved, 50..300);
    play_busy_game!(on_heap, 0..300);
    assert_eq!(moved.resource::<Checksum>(), on_heap.resource::<Checksum>());
    assert_eq!(moved.stats().to_string(), on_heap.stats().to_string());
}

#[test]
fn inline_channels_hold_exactly_their_capacity() {
    gameloop! {
        #[no_alloc]
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        resources { Log }
        events { extern frame Key[1], pass Hit[2] }
        commands { extern Spawn[1] }
        main {
            pass { write::<Hit>, write::<Hit>, write::<Hit> if !is_first_frame }
            commit
            pass { read::<Hit>, read::<Key> }
        }
    }
    on_both!(|game| {
        game.send(Key(7)).unwrap();
        game.submit(Spawn(8)).unwrap();
        assert!(matches!(game.send(Key(9)), Err(Full(Key(9)))));
        assert!(matches!(game.submit(Spawn(9)), Err(Full(Spawn(9)))));
        assert_frames!(game, ["Spawn(8) Hit[1,2] Key[7]"]);
        panic_of(|| game.update(TICK)).assert_mentions(&["Hit", "2"]);
    });
}
