//! `Local` and `#[reset]`.

use helios::Local;
use helios_tests::allocations::count as allocations;

use crate::support::*;

/// Logs its name and how often this listing has run.
fn count<const NAME: char>(mut runs: Local<u32>, log: &mut Log) {
    *runs += 1;
    log.note(format_args!("{NAME}{}", *runs));
}

fn count_and_agree<const NAME: char>(runs: Local<u32>, log: &mut Log) -> bool {
    count::<NAME>(runs, log);
    true
}

#[test]
fn each_listing_and_each_parameter_has_a_value_of_its_own() {
    fn pair(mut small: Local<u8>, log: &mut Log, mut large: Local<u64>, mut other: Local<u8>) {
        (*small, *large, *other) = (*small + 1, *large + 10, *other + 2);
        log.note(format_args!("{small:?},{large:?},{other:?}"));
    }
    twins! {
        main { pass { count::<'a'>, pair, count::<'a'> if is_even_frame } }
    }
    on_both!(|game| assert_frames!(game, ["a1 1,10,2 a1", "a2 2,20,4", "a3 3,30,6 a2"]));
}

#[test]
fn a_value_starts_at_its_default_in_each_loop() {
    struct Countdown(u32);
    impl Default for Countdown {
        fn default() -> Self {
            Self(3)
        }
    }
    twins! {
        main { pass { |mut left: Local<Countdown>, log: &mut Log| { log.note(left.0); left.0 -= 1 } } }
    }
    on_both!({
        let (mut first, mut second) = (Loop::new(), Loop::new());
        assert_frames!(first, ["3", "2"]);
        assert_frames!(second, ["3"]);
    });
}

