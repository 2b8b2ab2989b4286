//! What can be a system, and what it can take.

use crate::support::*;

#[derive(Default)]
struct Odometer(u32);

impl Odometer {
    fn update(&mut self, log: &mut Log) {
        self.0 += 1;
        log.note(self.0);
    }

    fn double(&mut self) {
        self.0 *= 2;
    }

    fn flush(&self, log: &mut Log) {
        log.note(format_args!("({})", self.0));
    }
}

#[test]
fn a_type_name_declares_one_instance_that_its_methods_share() {
    twins! {
        pre { pass { Odometer, Odometer::double } }
        main { pass { Odometer } }
    }
    on_both!(|game| assert_frames!(game, ["1 3", "4 9"]));
}

#[test]
fn a_type_name_takes_an_initialiser_in_place() {
    twins! {
        fn new(start: u32);
        main { pass { Odometer, Odometer = Odometer(start) if is_first_frame } }
    }
    on_both!({
        let mut game = Loop::new(40);
        assert_frames!(game, ["41 42", "43"]);
    });
}

#[test]
fn a_type_name_uses_the_declared_resource_and_flushes_under_managers() {
    twins! {
        resources { Odometer = Odometer(10) }
        managers { Odometer }
        startup { Odometer }
        enter(Mode::Title) { Odometer }
        main { pass { Odometer } }
    }
    on_both!(|game| assert_frames!(game, ["11 (11) 12 (12) 13 (13)"]));
}

#[test]
fn a_system_takes_sixteen_parameters_and_more_in_nested_tuples() {
    struct Part<const N: u32>;
    #[expect(clippy::too_many_arguments, reason = "this is the limit")]
    fn sixteen(
        _: &Part<1>,
        _: &Part<1>,
        _: &Part<1>,
        _: &Part<1>,
        _: &Part<1>,
        _: &Part<1>,
        _: &Part<1>,
        _: &Part<1>,
        _: &Part<1>,
        _: &Part<1>,
        _: &Part<1>,
        _: &Part<1>,
        _: &mut Part<2>,
        (): (),
        (score,): (&Score,),
        (time, (log, mode)): (&Time, (&mut Log, &Mode)),
    ) {
        log.note(format_args!("{score:?} {} {mode:?}", time.frame()));
    }
    twins! {
        resources { Score = Score(3), Part<1> = Part, Part<2> = Part }
        states { Mode }
        main { pass { sixteen } }
    }
    on_both!(|game| assert_frames!(game, ["Score(3) 0 Title"]));
}

#[test]
fn time_is_zero_in_start_up_and_then_counts_deltas_and_frames() {
    fn show(log: &mut Log, time: &Time) {
        let (delta, elapsed, dropped) = (time.delta(), time.elapsed(), time.dropped());
        let (narrow, wide, alpha) = (time.delta_secs(), time.delta_secs_f64(), time.alpha());
        log.note(format_args!("#{} {delta:?} {elapsed:?} {dropped:?}", time.frame()));
        log.note(format_args!("{narrow} {wide} {alpha}"));
    }
    twins! {
        startup { show }
        main { pass { show } }
    }
    on_both!(|game| {
        assert_frames!(game, [250 => "#0 0ns 0ns 0ns 0 0 0 #0 250ms 250ms 0ns 0.25 0.25 0"]);
        assert_frames!(game, [500 => "#1 500ms 750ms 0ns 0.5 0.5 0"]);
        assert_eq!((game.time().frame(), game.time().elapsed()), (1, ms(750)));
        game.update(Duration::MAX);
        assert_eq!(game.time().elapsed(), Duration::MAX);
    });
}

#[test]
fn a_reader_is_a_copyable_slice_that_iterates_by_reference() {
    fn inspect(log: &mut Log, keys: EventReader<Key>) {
        let copy = keys;
        for key in keys {
            let key: &Key = key;
            log.note(key.0);
        }
        assert_eq!(*copy, keys[..]);
        log.note(copy.len());
    }
    twins! {
        events { extern frame Key[4] }
        main { pass { inspect } }
    }
    on_both!(|game| {
        game.send(Key(7)).unwrap();
        game.send(Key(8)).unwrap();
        assert_frames!(game, ["7 8 2"]);
    });
}

#[test]
fn values_need_no_derive_and_may_be_unsendable_or_empty() {
    use std::rc::Rc;

    struct Shared(Rc<str>);
    struct Said(Rc<str>);
    struct Ping;
    struct Print(Rc<str>);
    impl Print {
        fn execute(self, log: &mut Log) {
            log.note(self.0);
        }
    }
    fn say(shared: &Shared, mut said: EventWriter<Said>, mut pings: EventWriter<Ping>) {
        said.push(Said(Rc::clone(&shared.0)));
        pings.extend([Ping, Ping]);
        assert!(pings.try_push(Ping).is_err());
    }
    fn relay(said: EventReader<Said>, pings: EventReader<Ping>, mut to: CommandWriter<Print>) {
        to.extend(pings.iter().map(|_| Print(Rc::clone(&said[0].0))));
    }
    twins! {
        resources { Shared = Shared("hi".into()) }
        events { pass Said[1], pass Ping[2] }
        commands { Print[2] }
        main { pass { say } commit pass { relay } }
    }
    on_both!(|game| {
        assert_frames!(game, ["hi hi"]);
        assert_eq!(Rc::strong_count(&game.resource::<Shared>().0), 1);
    });
}

#[test]
fn generic_types_and_systems_work_everywhere() {
    struct Pool<T>(Vec<T>);
    struct Added<T>(T);
    struct Add<T>(T);
    impl<T> Default for Pool<T> {
        fn default() -> Self {
            Self(Vec::new())
        }
    }
    impl<T: Numbered> Pool<T> {
        fn update(&mut self, log: &mut Log, mut adds: CommandWriter<Add<T>>) {
            log.batch(&self.0);
            adds.push(Add(log.numbered()));
        }
        fn flush(&mut self) {
            self.0.reverse();
        }
        fn keep(&mut self, added: &Added<T>) {
            self.0.push(T::new(added.0.number()));
        }
        fn is_empty(&self) -> bool {
            self.0.is_empty()
        }
    }
    impl<T> Add<T> {
        fn execute(self, mut added: EventWriter<Added<T>>) {
            added.push(Added(self.0));
        }
    }
    twins! {
        resources { std::collections::BTreeMap<u8, Vec<u8>>, [u8; 2], (u8, u16) }
        events {
            immediate Added<Hit>[1] => [Pool::<Hit>::keep],
            immediate Added<Key>[1] => [Pool::<Key>::keep],
        }
        commands { Add<Hit>[1], Add<Key>[1] => Add::<Key>::execute }
        managers { Pool<Hit> }
        main { pass { Pool<Hit>, Pool<Key> if Pool::<Key>::is_empty } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Hit[] Key[]", "Hit[1]", "Hit[1,3]", "Hit[3,1,4]"]);
        assert_eq!(game.resource::<Pool<Key>>().0, [Key(2)]);
        assert_eq!(game.resource::<[u8; 2]>(), &[0, 0]);
    });
}

#[test]
fn a_system_may_come_from_another_crate() {
    twins! {
        resources { Vec<u8> = vec![1, 2], hecs::World }
        main { pass { Vec::<u8>::clear, hecs::World::clear } }
    }
    on_both!(|game| {
        game.resource_mut::<hecs::World>().spawn((1_u8,));
        game.update(TICK);
        assert!(game.resource::<Vec<u8>>().is_empty());
        assert!(game.resource::<hecs::World>().is_empty());
    });
}
