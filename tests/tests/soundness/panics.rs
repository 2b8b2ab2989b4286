//! A panic at each place where the loop calls the user's code.

use helios_tests::panics::catch;

use crate::message;
use helios::dynamic::{Event, Loop, Phase};
use helios::prelude::*;

use crate::busy::{Busy, DELIVERED, Payload, busy};
use crate::tracked::{Moment, Tracked, defuse, live, panic_after};

busy!(loops: crate::tracked::Tracked);

/// Has the first `moment` in `work` panic, then the second, and so on until none is left. After
/// each, `afterwards` gets what `prepare` made, and every value must be dropped exactly once.
fn at_every<T>(
    moment: Moment,
    prepare: impl Fn() -> T,
    work: impl Fn(&mut T),
    afterwards: impl Fn(&mut T),
) {
    for count in 0.. {
        let mut subject = prepare();
        panic_after(count, moment);
        let finished = catch(|| work(&mut subject)).is_none();
        defuse();
        afterwards(&mut subject);
        drop(subject);
        assert_eq!(live(), 0, "after a panic at moment {count}");
        if finished {
            return assert!(count > 0, "nothing panicked");
        }
    }
}

fn interrupt_frames(moment: Moment) {
    fn interrupt<Game: Busy>(moment: Moment) {
        at_every(moment, Game::build, Game::play, Game::poke);
    }
    interrupt::<loops::Heap>(moment);
    interrupt::<loops::Inline>(moment);
    interrupt::<loops::Twin>(moment);
}

fn filled<Game: Busy>() -> Game {
    let mut game = Game::build();
    game.play();
    game.frame();
    game.poke();
    game
}

#[test]
fn any_system_handler_or_listener_may_panic() {
    interrupt_frames(Moment::Use);
}

#[test]
fn any_destructor_may_panic_in_a_frame() {
    interrupt_frames(Moment::Drop);
}

#[test]
fn any_destructor_may_panic_as_the_loop_is_dropped() {
    fn interrupt<Game: Busy>() {
        at_every(Moment::Drop, || Some(filled::<Game>()), |game| drop(game.take()), |_| {});
    }
    interrupt::<loops::Heap>();
    interrupt::<loops::Inline>();
    interrupt::<loops::Twin>();
}

#[test]
fn any_clone_may_panic_in_a_snapshot() {
    fn interrupt<Game: Busy + Clone>() {
        at_every(Moment::Clone, filled::<Game>, |game| drop(game.clone()), Game::play);
    }
    interrupt::<loops::Heap>();
    interrupt::<loops::Inline>();
}

#[test]
fn a_restore_that_has_panicked_can_be_made_again() {
    fn interrupt<Game: Busy + Clone>(moment: Moment, prepare: fn() -> [Game; 2]) {
        let restore = |[game, source]: &mut [Game; 2]| game.clone_from(source);
        at_every(moment, prepare, restore, |[game, _]| {
            game.poke();
            game.clone_from(&Game::build());
            game.play();
            assert_eq!(game.seen(), DELIVERED);
        });
    }
    interrupt::<loops::Heap>(Moment::Clone, || [Busy::build(), filled()]);
    interrupt::<loops::Inline>(Moment::Clone, || [Busy::build(), filled()]);
    interrupt::<loops::Heap>(Moment::Drop, || [filled(), Busy::build()]);
    interrupt::<loops::Inline>(Moment::Drop, || [filled(), Busy::build()]);
}

#[test]
fn submit_stays_in_bounds_after_a_clone_has_panicked() {
    gameloop! {
        #[derive(Clone)]
        struct Game;
        commands { extern Tracked[1, grow] => |_: Tracked| {} }
        main {}
    }
    let submit = |game: &mut Game, count| {
        (0..count).for_each(|_| assert!(game.submit(Tracked::new()).is_ok()));
    };
    let (mut small, mut large) = (Game::new(), Game::new());
    submit(&mut large, 128);
    panic_after(127, Moment::Clone);
    message(|| small.clone_from(&large));

    submit(&mut small, 2);
    assert!(small.stats()[0].capacity >= 129);
    drop((small, large));
    assert_eq!(live(), 0);
}

