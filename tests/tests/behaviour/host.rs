//! What the host can do between frames.

use crate::support::*;

#[test]
fn resources_can_be_read_and_changed_between_frames() {
    twins! {
        resources { Score = Score(1) }
        main { pass { |score: &mut Score| score.0 *= 2 } }
    }
    on_both!(|game| {
        game.resource_mut::<Score>().0 += 2;
        game.update(TICK);
        assert_eq!(game.resource::<Score>(), &Score(6));
    });
}

#[test]
fn run_calls_a_function_or_a_capturing_closure_and_returns_its_result() {
    fn bump(score: &mut Score, (mode, time): (&Mode, &Time)) -> (Mode, Duration) {
        score.0 += 1;
        (*mode, time.elapsed())
    }
    twins! {
        resources { Score }
        states { Mode = Mode::Paused }
        main {}
    }
    on_both!(|game| {
        game.update(TICK);
        assert_eq!(game.run(bump), (Mode::Paused, TICK));

        let mut drawn = Vec::new();
        game.run(|score: &Score| drawn.push(score.0));
        assert_eq!(game.run(move || drawn), [1]);
    });
}

#[test]
fn set_state_takes_effect_at_the_start_of_the_next_frame() {
    twins! {
        enter(Mode::Title) { a }
        enter(Mode::Paused) { b }
        enter(Mode::Running) { c }
        main { pass { show_mode } }
    }
    on_both!(|game| {
        game.set_state(Mode::Paused);
        game.set_state(Mode::Running);
        assert_eq!(game.state::<Mode>(), Mode::Title);
        assert_frames!(game, ["a c Running"]);
        assert_eq!(game.state::<Mode>(), Mode::Running);
    });
}

#[test]
fn events_shows_what_the_next_frame_will_read() {
    twins! {
        events { extern frame Key[4] }
        main { pass { read::<Key>, write::<Key> } }
    }
    on_both!(|game| {
        assert_eq!(game.events::<Key>(), []);
        game.send(Key(7)).unwrap();
        assert_eq!(game.events::<Key>(), [Key(7)]);
        assert_frames!(game, ["Key[7]"]);
        game.send(Key(8)).unwrap();
        assert_eq!(game.events::<Key>(), [Key(1), Key(8)]);
        assert_frames!(game, ["Key[1,8]"]);
        assert_eq!(game.events::<Key>(), [Key(2)]);
    });
}

#[test]
fn events_shows_each_event_once_while_it_waits_for_other_readers() {
    twins! {
        resources { Gate }
        events { extern frame Key[4, hold], extern frame Hit[4], extern frame Died[4] }
        pre { pass { write::<Key>, write::<Hit>, write::<Died>, read::<Key> if is_open } }
        main fixed(hz = 1) { pass { read::<Hit> } }
    }
    on_both!(|game| {
        game.update(TICK);
        game.update(TICK);
        assert_eq!(game.events::<Key>(), [Key(4)]);
        assert_eq!(game.events::<Hit>(), [Hit(5)]);
        assert_eq!(game.events::<Died>(), [Died(6)]);
    });
}

#[test]
fn an_event_sent_before_start_up_reaches_the_first_frame() {
    twins! {
        events { extern frame Key[4] }
        startup { write::<Key> }
        main { pass { read::<Key> } }
    }
    on_both!(|game| {
        game.send(Key(7)).unwrap();
        game.start();
        game.send(Key(8)).unwrap();
        assert_frames!(game, ["Key[7,8]", "Key[1]", "Key[]"]);
    });
}

#[test]
fn a_submitted_command_runs_at_the_next_command_flush() {
    twins! {
        commands { extern Spawn[4], Damage[4] }
        main {
            pass { a }
            commit(FlushManagers)
            pass { b, order::<Damage> }
            commit(FlushCommands)
            pass { c }
        }
    }
    on_both!(|game| {
        game.submit(Spawn(7)).unwrap();
        assert_frames!(game, ["Spawn(7) a b Damage(1) c"]);
        game.submit(Spawn(8)).unwrap();
        assert_frames!(game, ["a b Spawn(8) Damage(2) c"]);
    });
}

#[test]
fn the_plan_prints_in_run_order_as_text_and_as_a_diagram() {
    named_systems!(steer, collide);
    twins! {
        phase input { pass { collide after steer, steer } }
        phase render { pass(Mode::Running) { show_mode } }
    }
    on_both!({
        for picture in [Loop::PLAN.to_string(), Loop::PLAN.mermaid().to_string()] {
            let places = ["input", "steer", "collide", "render", "Running", "show_mode"]
                .map(|word| picture.find(word).expect(word));
            assert!(places.is_sorted(), "{picture}");
        }
    });
}
