//! Phases, passes, conditions, states and the systems outside passes.

use std::cell::Cell;
use std::rc::Rc;

use helios::CommitPoint;
use helios::dynamic::{Command, Condition, Event, Loop, Phase, System};
use helios::prelude::*;

use crate::support::*;

#[test]
fn a_frame_runs_its_parts_in_order() {
    let mut game = logging()
        .phase(Phase::new("input").system(say("a")).commit(CommitPoint::FlushManagers))
        .phase(Phase::new("main").pass(()).system(say("b")).pass(()).system(say("c")))
        .manager(say("m"))
        .enter(Mode::Running, say("enter"))
        .startup(say("start"))
        .build()
        .unwrap();
    assert_eq!(game.frame(), "start m enter m a m m b c m");
    assert_eq!(game.frame(), "a m m b c m");
}

#[test]
fn a_loop_needs_no_phase() {
    let builder = logging().event(Event::<Hit>::phase(2)).event(Event::<u8>::frame(1).external());
    let builder = builder.command(Command::new(1, heal).external()).manager(collide);
    let mut game = builder.startup(say("start")).build().unwrap();
    assert!(game.plan().contains("startup: start") && game.mermaid().contains("flowchart"));
    assert_eq!([game.frame(), game.frame()], ["start", ""]);
}

#[test]
fn constraints_reorder_a_pass() {
    let phase = Phase::new("main")
        .system(say("a").after("late"))
        .system(say("b").label("late"))
        .system(say("c").label("late"))
        .system(say("d").before("b"));
    assert_eq!(logging().phase(phase).build().unwrap().frame(), "c d b a");
}

#[test]
fn filters_choose_phases_and_passes() {
    #[derive(Clone, Copy, State)]
    enum Door {
        Open,
        Shut,
    }
    let phase = Phase::new("main")
        .when(!Mode::Title)
        .system(say("any"))
        .pass(Mode::Paused)
        .system(say("paused"))
        .pass((Mode::Running | Mode::Title, Door::Open))
        .system(say("open"));
    let mut game = logging().state(Door::Shut).phase(phase).build().unwrap();
    assert_eq!(game.frame(), "any");
    game.set_state(Door::Open).unwrap();
    assert_eq!(game.frame(), "any open");
    assert_eq!(game.frame_in(Mode::Paused), "any paused");
    assert_eq!(game.frame_in(Mode::Title), "");
}

#[test]
fn hooks_run_where_states_are_applied() {
    let phase = Phase::new("main")
        .pass(Mode::Running)
        .system(|mut next: NextState<Mode>| next.set(Mode::Paused))
        .commit(CommitPoint::ApplyStates)
        .system(|mode: &Mode, log: &mut Log| log.0.push(format!("{mode:?}")));
    let builder = logging().exit(Mode::Running, say("exit")).exit(!Mode::Title, say("quit"));
    let mut game = builder.enter(Mode::Paused, say("enter")).phase(phase).build().unwrap();
    assert_eq!(game.frame(), "exit enter Paused");
    assert_eq!(game.frame_in(Mode::Title), "quit Title");
}

#[test]
fn conditions_guard_systems_and_passes() {
    let phase = Phase::new("main")
        .system(say("yes").run_if(is_running))
        .system(say("no").run_if(!Condition::new(is_running)))
        .pass(())
        .pass_if(is_running)
        .system(say("pass"));
    let mut game = logging().phase(phase).build().unwrap();
    assert_eq!([game.frame(), game.frame_in(Mode::Paused)], ["yes pass", "no"]);
}

#[test]
fn the_clones_of_a_condition_are_evaluated_once_in_a_round() {
    let mut answers = [ShouldRun::YesAndCheckAgain, ShouldRun::No].into_iter();
    let condition = Condition::new(move || answers.next().unwrap());
    let phase = Phase::new("main")
        .system(say("a").run_if(condition.clone()))
        .system(say("b").run_if(condition.clone()))
        .system(say("c").run_if(!condition));
    assert_eq!(logging().phase(phase).build().unwrap().frame(), "a b c");
}

#[test]
fn a_fixed_phase_steps_and_gives_up() {
    let phase = Phase::new("main").fixed(HZ, 3).system(say("step"));
    let mut game = logging().phase(phase).build().unwrap();
    assert_eq!([game.frame_of(STEP / 2), game.frame_of(STEP * 2)], ["", "step step"]);
    assert_eq!(game.frame_of(STEP * 5), "step step step");
    assert_eq!(game.time().dropped(), STEP * 2);
}

#[test]
fn a_parallel_pass_keeps_the_serial_order_of_commands() {
    let phase = Phase::new("main")
        .parallel_pass(Mode::Running)
        .system(System::parallel(|mut heals: CommandWriter<Heal>| heals.push(Heal(1))))
        .system(System::parallel(|mut hits: CommandWriter<Hit>| hits.push(Hit(2))))
        .system(System::parallel(|mut heals: CommandWriter<Heal>| heals.push(Heal(3))));
    let hit = Command::new(1, |Hit(number), log: &mut Log| heal(Heal(number), log));
    let builder = logging().command(Command::new(2, heal)).command(hit);
    assert_eq!(builder.phase(phase).build().unwrap().frame(), "heal1 heal2 heal3");
}

#[test]
fn a_closure_keeps_its_captures_until_it_is_removed() {
    let total = Rc::new(Cell::new(0));
    let (shared, mut calls) = (Rc::clone(&total), 0);
    let count = System::new(move || {
        calls += 1;
        shared.set(calls);
    });
    let phase = Phase::new("main").system(count.label("count"));
    let mut game = Loop::builder().phase(phase).build().unwrap();
    game.update(STEP);
    game.add_phase_after("main", Phase::new("post")).unwrap();
    game.update(STEP);
    assert_eq!((total.get(), Rc::strong_count(&total)), (2, 2));
    game.remove_system("count").unwrap();
    assert_eq!(Rc::strong_count(&total), 1);
}
