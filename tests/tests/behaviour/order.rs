//! `before`, `after` and labels.

use crate::support::*;

/// Tests the order in which some passes run their systems.
macro_rules! runs_in_order {
    ($name:ident: $(pass { $($entries:tt)* })+ => $expected:literal) => {
        #[test]
        fn $name() {
            twins! { main { $(pass { $($entries)* })+ } }
            on_both!(|game| assert_frames!(game, [$expected, $expected]));
        }
    };
}

runs_in_order!(systems_run_as_written: pass { c, a, b, a } => "c a b a");
runs_in_order!(after_delays_only_its_system: pass { a after c, b, c, d } => "b c a d");
runs_in_order!(before_delays_its_target: pass { a, b, c before a, d } => "b c a d");
runs_in_order!(the_first_written_ready_system_goes_next:
    pass { a after d, b after c, c, d } => "c b d a");
runs_in_order!(constraints_chain: pass { a after b, b after c, c after d, d } => "d c b a");
runs_in_order!(after_takes_a_list: pass { a after [b, d,], b, c, d } => "b c d a");
runs_in_order!(before_takes_a_list: pass { a, b, c, d before [a, b] } => "c d a b");
runs_in_order!(an_entry_takes_both: pass { a, b before a after c, c } => "c b a");
runs_in_order!(a_shared_label_stands_for_all_its_systems:
    pass { a after physics, physics: b, c, physics: d } => "b c d a");
runs_in_order!(a_labelled_system_keeps_its_path_as_a_label:
    pass { a after b, physics: b } => "b a");
runs_in_order!(a_path_listed_twice_stands_for_both: pass { a after b, b, c, b } => "b c b a");
runs_in_order!(a_label_is_the_path_as_written:
    pass { a after crate::support::b, crate::support::b } => "b a");
runs_in_order!(a_closure_can_be_labelled:
    pass { a after greet, greet: |log: &mut Log| log.note("hello") } => "hello a");
runs_in_order!(a_constraint_across_passes_moves_nothing:
    pass { a, b before c } pass { d after a, c } => "a b d c");
runs_in_order!(a_skipped_system_still_orders_the_others:
    pass { a after b, b after c if (|| false), c } => "c a");

#[test]
fn type_names_methods_and_generic_systems_are_labels() {
    #[derive(Default)]
    struct Physics;
    impl Physics {
        fn update(log: &mut Log) {
            log.note("update");
        }
        fn settle(log: &mut Log) {
            log.note("settle");
        }
    }
    twins! {
        commands { Spawn[1], Damage[1] }
        main {
            pass {
                order::<Spawn> after order::<Damage>,
                a after Physics::settle,
                Physics::settle after Physics,
                Physics,
                order::<Damage>,
            }
        }
    }
    on_both!(|game| assert_frames!(game, ["update settle a Damage(1) Spawn(2)"]));
}

#[test]
fn a_constraint_ignores_a_pass_that_never_runs_with_its_own() {
    const OTHERWISE: helios::StateMask<Mode> = helios::mask!(!Mode::Running);
    twins! {
        states { Mode = Mode::Running }
        pre(OTHERWISE) { pass { c } }
        main {
            pass(Mode::Running) { a after b before c, b }
            pass(OTHERWISE) { b }
        }
    }
    on_both!(|game| assert_frames!(game, ["b a"]));
}
