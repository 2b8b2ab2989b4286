//! One generic host, for a compiled loop, its twin and a loop from the builder.

use helios::dynamic::{self, Loop, Phase};
use helios::plan::{Access, ChannelKind, Node, Place};
use helios::prelude::*;
use helios::{AnyLoop, CommitPoint, Plan, Refused, Runs};

#[derive(Clone, Copy, Debug, PartialEq, State)]
enum Mode {
    Walking,
    Resting,
}

#[derive(Clone, Copy, Debug, PartialEq, State)]
enum Unknown {
    Only,
}

struct Step(u32);
#[derive(Debug, PartialEq)]
struct Key(char);
#[derive(Debug, PartialEq)]
struct Moved;

fn walk(keys: EventReader<Key>, step: &Step, metres: &mut u32, mut moves: EventWriter<Moved>) {
    *metres += step.0 * u32::try_from(keys.len()).unwrap();
    moves.push(Moved);
}

fn draw(moves: EventReader<Moved>, metres: &u32, screen: &mut String) -> Result<(), usize> {
    *screen = metres.to_string();
    Err(moves.len())
}

fn teleport(by: i8, metres: &mut u32) {
    *metres += u32::from(by.unsigned_abs());
}

gameloop! {
    #[dynamic(Twin)]
    struct Game;
    fn update(step: &Step, screen: &mut String) -> Result<(), usize>;
    resources { u32 }
    states { Mode = Mode::Walking }
    events { extern frame Key[1], pass Moved[1] }
    commands { extern i8[1] => teleport }
    main { pass(Mode::Walking) { walk } commit pass { draw } }
}

fn built() -> Loop<Result<(), usize>> {
    let main = Phase::new("main").pass(Mode::Walking).system(walk).commit(CommitPoint::PassEvents);
    (Loop::fallible_builder().lend::<Step>().lend_mut::<String>())
        .resource(0_u32)
        .state(Mode::Walking)
        .event(dynamic::Event::<Key, _>::frame(1).external())
        .event(dynamic::Event::<Moved, _>::pass(1))
        .command(dynamic::Command::<i8, _>::new(1, teleport).external())
        .phase(main.pass(()).system(draw))
        .build()
        .unwrap()
}

fn host(mut game: impl for<'a> Runs<(&'a Step, &'a mut String), Result<(), usize>>) {
    assert_eq!(game.try_send(Key('w')), Ok(()));
    assert_eq!(game.try_send(Key('w')), Err(Refused::Full(Key('w'))));
    assert_eq!(game.try_send(Moved), Err(Refused::NotExternal(Moved)));
    assert_eq!(game.try_send(1_i8), Err(Refused::NotExternal(1)));
    assert_eq!((game.try_events(), game.try_events::<Moved>()), (Some(&[Key('w')][..]), None));
    assert_eq!([game.try_submit(9_i8), game.try_submit(8_i8)], [Ok(()), Err(Refused::Full(8))]);
    assert_eq!(game.try_submit(Key('w')), Err(Refused::NotExternal(Key('w'))));
    *game.try_resource_mut::<u32>().unwrap() = 10;

    let mut screen = String::new();
    assert_eq!(game.run_frame(Duration::from_secs(1), (&Step(5), &mut screen)), Err(1));
    assert_eq!((&*screen, game.try_resource::<u32>()), ("24", Some(&24)));
    assert!(game.try_resource::<Mode>().is_none() && game.try_resource_mut::<String>().is_none());

    assert_eq!(game.try_set_state(Mode::Resting), Ok(()));
    assert_eq!(game.try_set_state(Unknown::Only), Err(Refused::NotAState(Unknown::Only)));
    assert_eq!(game.run_frame(Duration::from_secs(1), (&Step(5), &mut screen)), Err(0));
    assert_eq!((game.try_state(), game.try_state::<Unknown>()), (Some(Mode::Resting), None));
    assert_eq!(game.time().elapsed().as_secs(), 2);
    assert!(game.stats().iter().map(|channel| channel.high_water).eq([1, 1, 1]));
    assert_eq!(game.with_plan(|plan| plan.phases().flat_map(|phase| phase.passes()).count()), 2);
}

#[test]
fn one_host_runs_every_kind_of_loop() {
    host(Game::new());
    host(Twin::new());
    host(built());
}