#[test]
fn every_kind_of_system_can_have_one() {
    fn listen(_: &Sound, runs: Local<u32>, log: &mut Log) {
        count::<'l'>(runs, log);
    }
    twins! {
        events { immediate Sound[1] => [listen, #[allow(repeated_events)] listen] }
        commands { Spawn[1] => |_: Spawn, runs: Local<u32>, log: &mut Log| count::<'h'>(runs, log) }
        managers { count::<'m'> }
        startup { count::<'s'> }
        enter(Mode::Any) { count::<'e'> }
        shutdown { count::<'x'> }
        main { parallel pass if count_and_agree::<'?'> { order::<Spawn>, write::<Sound>, count::<'p'> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["s1 m1 e1 m2 ?1 p1 h1 m3 l1 l1", "?2 p2 h2 m4 l2 l2"]);
        game.shutdown();
        assert_eq!(game.resource_mut::<Log>().take(), "m5 x1 m6");
    });
}

#[test]
fn a_path_that_guards_several_systems_has_one_value_in_each_pass() {
    twins! {
        main {
            pass { a if count_and_agree::<'?'>, b if count_and_agree::<'?'> }
            pass if is_even_frame { c if count_and_agree::<'?'> }
        }
    }
    on_both!(|game| assert_frames!(game, ["?1 a b ?1 c", "?2 a b", "?3 a b ?2 c"]));
}

#[test]
fn reset_on_an_entry_a_pass_or_a_phase_reaches_what_is_inside_and_no_more() {
    twins! {
        pre {
            pass { #[reset(Mode::Running)] count::<'a'> if count_and_agree::<'A'>, count::<'k'> }
            #[reset(Mode::Paused)]
            pass if count_and_agree::<'B'> { count::<'b'> }
        }
        #[reset(Mode::GameOver, Weather::Rain)]
        main { pass { count::<'c'> if count_and_agree::<'C'> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["A1 a1 k1 B1 b1 C1 c1"]);
        game.set_state(Mode::Running);
        assert_frames!(game, ["A1 a1 k2 B2 b2 C2 c2"]);
        game.set_state(Mode::Paused);
        assert_frames!(game, ["A2 a2 k3 B1 b1 C3 c3"]);
        game.set_state(Mode::GameOver);
        assert_frames!(game, ["A3 a3 k4 B2 b2 C1 c1"]);
        game.set_state(Weather::Rain);
        assert_frames!(game, ["A4 a4 k5 B3 b3 C1 c1"]);
    });
}

#[test]
fn reset_happens_exactly_when_an_enter_hook_would_run() {
    fn again(mut next: NextState<Mode>) {
        next.reenter();
    }
    twins! {
        enter(Mode::Running | Mode::Paused) { b }
        main {
            pass { #[reset(Mode::Running | Mode::Paused)] count::<'a'> }
            pass { again if (|time: &Time| time.frame() == 3) }
        }
    }
    on_both!(|game| {
        let modes = [Mode::Title, Mode::Running, Mode::Paused, Mode::Paused];
        let frames = modes.map(|mode| {
            game.set_state(mode);
            frame!(game)
        });
        assert_eq!(frames, ["a1", "b a1", "a2", "a3"]);
        assert_frames!(game, ["b a1"]);
        game.set_state(Mode::Title);
        assert_frames!(game, ["a2"]);
    });
}

#[test]
fn reset_comes_after_the_exit_hooks_and_before_the_enter_hooks() {
    twins! {
        exit(Mode::Title | Mode::Paused) { #[reset(Mode::Running)] count::<'x'> }
        enter(Mode::Running | Mode::GameOver) { #[reset(Mode::Running)] count::<'e'> }
        main {}
    }
    on_both!(|game| {
        let modes = [Mode::GameOver, Mode::Title, Mode::Running, Mode::Title, Mode::GameOver];
        let frames = modes.map(|mode| {
            game.set_state(mode);
            frame!(game)
        });
        assert_eq!(frames, ["x1 e1", "", "x2 e1", "", "x1 e2"]);
    });
}

#[test]
fn a_change_between_two_steps_resets_at_once() {
    twins! {
        main fixed(hz = 100) { pass { #[reset(Mode::Running)] count::<'a'>, play } }
    }
    on_both!(|game| assert_frames!(game, [30 => "a1 a1 a2"]));
}

#[test]
fn a_disabled_entry_or_reset_has_no_part() {
    fn absent(_: Local<std::rc::Rc<u8>>) {}
    twins! {
        states { Mode }
        main { pass { #[cfg(any())] absent, #[cfg_attr(any(), reset(Mode::Running))] count::<'a'> } }
    }
    absent(helios::testing::local(&mut std::rc::Rc::default()));
    on_both!(|game| {
        assert_frames!(game, ["a1"]);
        game.set_state(Mode::Running);
        assert_frames!(game, ["a2"]);
    });
}

macro_rules! snapshots {
    ($($name:ident: $(#[$storage:meta])?,)*) => {$(
        #[test]
        fn $name() {
            fn spell(mut word: Local<String>, log: &mut Log) {
                word.push('x');
                log.note(&*word);
            }
            gameloop! {
                #[derive(Clone)]
                $(#[$storage])?
                struct Game;
                resources { Log }
                main { pass { count::<'a'>, spell } }
            }
            let mut game = Game::new();
            assert_frames!(game, ["a1 x"]);
            let mut snapshot = game.clone();
            assert_frames!(game, ["a2 xx", "a3 xxx"]);
            game.clone_from(&snapshot);
            assert_frames!(game, ["a2 xx"]);
            assert_frames!(snapshot, ["a2 xx"]);
        }
    )*};
}

snapshots! {
    a_snapshot_has_its_own_copy_of_each_value:,
    so_has_that_of_an_inline_loop: #[no_alloc],
}

#[test]
fn an_inline_loop_never_allocates_for_them_and_another_only_when_it_is_built() {
    fn add(mut sum: Local<[u32; 32]>, score: &mut Score) {
        sum[31] += 1;
        score.0 = sum[31];
    }
    gameloop! {
        #[no_alloc] struct Inline;
        resources { Score }
        main { pass { #[reset(Mode::Running)] add, play } }
    }
    gameloop! {
        #[derive(Clone)] struct Boxed;
        resources { Score }
        main { pass { #[reset(Mode::Running)] add, play } }
    }
    let inline = allocations(|| {
        let mut game = Inline::new();
        (0..3).for_each(|_| game.update(TICK));
        assert_eq!(game.resource::<Score>().0, 2);
    });
    let (mut game, snapshot) = (Boxed::new(), Boxed::new());
    let boxed = allocations(|| {
        (0..3).for_each(|_| game.update(TICK));
        game.clone_from(&snapshot);
    });
    assert_eq!((inline, boxed), (0, 0));
}

#[test]
fn a_value_that_is_not_sync_leaves_the_loop_send() {
    gameloop! {
        resources { Log }
        main { pass { |runs: Local<std::cell::Cell<u8>>, log: &mut Log| log.note(runs.replace(7)) } }
    }
    let mut game = GameLoop::new();
    assert_frames!(game, ["0"]);
    assert_eq!(std::thread::spawn(move || frame!(game)).join().unwrap(), "7");
}

#[test]
fn a_closure_with_a_local_may_name_the_loops_own_type() {
    gameloop! {
        resources { Log }
        main { pass { |_: Local<u8>, log: &mut Log| log.note(size_of::<GameLoop>() > 0) } }
    }
    let mut game = GameLoop::new();
    assert_frames!(game, ["true"]);
}
