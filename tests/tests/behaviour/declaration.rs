//! The forms that a declaration can take.

use crate::support::*;

#[test]
fn phases_alone_define_game_loop() {
    #[derive(Default)]
    struct Counter(u32);
    impl Counter {
        fn update(&mut self) {
            self.0 += 1;
        }
    }
    gameloop! {
        pre {
            pass(Mode::Any) { Counter }
            commit(Structural)
            pass(Mode::Running) { Counter }
        }
    }
    let mut game = GameLoop::new();
    game.update(TICK);
    assert_eq!(game.resource::<Counter>().0, 1);
}

#[test]
fn resources_are_built_in_written_order_and_may_borrow_named_ones() {
    struct Stamp<const ID: u8>(usize);
    fn stamp<const ID: u8>(order: &mut Vec<u8>) -> Stamp<ID> {
        order.push(ID);
        Stamp(order.len())
    }
    twins! {
        fn new(first: u8, name: String);
        resources { order: Vec<u8> = vec![first], Stamp<2> = stamp(&mut order) }
        resources { one: Stamp<1> = stamp(&mut order), usize = one.0, String = name }
        main {}
    }
    on_both!({
        let game = Loop::new(9, "moved".to_owned());
        assert_eq!(game.resource::<Vec<u8>>(), &[9, 2, 1]);
        assert_eq!((*game.resource::<usize>(), game.resource::<String>().as_str()), (3, "moved"));
    });
}

#[test]
fn list_sections_repeat_and_may_be_empty_or_end_in_a_comma() {
    twins! {
        resources {}
        states { Mode, }
        states { Weather }
        events {}
        events { immediate Flash[1] => [hear::<Flash>,], }
        events { immediate Sound[1,] => [hear::<Sound>] }
        commands { Spawn[1], }
        commands { Damage[1] }
        managers {}
        startup { a, }
        startup { b }
        enter(Mode::Title) {}
        main(Mode::Title, Weather::Clear,) fixed(hz = 100, max_steps = 2,) {
            pass {}
            pass { write::<Sound>, write::<Flash>, order::<Damage>, order::<Spawn>, }
        }
    }
    on_both!(|game| assert_frames!(game, ["a b Damage(3) Spawn(4) Flash(2) Sound(1)"]));
}

#[test]
fn capacities_are_constant_expressions_and_their_options_combine() {
    const PLAYERS: usize = 4;
    const fn twice(count: usize) -> usize {
        count * 2
    }
    twins! {
        events {
            extern frame Hit[PLAYERS * 3 + 1, hold, grow],
            extern frame Key[twice(PLAYERS), drop, hold],
            extern frame Died[if PLAYERS > 1 { 1 << 4 } else { 1 }],
        }
        commands { extern Spawn[size_of::<u16>(), grow] }
        main {}
    }
    on_both!({
        let capacities: Vec<_> = Loop::new().stats().iter().map(|row| row.capacity).collect();
        assert_eq!(capacities, [13, 8, 16, 2]);
    });
}

