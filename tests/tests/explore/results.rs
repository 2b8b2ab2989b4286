//! What a failure and a summary say, and that a seed decides them.

use std::io::Cursor;
use std::process::Command;

use helios::explore::{Explorer, Kind};
use helios::inspect::{Inspector, Operator};
use helios::prelude::*;
use helios::replay::Replay;

use crate::shop::{RICH, Shop, explorer, is_solvent, orders};

#[test]
fn a_failure_says_when_no_system_is_to_blame() {
    let is_young = |shop: &Shop| shop.time().frame() < 3;
    let failure = Explorer::new(|| Shop::new(RICH)).invariant("young", is_young).run().unwrap_err();
    assert!(failure.to_string().contains("after frame 3.\nNo system breaks it"), "{failure}");
}

#[test]
fn a_failure_says_what_broke_and_what_to_do() {
    let failure = explorer(10).run().unwrap_err();
    let text = "\
The invariant \"no debt\" is false after frame 0.
It holds until `sell` (pass 1 of main) has run.

It takes 1 frame and 1 input:
  before frame 0: send Buy(11)

It was found with seed 0 in run 1 of 100.
To get its recording as a file, add `.keep_in(\"tests/found\")` to the explorer. To see each step, give that
file to a program whose `main` calls `helios::inspect::main`, with `frame last`.";
    assert_eq!(failure.to_string(), text);
    assert_eq!(format!("{failure:?}").trim(), text);
}

#[test]
fn the_recording_of_a_failure_replays_and_can_be_inspected() {
    let failure = explorer(200).run().unwrap_err();
    let mut replay = Replay::new(Shop::new(0), failure.recording()).unwrap();
    while replay.run_frame(()).unwrap().is_some() {}
    assert!(!is_solvent(&replay));

    let file = Cursor::new(failure.recording().to_vec());
    let found = Inspector::new(|| Shop::new(0), file)
        .unwrap()
        .find("Gold", Operator::Less, "0", ..)
        .unwrap();
    assert_eq!(found.frame.unwrap().number() + 1, failure.frames() as u64);
}

#[test]
fn a_summary_says_what_the_runs_have_not_covered() {
    let summary = explorer(RICH).send(orders()).send(orders()).runs(20).frames(50).run().unwrap();
    assert_eq!((summary.runs, summary.frames), (20, 1000));
    assert!(summary.inputs > 0 && summary.refused_inputs > 0, "{summary}");
    assert_eq!(summary.channels[0].high_water, 2);
    let text = summary.to_string();
    for line in [
        "Systems that never ran: `guard`",
        "States never entered: `Door::Shut`",
        "Events and commands never pushed: `Alarm`",
    ] {
        assert!(text.lines().any(|it| it == line), "{text}");
    }
}

#[test]
fn a_seed_gives_the_same_result_on_any_number_of_threads() {
    let result = |gold, seed, threads| {
        let result = explorer(gold).frames(60).runs(40).seed(seed).threads(threads).run();
        result.map(|it| it.to_string()).map_err(|it| (it.to_string(), it.recording().to_vec()))
    };
    assert!(result(1100, 7, 1).is_err_and(|(text, _)| !text.contains("in run 1 of")));
    for gold in [1100, RICH] {
        assert_eq!(result(gold, 7, 1), result(gold, 7, 2));
        assert_eq!(result(gold, 7, 1), result(gold, 7, 9));
        assert_ne!(result(gold, 7, 1), result(gold, 8, 1));
    }
}

#[test]
fn shrinking_says_so_when_its_runs_are_used_up() {
    let [whole, hurried] =
        [10_000, 2].map(|runs| explorer(300).shrink_runs(runs).run().unwrap_err());
    assert!(hurried.frames() > whole.frames());
    assert!(hurried.to_string().contains("Shrinking stopped when its runs were used up"));
    assert!(!whole.to_string().contains("Shrinking stopped"));
}

#[test]
fn a_check_can_be_switched_off() {
    assert_eq!(explorer(10).without(Kind::Invariant).runs(3).run().unwrap().frames, 1800);
}

#[test]
fn an_invariant_that_panics_is_false() {
    let explorer = Explorer::new(|| Shop::new(10)).send(orders()).invariant("asserted", |shop| {
        assert!(is_solvent(shop), "in debt");
        true
    });
    let failure = explorer.run().unwrap_err();
    assert_eq!(failure.kind(), Kind::Invariant);
    assert!(failure.to_string().contains("Its test panicked: in debt"), "{failure}");
}

#[test]
fn a_seeded_game_is_built_anew_for_each_run() {
    let gold = |seed| if seed % 5 == 0 { 10 } else { RICH };
    let explorer = Explorer::seeded(|seed| Shop::new(gold(seed))).send(orders());
    let text = explorer.invariant("no debt", is_solvent).run().unwrap_err().to_string();
    let (_, rest) = text.split_once("in the game that is built from ").unwrap();
    assert_eq!(gold(rest.split('.').next().unwrap().parse().unwrap()), 10);
}

#[test]
#[ignore = "the next test runs it, in a process of its own"]
fn panic_inside_and_outside_the_explorer() {
    fn explode() {
        panic!("provoked");
    }
    gameloop! { #[save] struct Game; main { pass { explode } } }
    std::thread::scope(|scope| {
        scope.spawn(|| Explorer::new(Game::new).run().unwrap_err());
        _ = scope.spawn(|| panic!("beside")).join();
    });
    _ = std::panic::catch_unwind(|| panic!("afterwards"));
}

#[test]
fn only_the_panics_that_it_provokes_are_quiet() {
    let arguments = ["--ignored", "--nocapture", "panic_inside_and_outside_the_explorer"];
    let output = Command::new(std::env::current_exe().unwrap()).args(arguments).output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    let heard = ["provoked", "beside", "afterwards"].map(|word| printed.contains(word));
    assert_eq!((output.status.success(), heard), (true, [false, true, true]), "{printed}");
}
