//! Who gets the events of a stream, and when.

use crate::support::*;

#[test]
fn a_later_reader_gets_an_event_in_the_same_frame_and_an_earlier_one_in_the_next() {
    twins! {
        events { stream Hit[4] }
        pre { pass { read_as::<'a', Hit>, write::<Hit>, read_as::<'b', Hit> } }
        post { pass { write::<Hit>, read_as::<'c', Hit> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["a Hit[] b Hit[1] c Hit[1,2]", "a Hit[1,2] b Hit[2,3] c Hit[3,4]"]);
    });
}

#[test]
fn one_event_reaches_the_simulation_in_its_step_and_the_screen_in_its_frame() {
    twins! {
        events { stream Hit[1] }
        main fixed(hz = 100) { pass { read_as::<'a', Hit>, write::<Hit>, read_as::<'b', Hit> } }
        post { pass { read::<Hit> } }
    }
    on_both!(|game| {
        assert_frames!(game, [
            20 => "a Hit[] b Hit[1] a Hit[1] b Hit[2] Hit[1,2]",
            0 => "Hit[]",
            10 => "a Hit[2] b Hit[3] Hit[3]",
        ]);
    });
}

#[test]
fn a_system_gets_its_own_pushes_the_next_time_that_it_runs() {
    fn echo(log: &mut Log, hits: EventReader<Hit>, mut to: EventWriter<Hit>) {
        to.push(log.numbered());
        log.batch(&hits);
    }
    twins! { events { stream Hit[1] } main { pass { echo } } }
    on_both!(|game| assert_frames!(game, ["Hit[]", "Hit[1]", "Hit[2]"]));
}

#[test]
fn commit_points_do_nothing_to_a_stream() {
    twins! {
        events { stream Hit[1] }
        main { pass { write::<Hit> } commit commit(Structural | ApplyStates) pass { read::<Hit> } }
    }
    on_both!(|game| assert_frames!(game, ["Hit[1]", "Hit[2]"]));
}

#[test]
fn start_up_hooks_handlers_and_managers_push_to_a_stream() {
    twins! {
        events { stream Hit[8], stream Died[8] }
        commands { Spawn[1] => announce::<Spawn, Hit> }
        managers { |mut died: EventWriter<Died>| died.push(Died(0)) }
        startup { write::<Hit> }
        enter(Mode::Title) { write::<Hit> }
        pre { pass { order::<Spawn>, read_as::<'a', Hit> } }
        post { pass { read_as::<'b', Hit>, read::<Died> } }
    }
    on_both!(|game| {
        assert_frames!(
            game,
            ["a Hit[1,2] b Hit[1,2,3] Died[0,0,0]", "a Hit[3] b Hit[4] Died[0,0]"]
        );
    });
}

#[test]
fn a_skipped_reader_misses_only_what_waited_when_its_pass_began() {
    twins! {
        events { stream Hit[4] }
        pre { pass { write::<Hit> } }
        main { pass { write::<Hit>, read::<Hit> if !is_even_frame } }
    }
    on_both!(|game| assert_frames!(game, ["", "Hit[2,3,4]", "", "Hit[6,7,8]"]));
}

#[test]
fn every_kind_of_gate_skips_a_reader() {
    twins! {
        events { extern stream Key[1] }
        pre { pass(Mode::Running) { read_as::<'a', Key> } pass if !is_first_frame { read_as::<'b', Key> } }
        main(Mode::Running) fixed(hz = 100) { pass { read_as::<'c', Key> } }
        post(Mode::Running) { pass { read_as::<'d', Key> } }
    }
    on_both!(|game| {
        game.send(Key(1)).unwrap();
        assert_frames!(game, [0 => ""]);
        game.send(Key(2)).unwrap();
        game.set_state(Mode::Running);
        assert_frames!(game, ["a Key[2] b Key[2] c Key[2] d Key[2]"]);
    });
}

#[test]
fn events_wait_for_a_fixed_phase_with_no_step_due() {
    twins! {
        events { stream Hit[1] }
        pre { pass { write::<Hit> } }
        main fixed(hz = 100) { pass { read::<Hit> } }
    }
    on_both!(|game| assert_frames!(game, [5 => "", 5 => "Hit[1,2]", 20 => "Hit[3] Hit[]"]));
}

