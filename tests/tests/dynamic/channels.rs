//! The declarations of events and commands.

use helios::CommitPoint;
use helios::dynamic::{Command, ErrorKind, Event, Loop, Phase, System};
use helios::prelude::*;
use helios_tests::panics::panic_of;

use crate::support::*;

#[test]
fn each_scope_shows_its_events_in_its_own_place() {
    let two_frames = |event: Event<Hit>| {
        let pre = Phase::new("pre").system(collide).commit(CommitPoint::PassEvents);
        let mut game = logging()
            .event(event.allow_empty_readers())
            .phase(pre.system(read("pre")))
            .phase(Phase::new("main").system(read("main")))
            .build()
            .unwrap();
        [game.frame(), game.frame()]
    };
    assert_eq!(two_frames(Event::pass(1)), ["pre0", "pre1"]);
    assert_eq!(two_frames(Event::phase(1)), ["main0", "main1"]);
    assert_eq!(two_frames(Event::frame(1)), ["", "pre0 main0"]);
}

impl Log {
    fn hear(&mut self, hit: &Hit) {
        self.0.push(format!("method{}", hit.0));
    }

    fn heal(&mut self, heal: Heal, mut hits: EventWriter<Hit>) {
        self.0.push("handled".into());
        hits.push(Hit(heal.0));
    }
}

#[test]
fn listeners_and_handlers_may_be_methods_or_closures() {
    let name = String::from("closure");
    let closure = move |hit: &Hit, log: &mut Log| log.0.push(format!("{name}{}", hit.0));
    let mut game = logging()
        .event(Event::<Hit>::immediate(2).listener(Log::hear).listener(closure))
        .command(Command::<Heal>::new(2, Log::heal))
        .phase(Phase::new("main").system(|mut heals: CommandWriter<Heal>| heals.push(Heal(7))))
        .build()
        .unwrap();
    assert_eq!(game.frame(), "handled method7 closure7");
}

fn flooded(event: Event<Hit>) -> Loop {
    let flood = |mut hits: EventWriter<Hit>| hits.extend((0..3).map(Hit));
    let phase = Phase::new("main").system(flood).commit(CommitPoint::PassEvents).system(read("r"));
    logging().event(event).phase(phase).build().unwrap()
}

#[test]
fn a_full_channel_does_what_was_declared() {
    panic_of(|| flooded(Event::pass(2)).update(STEP)).assert_mentions(&["`Hit`", "capacity is 2"]);

    let mut dropping = flooded(Event::pass(2).drop_when_full());
    assert_eq!(dropping.frame(), "r0 r1");
    let stats = dropping.stats()[0];
    assert_eq!((stats.name, stats.capacity, stats.high_water, stats.dropped), ("Hit", 2, 2, 1));

    let mut growing = flooded(Event::pass(2).grow_when_full());
    assert_eq!(growing.frame(), "r0 r1 r2");
}

#[test]
fn a_full_channel_gives_its_advice_in_the_terms_of_the_builder() {
    let advice = "Raise it, call `grow_when_full` or `drop_when_full` on the event, or use";
    panic_of(|| flooded(Event::pass(2)).update(STEP)).assert_mentions(&[advice]);

    let flood = |mut heals: CommandWriter<Heal>| heals.extend((0..2).map(Heal));
    let builder = logging().command(Command::new(1, heal)).phase(Phase::new("main").system(flood));
    panic_of(|| builder.build().unwrap().update(STEP))
        .assert_mentions(&["Raise it, call `grow_when_full` on the command, or use"]);
}

#[test]
fn a_loop_without_a_phase_runs_what_is_submitted() {
    let mut game = logging().command(Command::new(1, heal).external()).build().unwrap();
    for amount in 0..3 {
        game.submit(Heal(amount)).unwrap();
        assert_eq!(game.frame(), format!("heal{amount}"));
    }
}

#[test]
fn a_queue_may_grow() {
    let command = Command::new(1, heal).external().grow_when_full();
    let mut game = logging().command(command).phase(Phase::new("main")).build().unwrap();
    (0..3).for_each(|amount| game.submit(Heal(amount)).unwrap());
    assert_eq!(game.frame(), "heal0 heal1 heal2");
}

#[test]
fn each_allowance_permits_its_own_mistake() {
    let build = |event: Event<Hit>, last: System| {
        let phase = Phase::new("main").system(collide).commit(CommitPoint::PassEvents);
        let phase = phase.system(read("r")).commit(CommitPoint::PassEvents).system(last);
        logging().event(event).phase(phase).build().is_ok()
    };
    assert!(build(Event::pass(1), read("late").allow_empty_readers()));
    assert!(build(Event::pass(1).allow_empty_readers(), read("late")));
    assert!(!build(Event::pass(1).allow_lost_events(), read("late").allow_lost_events()));

    let writer = || System::new(collide);
    assert!(build(Event::pass(1), writer().allow_lost_events()));
    assert!(build(Event::pass(1).allow_lost_events(), writer()));
    assert!(!build(Event::pass(1).allow_empty_readers(), writer().allow_empty_readers()));
}

#[test]
fn a_handler_may_be_allowed_to_lose_events() {
    let command = || Command::new(1, |_: Heal, _: EventWriter<Hit>| {});
    let build = |command| {
        let pre = Phase::new("pre").system(collide).system(|_: CommandWriter<Heal>| {});
        let builder = logging().event(Event::<Hit>::phase(1)).command(command).phase(pre);
        builder.phase(Phase::new("main").system(read("r"))).phase(Phase::new("post")).build()
    };
    assert_refused(build(command()), ErrorKind::LostEvents, "reach no reader");
    // The host's commands can run at other flushes too, and one of those reaches the reader.
    let game = build(command().external()).unwrap();
    assert!(game.warnings().next().unwrap().contains("from some of them its `Hit` events"));
    assert_eq!(build(command().allow_lost_events()).unwrap().warnings().count(), 0);
}

#[test]
fn warnings_follow_the_schedule() {
    let builder = logging().event(Event::<Hit>::frame(1));
    let mut game = builder.phase(Phase::new("main").system(collide)).build().unwrap();
    assert_eq!(game.warnings().collect::<Vec<_>>(), ["`Hit` is written, but nothing reads it"]);
    game.add_system_after("collide", read("r")).unwrap();
    assert_eq!(game.warnings().count(), 0);
}

#[test]
fn a_pass_whose_filters_contradict_each_other_is_a_warning() {
    let phase = Phase::new("main").when(Mode::Running).pass(!Mode::Paused).pass(Mode::Paused);
    let game = logging().phase(phase.pass(!Mode::Any)).build().unwrap();
    assert_eq!(
        game.warnings().collect::<Vec<_>>(),
        ["no state passes all the filters of pass 2 of `main`, so it never runs"]
    );
}
