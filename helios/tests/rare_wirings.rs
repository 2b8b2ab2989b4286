//! Correct loops that random ones seldom resemble. Each must compile, and deliver.
#![deny(deprecated)]

use helios::prelude::*;

#[derive(Clone, Copy, Default, PartialEq, Debug, State)]
enum Mode {
    #[default]
    Running,
    Paused,
}

struct Hit;
#[derive(Default)]
struct Seen(usize);

fn hit_and_pause(mut hits: EventWriter<Hit>, mut mode: NextState<Mode>) {
    hits.push(Hit);
    mode.set(Mode::Paused);
}

fn count(hits: EventReader<Hit>, seen: &mut Seen) {
    seen.0 += hits.len();
}

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn a_held_event_waits_for_a_fixed_phase_whose_filter_excludes_the_writer() {
    gameloop! {
        resources { Seen }
        events { frame Hit[1, hold] }
        pre(Mode::Running) { pass { hit_and_pause } }
        main(Mode::Paused) fixed(hz = 1) { pass { count } }
    }

    let mut game = GameLoop::new();
    game.update(SECOND);
    game.update(SECOND);
    assert_eq!(game.resource::<Seen>().0, 1);
}

#[test]
fn a_phase_event_of_the_only_phase_crosses_a_state_application() {
    gameloop! {
        resources { Seen }
        events { phase Hit[1] }
        main { pass(Mode::Running) { hit_and_pause } pass(Mode::Paused) { count } }
    }

    let mut game = GameLoop::new();
    game.update(SECOND);
    game.update(SECOND);
    assert_eq!(game.resource::<Seen>().0, 1);
}

#[test]
fn a_request_left_by_one_fixed_step_is_applied_at_a_commit_of_the_next() {
    #[derive(Clone, Copy, Default, State)]
    enum Menu {
        #[default]
        Shut,
        Open,
    }

    gameloop! {
        resources { Seen }
        enter(Mode::Paused) { |mut menu: NextState<Menu>| menu.set(Menu::Open) }
        pre { commit(ApplyStates) }
        main fixed(hz = 2) {
            commit(ApplyStates)
            pass(Menu::Open) { |seen: &mut Seen| seen.0 += 1 }
            pass { |mut mode: NextState<Mode>| mode.set(Mode::Paused) }
        }
    }

    let mut game = GameLoop::new();
    game.update(SECOND);
    assert_eq!(game.resource::<Seen>().0, 1);
}

#[test]
fn an_event_pushed_in_two_fixed_phases_has_room_for_the_one_with_more_steps() {
    fn hit(mut hits: EventWriter<Hit>) {
        hits.push(Hit);
    }

    gameloop! {
        events { extern frame Hit[2] }
        pre fixed(hz = 5, max_steps = 5) { pass { hit } }
        main fixed(hz = 2, max_steps = 2) { pass { hit } }
    }

    let mut game = GameLoop::new();
    game.update(SECOND);
    assert_eq!((game.events::<Hit>().len(), game.stats()[0].capacity), (7, 10));
}