#[test]
fn an_entry_takes_every_part_at_once() {
    struct Banner(&'static str);
    impl Banner {
        fn update(&self, log: &mut Log) {
            log.note(self.0);
        }
    }
    twins! {
        main {
            pass {
                a after title,
                title: Banner = Banner("hello") before a after greet if !is_first_frame,
                greet: |log: &mut Log| { log.note("hi") } after b if is_even_frame,
                b,
            }
        }
    }
    on_both!(|game| assert_frames!(game, ["b hi a", "b hello a"]));
}

#[test]
fn a_closure_from_a_users_macro_ends_where_it_ended_there() {
    const FIRST: u64 = 0;
    macro_rules! make_loop {
        ($condition:expr) => {
            twins! { main { pass if $condition { a } pass { b if !$condition, c } } }
        };
    }
    make_loop!(|time: &Time| time.frame() == FIRST);
    on_both!(|game| assert_frames!(game, ["a c", "b c"]));
}

#[test]
fn a_users_macro_can_supply_any_part() {
    macro_rules! make_loop {
        ($visibility:vis $name:ident, $Event:ty, $capacity:expr, $state:path, $system:path,
         $Resource:ty = $value:expr, $condition:path, $closure:expr, $argument:ident) => {
            gameloop! {
                #[cfg_attr(feature = "dynamic", dynamic(Twin))]
                $visibility struct $name;
                fn new($argument: u32, extra: u32);
                resources { Log, $Resource = $value, u32 = extra }
                events { pass $Event[$capacity * 2] }
                main {
                    pass($state) if $condition { $system after write::<$Event>, write::<$Event> }
                    commit
                    pass { read::<$Event>, $closure }
                }
            }
        };
    }
    make_loop!(
        Game,
        Hit,
        1 + 2,
        Mode::Title,
        a,
        Score = Score(extra + 1),
        is_first_frame,
        |log: &mut Log, score: &Score, extra: &u32| log.note(score.0 + extra),
        extra
    );
    on_both!({
        let mut game = Loop::new(1, 40);
        assert_frames!(game, ["a Hit[1] 42", "Hit[] 42"]);
        assert_eq!(game.stats()[0].capacity, 6);
    });
}

mod two_loops {
    use crate::support::*;

    #[derive(Default)]
    struct Secret(u32);
    struct Whisper;

    #[derive(Clone, Copy, Default, State)]
    enum Stealth {
        #[default]
        Hidden,
    }

    gameloop! {
        /// A public loop over private types.
        #[cfg_attr(feature = "dynamic", dynamic(DynClient))]
        pub struct Client;
        resources { Log, Secret }
        events { pass Whisper[1] }
        main {
            pass(Stealth::Hidden) { |mut whispers: EventWriter<Whisper>| whispers.push(Whisper) }
            commit
            pass { |_: EventReader<Whisper>, secret: &mut Secret| secret.0 += 1, a }
        }
    }

    gameloop! {
        pub(super) struct Server;
        resources { Secret = Secret(100), Log }
        main { pass { b } }
    }

    impl Client {
        pub fn secret(&self) -> u32 {
            self.resource::<Secret>().0
        }
    }
}

#[test]
fn two_loops_share_a_module_and_private_types_and_take_the_users_own_methods() {
    let (mut client, mut server) = (two_loops::Client::new(), two_loops::Server::new());
    assert_frames!(client, ["a"]);
    assert_frames!(server, ["b"]);
    #[cfg(feature = "dynamic")]
    {
        let mut twin = two_loops::DynClient::new();
        assert_frames!(twin, ["a"]);
    }
    assert_eq!(client.secret(), 1);
}

#[test]
fn a_loop_can_be_a_resource_of_another() {
    fn step(inner: &mut two_loops::Client, time: &Time) {
        inner.update(time.delta());
    }
    twins! {
        resources { two_loops::Client = two_loops::Client::new() }
        main fixed(hz = 200) { pass { step } }
    }
    on_both!(|game| {
        game.update(TICK);
        assert_eq!(game.resource::<two_loops::Client>().secret(), 2);
    });
}

#[test]
fn any_closure_form_ends_where_the_entry_does() {
    twins! {
        resources { Score }
        main {
            pass {
                move |score: &mut Score| score.0 = u32::from(score.0 < 1) | 2 after a,
                |log: &mut Log| -> () { log.note('x') } if is_first_frame,
                |(log, score): (&mut Log, &Score)| if score.0 > 0 { log.note(score.0) },
                a if !(|score: &Score| score.0 > 0),
                |log: &mut Log, score: &Score| log.note(score.0) if (|| true),
            }
        }
    }
    on_both!(|game| assert_frames!(game, ["x a 3", "3 2"]));
}

#[test]
fn paths_may_be_qualified_and_types_aliased() {
    trait Tick {
        fn tick(log: &mut Log) {
            log.note("tick");
        }
    }
    impl Tick for Score {}
    type Stage = Mode;
    type Blow = Hit;
    twins! {
        events { pass Blow[1] }
        main {
            pass(Stage::Title, crate::support::Weather::Clear) {
                <Score as Tick>::tick, Score::tick, self::a, write::<Hit>,
            }
            commit
            pass if crate::support::is_first_frame { read::<Blow> }
        }
    }
    on_both!(|game| assert_frames!(game, ["tick tick a Hit[1]"]));
}
