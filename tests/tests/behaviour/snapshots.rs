//! `#[derive(Clone)]`.

use crate::support::*;

#[test]
fn a_snapshot_holds_everything_that_is_pending() {
    gameloop! {
        #[derive(Clone)]
        struct Game;
        resources { Log, Gate }
        events { #[allow(repeated_events)] extern frame Key[4, hold], phase Died[4], pass Hit[4] }
        commands { extern Spawn[4], Damage[4] => announce::<Damage, Hit> }
        enter(Mode::Running) { a }
        pre { commit pass { read::<Hit>, write::<Died>, read::<Key>, read::<Key> if is_open } }
        main fixed(hz = 100) { pass { read::<Died> } }
        post { pass { order::<Damage>, |log: &mut Log, time: &Time| log.note(time.frame()) } }
    }
    let mut game = Game::new();
    game.send(Key(70)).unwrap();
    assert_frames!(game, [7 => "Hit[] Key[70] 0"]);
    game.send(Key(71)).unwrap();
    game.submit(Spawn(72)).unwrap();
    game.set_state(Mode::Running);
    *game.resource_mut::<Gate>() = Gate::Open;

    let mut snapshot = game.clone();
    let replay = |game: &mut Game| {
        assert_frames!(game, [3 => "a Spawn(72) Hit[2] Key[71] Key[70,71] Died[1,3] 1"]);
    };
    replay(&mut game);
    game.clone_from(&snapshot);
    replay(&mut game);
    replay(&mut snapshot);
}

/// Tests that a restored loop repeats what it did, from each of its first frames.
macro_rules! replays_alike {
    ($name:ident $(, #[$attribute:meta])?) => {
        #[test]
        fn $name() {
            busy_game!(#[derive(Clone)] $(#[$attribute])? Game);
            let outcome = |game: &Game| (*game.resource::<Checksum>(), game.stats().to_string());
            let [mut game, mut reused] = [Game::new(), Game::new()];
            for now in 0..60 {
                let mut fresh = game.clone();
                reused.clone_from(&game);
                play_busy_game!(game, now..now + 7);
                let expected = outcome(&game);

                game.clone_from(&reused);
                play_busy_game!(fresh, now..now + 7);
                play_busy_game!(reused, now..now + 7);
                assert_eq!(outcome(&fresh), expected);
                assert_eq!(outcome(&reused), expected);
                play_busy_game!(game, now..=now);
            }
        }
    };
}

replays_alike!(a_restored_loop_replays_alike);
replays_alike!(a_restored_inline_loop_replays_alike, #[no_alloc]);

#[test]
fn a_snapshot_taken_before_start_up_starts_up_itself() {
    gameloop! {
        #[derive(Clone)]
        struct Game;
        resources { Log }
        startup { a }
        main { pass { b } }
    }
    let mut game = Game::new();
    let unstarted = game.clone();
    assert_frames!(game, ["a b"]);
    let mut started = game.clone();
    assert_frames!(started, ["b"]);
    game.clone_from(&unstarted);
    assert_frames!(game, ["a b"]);
}

#[test]
fn restoring_a_snapshot_cures_a_poisoned_loop() {
    gameloop! {
        #[derive(Clone)]
        struct Game;
        fn update(is_healthy: &bool);
        resources { Log }
        events { pass Hit[1] }
        commands { Spawn[1] }
        main {
            pass { write::<Hit>, order::<Spawn>, |is_healthy: &bool| assert!(is_healthy) }
            commit
            pass { read::<Hit> }
        }
    }
    let mut game = Game::new();
    let snapshot = game.clone();
    panic_of(|| game.update(TICK, &false));
    panic_of(|| game.clone().update(TICK, &true)).assert_mentions(&["poisoned"]);
    game.clone_from(&snapshot);
    assert_eq!(frame!(game, TICK, &true), "Hit[1] Spawn(2)");
}
