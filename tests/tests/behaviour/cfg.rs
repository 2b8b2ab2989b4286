//! `#[cfg]` inside a declaration. Whatever is named `missing` does not exist.

use crate::support::*;

#[test]
fn entries_passes_commits_and_phases_can_be_disabled() {
    twins! {
        managers { Janitor }
        #[cfg(not(test))]
        pre { pass { missing } }
        #[cfg(test)]
        main {
            pass { #[cfg(test)] a, #[cfg(not(test))] missing if missing, b }
            #[cfg(not(test))]
            commit(Structural)
            #[cfg(not(test))]
            parallel pass(Missing::State) { Missing }
            #[cfg(all(test, not(false)))]
            pass { c, #[cfg(test)] #[cfg(false)] missing }
            #[cfg(test)]
            commit(FlushManagers)
        }
        #[cfg(false)]
        phase render fixed(hz = missing) { pass { missing } }
    }
    on_both!(|game| assert_frames!(game, ["flush flush a b c flush flush"]));
}

#[test]
fn the_entries_of_every_list_can_be_disabled() {
    twins! {
        resources { #[cfg(false)] Missing, #[cfg(test)] Score = Score(1), #[cfg(not(test))] Score }
        states { #[cfg(false)] Mode = missing, #[cfg(test)] Mode = Mode::Paused }
        events {
            #[cfg(false)] pass Missing[1],
            #[cfg(test)] immediate Sound[1] => [#[cfg(false)] missing, #[cfg(test)] hear::<Sound>],
        }
        commands { #[cfg(false)] Spawn[1] => missing, #[cfg(test)] Spawn[1] }
        managers { #[cfg(false)] Missing }
        startup { #[cfg(false)] missing, a }
        enter(Mode::Paused) { #[cfg(false)] missing, b }
        main { pass { write::<Sound>, order::<Spawn> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["a b Spawn(2) Sound(1)"]);
        assert_eq!((game.resource::<Score>().0, game.stats().len()), (1, 2));
    });
}

#[test]
fn events_skip_a_disabled_commit_and_a_disabled_phase() {
    twins! {
        events { pass Hit[1], phase Died[1] }
        pre {
            pass { write::<Hit>, write::<Died> }
            commit
            #[cfg(false)]
            commit
            pass { read::<Hit> }
        }
        #[cfg(false)]
        main {}
        post { pass { read::<Died> } }
    }
    on_both!(|game| assert_frames!(game, ["Hit[1] Died[2]"]));
}

#[test]
fn a_constraint_that_names_a_disabled_entry_is_ignored() {
    twins! {
        main {
            pass {
                a after [missing, overlay, b],
                #[cfg(false)] missing after a,
                b,
                c before unseen,
            }
            pass { #[cfg(false)] overlay: missing }
            #[cfg(false)]
            pass { unseen }
        }
    }
    on_both!(|game| assert_frames!(game, ["b a c"]));
}

#[test]
fn one_phase_may_have_a_version_for_each_configuration() {
    twins! {
        #[cfg(debug_assertions)]
        main { pass { a } }
        #[cfg(not(debug_assertions))]
        main { pass { b } }
    }
    on_both!(|game| assert_eq!(frame!(game), if cfg!(debug_assertions) { "a" } else { "b" }));
}

#[test]
fn disabling_every_struct_line_disables_the_loop() {
    gameloop! {
        #[cfg(false)]
        struct Missing;
        main { pass { missing } }
    }
    // It has left the default name free, too.
    gameloop! {
        resources { Log }
        main { pass { a } }
    }
    gameloop! {
        #[cfg(false)]
        struct Missing;
        #[cfg(true)]
        struct Chosen;
        #[cfg(false)]
        struct Missing;
        resources { Log }
        main { pass { b } }
    }
    let (mut unnamed, mut chosen) = (GameLoop::new(), Chosen::new());
    assert_eq!([frame!(unnamed), frame!(chosen)], ["a", "b"]);
}
