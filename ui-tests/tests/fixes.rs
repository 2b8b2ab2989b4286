//! For each error under `ui/flow`, the loop with the fix that its message suggests.

use std::{fs, path::Path};

#[derive(helios::State, Clone, Copy, Debug, PartialEq)]
enum Menu {
    Open,
    Closed,
}

/// Each fix is a loop, and the number of hits that its readers see in three frames.
macro_rules! fixes {
    ($($case:ident { $($fix:ident sees $hits:literal { $($declaration:tt)* })* })*) => {
        const CASES: &[&str] = &[$(stringify!($case)),*];

        $(mod $case {
            use helios::prelude::*;
            use helios_ui_tests::*;

            $(#[test]
            fn $fix() {
                gameloop! { $($declaration)* }

                let mut game = GameLoop::new();
                for _ in 0..3 {
                    game.update(Duration::from_secs(1));
                }
                assert_eq!(game.resource::<Score>().0, $hits);
            })*
        })*
    };
}

#[test]
fn every_flow_error_has_a_fix() {
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ui/flow")).unwrap() {
        let path = file.unwrap().path();
        let case = path.file_stem().unwrap().to_str().unwrap();
        assert!(CASES.contains(&case), "`{case}` has no fix");
    }
}

fixes! {
    no_commit {
        allow_it sees 0 {
            resources { Score }
            events { #[allow(empty_readers, lost_events)] pass Hit[8] }
            main { pass { collide } pass { score } }
        }
        add_a_commit sees 3 {
            resources { Score }
            events { pass Hit[8] }
            main { pass { collide } commit pass { score } }
        }
    }
    same_pass {
        split_the_pass sees 3 {
            resources { Score }
            events { pass Hit[8] }
            main { pass { collide } commit pass { score } }
        }
    }
    commit_lacks_pass_events {
        add_the_flag sees 3 {
            resources { Score }
            events { pass Hit[8] }
            main { pass { collide } commit(PassEvents | FlushCommands) pass { score } }
        }
    }
    writer_comes_later {
        reorder sees 3 {
            resources { Score }
            events { pass Hit[8] }
            main { pass { collide } commit pass { score } }
        }
        use_a_frame_event sees 2 {
            resources { Score }
            events { frame Hit[8] }
            main { pass { score } commit pass { collide } }
        }
    }
    second_commit {
        move_the_reader sees 3 {
            resources { Score }
            events { pass Hit[8] }
            main { pass { collide } commit pass { animate } pass { score } commit }
        }
        drop_the_flag sees 3 {
            resources { Score }
            events { pass Hit[8] }
            main { pass { collide } commit pass { animate } commit(FlushCommands) pass { score } }
        }
    }
    writer_in_another_phase {
        use_a_phase_event sees 3 {
            resources { Score }
            events { phase Hit[8] }
            pre { pass { collide } commit }
            main { pass { score } }
        }
    }
    phase_event_skips_a_phase {
        move_the_reader sees 3 {
            resources { Score }
            events { phase Hit[8] }
            pre { pass { collide } }
            main { pass { animate } pass { score } }
            post {}
        }
        use_a_frame_event sees 2 {
            resources { Score }
            events { frame Hit[8] }
            pre { pass { collide } }
            main { pass { animate } }
            post { pass { score } }
        }
    }
    filters_exclude {
        apply_states sees 1 {
            resources { Score }
            events { pass Hit[8] }
            main { pass(Mode::Running) { collide, pause } commit(PassEvents | ApplyStates) pass(Mode::Paused) { score } }
        }
        share_a_state sees 1 {
            resources { Score }
            events { pass Hit[8] }
            main { pass(Mode::Running) { collide, pause } commit pass(Mode::Any) { score } }
        }
    }
    sub_state_outside_its_parent {
        share_a_state sees 3 {
            resources { Score }
            states { Mode = Mode::Running, crate::Menu = crate::Menu::Open in Mode::Running }
            events { pass Hit[8] }
            main { pass(crate::Menu::Open) { collide } commit pass(Mode::Running) { score } }
        }
    }
    fixed_phase_filter_excludes {
        apply_states sees 1 {
            resources { Score }
            events { frame Hit[8] }
            pre { pass(Mode::Running) { collide, pause } commit(ApplyStates) }
            main(Mode::Paused) fixed(hz = 1) { pass { score } }
        }
    }
    nothing_writes_it {
        allow_it sees 0 {
            resources { Score }
            events { pass Hit[8] }
            main { pass { #[allow(empty_readers)] score } }
        }
        add_a_writer sees 3 {
            resources { Score }
            events { pass Hit[8] }
            main { pass { collide } commit pass { score } }
        }
    }
    nothing_writes_the_stream {
        add_a_writer sees 3 {
            resources { Score }
            events { stream Hit[8] }
            main { pass { collide, score } }
        }
        leave_it_to_the_host sees 0 {
            resources { Score }
            events { extern stream Hit[8] }
            main { pass { score } }
        }
    }
    only_shutdown_writes_it {
        push_it_from_a_pass sees 2 {
            resources { Score }
            events { stream Hit[8] }
            main { pass { score, collide } }
        }
    }
    stream_filters_exclude {
        apply_states sees 1 {
            resources { Score }
            events { stream Hit[8] }
            main { pass(Mode::Running) { collide, pause } commit(ApplyStates) pass(Mode::Paused) { score } }
        }
    }
    cfg_removes_the_writer {
        enable_the_writer sees 3 {
            resources { Score }
            events { pass Hit[8] }
            main { pass { #[cfg(test)] collide } commit pass { score } }
        }
    }
    handler_never_runs {
        push_the_command sees 2 {
            resources { Score }
            events { frame Hit[8] }
            commands { Damage[8] }
            main { pass { attack } pass { score } }
        }
    }
    handler_runs_after_the_phase_swap {
        flush_before_the_swap sees 3 {
            resources { Score }
            events { phase Hit[8] }
            commands { Damage[8] }
            main { pass { attack } commit(FlushCommands) }
            post { pass { score } }
        }
    }
    handler_runs_after_the_commit_swap {
        add_a_second_commit sees 3 {
            resources { Score }
            events { pass Hit[8] }
            commands { Damage[8] }
            main { pass { attack } commit(Structural) commit pass { score } }
        }
    }
    handler_runs_after_the_reader {
        flush_before_the_reader sees 3 {
            resources { Score }
            events { pass Hit[8] }
            commands { Damage[8] }
            main { pass { attack } commit(FlushCommands) commit pass { score } }
            post { pass { animate } }
        }
    }
    fixed_step_clears_it {
        use_a_frame_event sees 1 {
            resources { Score }
            events { frame Hit[8] }
            startup { collide }
            main fixed(hz = 1) { commit pass { score } }
        }
    }
    one_error_for_two_readers {
        add_a_commit sees 6 {
            resources { Score }
            events { #[allow(repeated_events)] pass Hit[8] }
            main { pass { collide } commit pass { score } pass { score } }
        }
    }
    writer_reaches_no_reader {
        reorder sees 6 {
            resources { Score }
            events { pass Hit[8] }
            main { pass { collide } pass { collide } commit pass { score } }
        }
        allow_it sees 3 {
            resources { Score }
            events { pass Hit[8] }
            main { pass { collide } commit pass { score } pass { #[allow(lost_events)] collide } }
        }
    }
    handler_reaches_no_reader {
        flush_before_the_swap sees 6 {
            resources { Score }
            events { phase Hit[8] }
            commands { Damage[8] }
            pre { pass { collide } pass { attack } commit(FlushCommands) }
            main { pass { score } }
            post { pass { animate } }
        }
    }
    manager_reaches_no_reader {
        swap_once sees 7 {
            resources { Score }
            events { pass Hit[8] }
            managers { Spawner }
            main { pass { collide } commit pass { score } }
        }
    }
    exit_hook_is_discarded {
        use_an_enter_hook sees 1 {
            resources { Score }
            events { frame Hit[8] in Mode::Running }
            enter(Mode::Paused) { collide }
            main { pass { pause, score } }
        }
    }
    hook_reaches_no_reader {
        use_a_frame_event sees 3 {
            resources { Score }
            events { frame Hit[8] }
            enter(Mode::Running) { collide }
            pre { pass { animate } }
            main { pass { collide } commit pass { score } }
        }
    }
}
