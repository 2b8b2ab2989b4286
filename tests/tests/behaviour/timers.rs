//! `Timer`, `every` and `changed`.

use helios::conditions::{changed, every};
use helios::{Pace, Timer};

use crate::support::*;

const SECOND: Duration = Duration::from_secs(1);

/// The steps in which something happened.
#[derive(Default)]
struct Steps {
    count: u32,
    marked: Vec<u32>,
}

impl Steps {
    fn count(&mut self) {
        self.count += 1;
    }

    fn mark(&mut self) {
        self.marked.push(self.count);
    }

    fn tick(&mut self, timer: &mut Timer, time: &Time) {
        (0..timer.tick(time)).for_each(|_| self.mark());
    }
}

#[test]
fn at_60_hz_a_second_is_60_steps_for_an_hour() {
    twins! { main fixed(hz = 60) { pass { Steps::count, Steps::mark if every(SECOND) } } resources { Steps } }
    on_both!(|game| {
        (0..36_000).for_each(|_| game.update(ms(100)));
        assert!(game.resource::<Steps>().marked.iter().copied().eq((1..=3600).map(|it| 60 * it)));
    });
}

#[test]
fn a_timer_runs_out_in_the_step_that_its_duration_names() {
    twins! {
        resources { Steps, Timer }
        main fixed(hz = 60, pace = Sim) { pass { Steps::count, Steps::tick } }
    }
    for (hz, timer, expected) in [
        (60, Timer::repeating(Duration::from_secs_f32(0.1)), &[6, 12, 18][..]),
        (60, Timer::once(Duration::from_secs_f32(0.3)), &[18]),
        (60, Timer::repeating(ms(125)), &[8, 15]),
        (7, Timer::repeating(SECOND), &[7, 14]),
    ] {
        on_both!(|game| {
            *game.resource_mut() = timer;
            game.resource_mut::<Pace<Sim>>().set_hz(hz);
            (0..20).for_each(|_| game.update(SECOND / hz));
            assert_eq!(game.resource::<Steps>().marked, expected);
        });
    }
}

#[test]
fn a_phase_given_by_its_step_counts_that_step() {
    twins! {
        resources { Steps }
        main fixed(step = SECOND / 60) { pass { Steps::count, Steps::mark if every(SECOND) } }
    }
    on_both!(|game| {
        (0..11).for_each(|_| game.update(ms(100)));
        assert_eq!(game.resource::<Steps>().marked, [61]);
    });
}

#[test]
fn a_timer_tells_how_far_it_has_come() {
    twins! { resources { Steps, Timer = Timer::once(ms(40)) } main { pass { Steps::tick } } }
    on_both!(|game| {
        let progress = |timer: &Timer| (timer.remaining(), timer.fraction(), timer.is_finished());
        game.update(ms(10));
        assert_eq!(progress(game.resource()), (ms(30), 0.25, false));
        (0..2).for_each(|_| game.update(ms(100)));
        assert_eq!(progress(game.resource()), (ms(0), 1.0, true));
        assert_eq!(game.resource::<Steps>().marked.len(), 1);
        game.resource_mut::<Timer>().reset();
        assert_eq!(progress(game.resource()), (ms(40), 0.0, false));
        *game.resource_mut() = Timer::repeating(ms(30));
        game.update(ms(100));
        assert_eq!(game.resource::<Steps>().marked.len(), 4);
        assert_eq!(game.resource::<Timer>().remaining(), ms(20));
    });
}

#[test]
fn changed_is_true_at_first_and_when_its_listing_sees_another_value() {
    fn show_score(log: &mut Log, score: &Score) {
        log.note(score.0);
    }
    twins! {
        resources { Score }
        states { Mode }
        main { pass { show_score if changed::<Score>, show_mode if changed::<Mode> } }
        post { pass if is_even_frame && changed::<Score> { show_score } }
    }
    on_both!(|game| {
        assert_frames!(game, ["0 Title 0"]);
        game.resource_mut::<Score>().0 = 5;
        assert_frames!(game, ["5", "5", ""]);
        game.resource_mut::<Score>().0 = 5;
        game.set_state(Mode::Paused);
        assert_frames!(game, ["Paused"]);
    });
}