#[test]
fn a_held_stream_waits_for_each_reader() {
    twins! {
        resources { Gate }
        events { stream Hit[4, hold] }
        main { pass { write::<Hit> } pass { read_as::<'a', Hit>, read_as::<'b', Hit> if is_open } }
    }
    on_both!(|game| {
        assert_frames!(game, ["a Hit[1]", "a Hit[2]"]);
        *game.resource_mut::<Gate>() = Gate::Open;
        assert_frames!(game, ["a Hit[3] b Hit[1,2,3]", "a Hit[4] b Hit[4]"]);
    });
}

#[test]
fn conditions_read_before_the_systems_of_their_pass_run() {
    twins! {
        events { stream Hit[1] }
        main { pass { write::<Hit>, read::<Hit> if peek::<Hit> } }
    }
    on_both!(|game| assert_frames!(game, ["? Hit[] Hit[1]", "? Hit[1] Hit[2]"]));
}

#[test]
fn a_reader_that_runs_again_gets_only_what_is_new() {
    fn twice(score: &mut Score) -> ShouldRun {
        score.0 += 1;
        if score.0 % 2 == 1 { ShouldRun::YesAndCheckAgain } else { ShouldRun::Yes }
    }
    twins! {
        resources { Score }
        events { stream Hit[2] }
        main { pass if twice { read::<Hit>, write::<Hit> } }
    }
    on_both!(|game| assert_frames!(game, ["Hit[] Hit[1]", "Hit[2] Hit[3]"]));
}

#[test]
fn a_parallel_pass_gives_the_serial_result() {
    #[derive(Default)]
    struct Seen<const ID: u8>(Vec<u32>);
    impl<const ID: u8> Seen<ID> {
        fn update(&mut self, hits: EventReader<Hit>) {
            self.0.push(hits.iter().map(|hit| hit.0).sum());
        }
    }
    twins! {
        events { stream Hit[1] }
        main { parallel pass { Seen<0>, Seen<1>, write::<Hit>, Seen<2>, Seen<3> } }
    }
    let plan = Game::PLAN.to_string();
    assert!(plan.contains("group 3") && !plan.contains("group 4"), "{plan}");
    on_both!(|game| {
        (0..50).for_each(|_| game.update(TICK));
        let (early, late): (Vec<_>, Vec<_>) = (0..50).zip(1..=50).unzip();
        assert_eq!([&game.resource::<Seen<0>>().0, &game.resource::<Seen<1>>().0], [&early; 2]);
        assert_eq!([&game.resource::<Seen<2>>().0, &game.resource::<Seen<3>>().0], [&late; 2]);
    });
}

#[test]
fn the_host_reads_what_systems_pushed_in_the_last_frame_and_never_what_it_sent() {
    twins! {
        events { extern stream Key[4] }
        main { pass { write::<Key> if is_even_frame, read::<Key> } }
    }
    on_both!(|game| {
        game.send(Key(70)).unwrap();
        assert_eq!(game.events::<Key>(), []);
        assert_frames!(game, ["Key[70,1]"]);
        game.send(Key(71)).unwrap();
        assert_eq!(game.events::<Key>(), [Key(1)]);
        assert_frames!(game, ["Key[71]"]);
        assert_eq!(game.events::<Key>(), []);
    });
}

#[test]
fn the_host_can_be_the_only_reader() {
    twins! {
        events { extern stream Key[1] }
        main fixed(hz = 100, max_steps = 2) { pass { write::<Key> } }
    }
    on_both!(|game| {
        for first in (1..40).step_by(2) {
            game.send(Key(0)).unwrap();
            game.update(ms(20));
            assert_eq!(game.events::<Key>(), [Key(first), Key(first + 1)]);
        }
    });
}

#[test]
fn the_host_gets_what_start_up_pushed_if_update_ran_it() {
    twins! {
        events { extern stream Key[2] }
        startup { write::<Key> }
        main { pass { write::<Key>, ignore::<Key> } }
    }
    on_both!(|game| {
        game.update(TICK);
        assert_eq!(game.events::<Key>(), [Key(1), Key(2)]);
    });
    on_both!(|game| {
        game.start();
        assert_eq!(game.events::<Key>(), [Key(1)]);
        game.update(TICK);
        assert_eq!(game.events::<Key>(), [Key(2)]);
    });
}

#[test]
fn the_new_keywords_are_still_ordinary_names() {
    mod stream {
        pub use crate::support::{Hit, a as shutdown};
    }
    named_systems!(shutdown, hold, pace, step);
    twins! {
        events { stream stream::Hit[1] }
        phase shutdown { pass { stream::shutdown, shutdown, hold, pace, step } }
        phase stream { pass { write::<stream::Hit>, read::<stream::Hit> } }
    }
    on_both!(|game| assert_frames!(game, ["a shutdown hold pace step Hit[1]"]));
}
