//! A channel that no memory could hold is an error, and not a panic or an abort.

use helios::dynamic::{Command, ErrorKind, Event, Phase};

use crate::support::*;

const HUGE: usize = usize::MAX / 4;

#[test]
fn a_huge_capacity_is_refused() {
    for capacity in [HUGE, usize::MAX] {
        for event in
            [Event::<Hit>::pass, Event::phase, Event::frame, Event::stream, Event::immediate]
        {
            assert_refused(
                logging().event(event(capacity)).build(),
                ErrorKind::Declaration,
                "`Hit`",
            );
        }
        let commands = logging().command(Command::new(capacity, heal));
        assert_refused(commands.build(), ErrorKind::Declaration, "`Heal`");
    }
}

#[test]
fn the_log_of_commands_counts_even_if_they_have_no_size() {
    let commands = logging().command(Command::new(HUGE, |(): ()| {}));
    assert_refused(commands.build(), ErrorKind::Declaration, "16 GiB");
}

#[test]
fn so_many_steps_that_their_events_would_not_fit_are_refused_in_a_build_and_in_an_edit() {
    for event in [Event::<Hit>::phase, Event::frame, Event::stream] {
        let greedy = || Phase::new("greedy").fixed(HZ, u32::MAX).system(collide);
        let builder = || {
            let main = Phase::new("main").system(collide).system(read("a"));
            logging().event(event(64).allow_lost_events()).phase(main)
        };
        assert_refused(builder().phase(greedy()).build(), ErrorKind::Declaration, "16 GiB");

        let (mut game, mut unedited) = (builder().build().unwrap(), builder().build().unwrap());
        assert_eq!(game.frame(), unedited.frame());
        assert_refused(game.add_phase_after("main", greedy()), ErrorKind::Declaration, "`Hit`");
        assert_eq!(game.frame(), unedited.frame());
    }
}

#[test]
fn a_phase_that_pushes_nothing_may_have_any_number_of_steps() {
    let builder = logging().phase(Phase::new("main").fixed(HZ, u32::MAX).system(say("a")));
    assert_eq!(builder.build().unwrap().frame_of(STEP * 3), "a a a");
}