#[test]
fn a_conversion_of_an_error_may_panic() {
    struct Raw(Tracked);
    struct Failure;
    impl From<Raw> for Failure {
        fn from(Raw(_dropped): Raw) -> Self {
            panic!("no conversion")
        }
    }
    gameloop! {
        #[dynamic(Twin)]
        struct Game;
        fn update() -> Result<(), Failure>;
        main { pass { || Err(Raw(Tracked::new())) } }
    }
    assert_eq!(message(|| Game::new().update(Duration::ZERO)), "no conversion");
    assert_eq!(message(|| Twin::new().update(Duration::ZERO)), "no conversion");
    assert_eq!(live(), 0);
}

#[test]
fn a_panic_in_a_parallel_pass_waits_for_the_other_systems() {
    fn fill(numbers: &mut Vec<u32>, mut commands: CommandWriter<String>) {
        numbers.extend(0..10_000);
        commands.extend(["one", "two"].map(String::from));
    }
    gameloop! {
        #[dynamic(Twin)]
        struct Game;
        resources { Vec<u32> }
        commands { String[1, grow] => |_: String| {} }
        main { parallel pass { || panic!("beside it"), fill } }
    }
    let (mut game, mut twin) = (Game::new(), Twin::new());
    assert_eq!(message(|| game.update(Duration::ZERO)), "beside it");
    assert_eq!(message(|| twin.update(Duration::ZERO)), "beside it");
    assert_eq!([game.resource::<Vec<u32>>().len(), twin.resource::<Vec<u32>>().len()], [10_000; 2]);
}

#[test]
fn any_destructor_may_panic_in_an_edit() {
    interrupt_an_edit(Event::frame);
    interrupt_an_edit(Event::stream);
}

#[test]
fn any_destructor_may_panic_as_a_state_discards_events() {
    #[derive(Clone, Copy, Default, State)]
    enum Door {
        #[default]
        Shut,
        Open,
    }
    type Flow = (Tracked,);
    fn write(mut batched: EventWriter<Tracked>, mut flow: EventWriter<Flow>) {
        batched.push(Tracked::new());
        flow.push((Tracked::new(),));
    }
    gameloop! {
        struct Game;
        events { extern frame Tracked[4, hold] in Door::Shut, extern stream Flow[4, hold] in Door::Shut }
        main {
            pass { write }
            pass if (|time: &Time| time.frame() == 1) { |mut door: NextState<Door>| door.set(Door::Open) }
            commit(ApplyStates)
            pass if (|| false) { |_: EventReader<Tracked>, _: EventReader<Flow>| {} }
        }
    }
    let play = |game: &mut Game| (0..3).for_each(|_| game.update(Duration::ZERO));
    at_every(Moment::Drop, Game::new, play, |game| {
        (0..9).for_each(|_| drop((game.send(Tracked::new()), game.send((Tracked::new(),)))));
        game.events::<Tracked>().iter().for_each(Tracked::check);
        game.events::<Flow>().iter().for_each(|flow| flow.0.check());
    });
}

fn interrupt_an_edit(event: fn(usize) -> Event<Tracked>) {
    fn reader(_: EventReader<Tracked>) {}
    let prepare = || {
        let mut game = Loop::builder()
            .event(event(4).external().hold())
            .phase(Phase::new("main").pass_if(|| false).system(reader))
            .build()
            .unwrap();
        (0..3).for_each(|_| game.send(Tracked::new()).unwrap());
        (0..2).for_each(|_| game.update(Duration::ZERO));
        game
    };
    at_every(
        Moment::Drop,
        prepare,
        |game| {
            game.remove_system("reader").unwrap();
            // A stream may leave the dropping to its next frame.
            game.update(Duration::ZERO);
        },
        |game| {
            game.add_system("main", 1, reader).unwrap();
            game.send(Tracked::new()).unwrap();
            game.events::<Tracked>().unwrap().iter().for_each(Tracked::check);
        },
    );
}
