//! Immediate events and their listeners.

use crate::support::*;

#[test]
fn delivery_goes_by_declared_type_then_push_then_listed_listener() {
    fn rumble(sound: &Sound, log: &mut Log) {
        log.note(format_args!("rumble({})", sound.0));
    }
    twins! {
        events {
            immediate Sound[4] => [hear::<Sound>, rumble],
            immediate Flash[4] => [hear::<Flash>],
        }
        main { pass { write::<Flash>, write::<Sound>, write::<Sound>, a } }
        post { pass { b } }
    }
    on_both!(|game| assert_frames!(game, ["a Sound(2) rumble(2) Sound(3) rumble(3) Flash(1) b"]));
}

#[test]
fn a_listener_may_be_a_method_or_a_closure() {
    #[derive(Default)]
    struct Audio(Vec<u32>);
    impl Audio {
        fn play(&mut self, sound: &Sound, score: &Score) {
            self.0.push(sound.0 + score.0);
        }
    }
    twins! {
        resources { Audio, Score }
        events {
            immediate Sound[4] => [|_: &Sound, score: &mut Score| score.0 += 10, Audio::play],
        }
        main { pass { write::<Sound>, write::<Sound> } }
    }
    on_both!(|game| {
        game.update(TICK);
        assert_eq!(game.resource::<Audio>().0, [11, 22]);
    });
}

#[test]
fn a_listener_sees_the_committed_world() {
    twins! {
        resources { Score }
        events {
            immediate Sound[4] => [|_: &Sound, score: &Score, log: &mut Log| log.note(score.0)],
        }
        commands { Damage[4] => |_: Damage, score: &mut Score| score.0 += 1 }
        managers { |score: &mut Score| score.0 *= 10 }
        main { pass { write::<Sound>, order::<Damage> } }
    }
    on_both!(|game| assert_frames!(game, ["10"]));
}

#[test]
fn what_handlers_and_managers_push_is_delivered_by_the_same_flush() {
    twins! {
        events { immediate Sound[4] => [hear::<Sound>] }
        commands { Spawn[4] => announce::<Spawn, Sound> }
        managers { write::<Sound> }
        main { pass { order::<Spawn> } }
    }
    on_both!(|game| {
        game.start();
        assert_eq!(game.resource_mut::<Log>().take(), "Sound(1) Sound(2)");
        assert_frames!(game, ["Sound(3) Sound(4)", "Sound(5) Sound(6)"]);
    });
}

#[test]
fn each_delivery_empties_the_channel() {
    twins! {
        events { immediate Sound[1] => [hear::<Sound>] }
        main {
            pass { write::<Sound> }
            commit(FlushManagers)
            pass { a, write::<Sound> }
            commit(FlushCommands)
            pass { b, write::<Sound> }
        }
    }
    on_both!(|game| assert_frames!(game, ["Sound(1) a Sound(2) b Sound(3)"]));
}
