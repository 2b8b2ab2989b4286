//! Two ways to one value, which the builder must refuse at run time.

use crate::message;
use helios::dynamic::{Command, ErrorKind, Event, IntoSystem, Loop, Phase, System};
use helios::prelude::*;

type Alias = u32;

fn both<A, B>(_: &mut A, _: &B) {}

#[track_caller]
fn assert_refused<M>(system: impl IntoSystem<(), M>) {
    let error = Loop::builder()
        .resource(0_u32)
        .lend::<str>()
        .event(Event::<u8>::frame(1).external())
        .command(Command::new(1, |_: u16| {}))
        .phase(Phase::new("main").system(system))
        .build()
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Parameter, "{error}");
}

#[test]
fn the_builder_sees_through_aliases_tuples_and_generics() {
    assert_refused(|_: &mut u32, _: &mut Alias| {});
    assert_refused(|_: (&Time, (&u32,)), _: ((&mut u32,),)| {});
    assert_refused(both::<u32, Alias>);
    assert_refused(|_: EventWriter<u8>, _: (EventWriter<u8>,)| {});
    assert_refused(|_: CommandWriter<u16>, _: (CommandWriter<u16>,)| {});
    assert_refused(|_: &mut str| {});
}

#[test]
fn a_handlers_receiver_counts_as_a_borrow() {
    let handler = |_: &mut u32, _: u8, _: &Alias| {};
    let built = Loop::builder().resource(0_u32).command(Command::<u8>::new(1, handler)).build();
    assert_eq!(built.unwrap_err().kind(), ErrorKind::Parameter);
}

#[test]
fn a_channel_cannot_be_borrowed_as_its_payload() {
    let builder = Loop::builder().event(Event::<u8>::frame(1).external());
    let built = builder.phase(Phase::new("main").system(|_: &mut u8| {})).build();
    assert_eq!(built.unwrap_err().kind(), ErrorKind::Undeclared);
}

#[test]
fn a_system_that_is_not_send_stays_out_of_a_parallel_pass() {
    let shared = std::rc::Rc::new(());
    let phase = Phase::new("main").parallel_pass(()).system(move || drop(shared.clone()));
    assert_eq!(Loop::builder().phase(phase).build().unwrap_err().kind(), ErrorKind::Parameter);
}

#[test]
fn parallel_systems_that_share_a_resource_take_turns() {
    fn append<const N: u32>(numbers: &mut Vec<Alias>) {
        (0..1000).for_each(|_| numbers.push(N));
    }
    let phase = Phase::new("main").parallel_pass(());
    let phase = phase.system(System::parallel(append::<1>)).system(System::parallel(append::<2>));
    let mut game = Loop::builder().resource(Vec::<u32>::new()).phase(phase).build().unwrap();
    game.update(Duration::ZERO);
    assert_eq!(*game.resource::<Vec<u32>>().unwrap(), [[1; 1000], [2; 1000]].concat());
}

#[test]
fn a_lent_value_is_not_remembered_for_the_next_frame() {
    let phase = Phase::new("main").system(|text: &String| assert_eq!(text, "lent"));
    let mut game = Loop::builder().lend::<String>().phase(phase).build().unwrap();
    game.update_with(Duration::ZERO, &String::from("lent"));
    assert!(message(|| game.update(Duration::ZERO)).contains("must be lent to each frame"));
}