#[test]
fn one_host_starts_and_shuts_down_every_kind_of_loop() {
    fn host(mut game: impl for<'a> Runs<(&'a mut String,), ()>) -> String {
        let mut log = String::new();
        for _ in 0..2 {
            game.start((&mut log,));
        }
        log.push_str(", ");
        for _ in 0..2 {
            game.shutdown((&mut log,));
        }
        log
    }
    fn open(log: &mut String) {
        log.push_str("open");
    }
    fn close(log: &mut String) {
        log.push_str("close");
    }
    gameloop! {
        #[dynamic(Twin)]
        struct Game;
        fn update(log: &mut String);
        startup { open }
        shutdown { close }
    }
    gameloop! {
        struct WithoutSection;
        fn update(log: &mut String);
        states { Mode = Mode::Walking }
        startup { open }
        exit(Mode::Walking) { close }
    }
    let built = Loop::builder().lend_mut::<String>().startup(open).shutdown(close).build().unwrap();
    let logs = [host(Game::new()), host(Twin::new()), host(built), host(WithoutSection::new())];
    assert_eq!(logs, ["open, close"; 4]);
}

struct Page<'a>(&'a str);

gameloop! {
    struct Borrowing;
    fn update(page: &Page<'_>, out: &mut dyn std::fmt::Write, bytes: &'static [u8]);
    main { pass { |page: &Page, out: &mut dyn std::fmt::Write| out.write_str(page.0).unwrap() } }
}

#[test]
fn a_lent_value_may_borrow_or_be_a_trait_object() {
    let (text, mut out) = (String::from("text"), String::new());
    Borrowing::new().run_frame(Duration::ZERO, (&Page(&text), &mut out, b""));
    assert_eq!(out, "text");
}

struct Sim;

fn is_moving(moves: EventReader<Moved>) -> bool {
    !moves.is_empty()
}

fn early(_: EventWriter<Moved>, _: CommandWriter<i8>) {}
fn late(_: (EventReader<Moved>, EventWriter<Moved>), _: NextState<Mode>) {}

gameloop! {
    struct Planned;
    resources { u32 }
    states { Mode = Mode::Walking }
    commands { i8[3] => teleport }
    events { #[allow(lost_events)] pass Moved[2] }
    exit(!Mode::Walking) { rest: |_: &Time| {} }
    main(Mode::Walking) fixed(hz = 60, max_steps = 2, pace = Sim) {
        pass { early }
        commit(Structural)
        parallel pass(Mode::Any) { late }
        commit
        pass if is_moving {}
    }
}

#[test]
fn a_plan_can_be_walked_as_data() {
    const PLAN: Plan<'_> = Planned::PLAN;
    let main = PLAN.phases().next().unwrap();
    assert_eq!(
        (PLAN.name(), main.name(), main.max_steps(), main.pace()),
        ("Planned", "main", Some(2), Some("Pace<Sim>"))
    );
    assert!(main.filter().flat_map(|mask| mask.variants()).eq(["Walking"]));
    assert!(matches!(main.nodes().nth(1), Some(Node::Commit(CommitPoint::Structural))));
    let passes = main.passes().map(|pass| {
        let names = pass.conditions().chain(pass.systems()).map(|system| system.name());
        (pass.number(), pass.is_parallel(), pass.filter().count(), names.collect::<String>())
    });
    assert!(passes.eq([
        (1, false, 0, "early".into()),
        (2, true, 1, "late".into()),
        (3, false, 0, "is_moving".into())
    ]));

    let system = |name| PLAN.systems().find(|system| system.name() == name).unwrap();
    let parameters = system("late").parameters().map(|it| (it.name, it.access));
    assert!(parameters.eq([
        ("Moved", Access::EventReader),
        ("Moved", Access::EventWriter),
        ("Mode", Access::NextState)
    ]));
    assert!(
        matches!(system("rest").place(), Place::Exit(mask) if mask.state() == "Mode" && mask.variants().eq(["Resting"]))
    );
    assert!(
        matches!(system("teleport").place(), Place::Handler(command) if command.name() == "i8")
    );
    assert!(
        matches!(system("is_moving").place(), Place::Condition(pass) if pass.phase().name() == "main")
    );

    let channels = PLAN.channels().map(|it| (it.kind(), it.capacity(), it.is_external()));
    assert!(channels.eq([(ChannelKind::Pass, 2, false), (ChannelKind::Command, 3, false)]));
    let routes = PLAN
        .channels()
        .flat_map(|channel| channel.routes())
        .map(|(from, to)| (from.name(), to.name()));
    assert!(routes.eq([("early", "late"), ("late", "is_moving"), ("early", "teleport")]));
    assert_eq!(format!("{:?}", system("late")), "late (pass 2 of main)");
}
