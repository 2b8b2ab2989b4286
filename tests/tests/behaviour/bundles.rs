//! `#[derive(Param)]`.

use std::fmt::{Display, Write};

use helios::{Local, Param, Transition};

use crate::support::*;

/// A library's parameter, with fields that its users cannot name.
mod library {
    use super::{EventWriter, Local, Numbered, Param};

    #[derive(Param)]
    pub struct Numberer<'w, E: Numbered> {
        last: Local<'w, u32>,
        events: EventWriter<'w, E>,
    }

    impl<E: Numbered> Numberer<'_, E> {
        pub fn push(&mut self) {
            *self.last += 1;
            self.events.push(E::new(*self.last));
        }
    }
}

use library::Numberer;

#[derive(Param)]
struct Board<'w> {
    log: &'w mut Log,
    score: &'w mut Score,
}

#[test]
fn a_bundle_can_hold_each_kind_of_parameter_and_other_bundles() {
    #[derive(Param)]
    struct All<'a, 'b> {
        board: Board<'a>,
        clock: (&'b Time, &'b Mode),
        seen: EventReader<'a, Hit>,
        hits: Numberer<'b, Hit>,
        spawns: CommandWriter<'a, Spawn>,
        next: NextState<'a, Mode>,
    }
    fn act(mut all: All) {
        all.board.score.0 += 5;
        all.board.log.note(format_args!("{}:{:?}", all.clock.0.frame(), all.clock.1));
        all.board.log.batch(&all.seen);
        all.hits.push();
        all.spawns.push(Spawn(all.board.score.0));
        all.next.set(Mode::Running);
    }
    twins! {
        resources { Score }
        states { Mode }
        events { frame Hit[1] }
        commands { Spawn[1] }
        main { pass { act } }
    }
    on_both!(|game| assert_frames!(game, ["0:Title Hit[] Spawn(5)", "1:Running Hit[1] Spawn(10)"]));
}

#[test]
fn the_checker_and_the_plan_see_through_it() {
    twins! {
        resources { Score }
        events { pass Hit[2], pass Died[1] }
        main {
            parallel pass {
                first: |mut hits: Numberer<Hit>| hits.push(),
                apart: |mut deaths: Numberer<Died>| deaths.push(),
                second: |mut hits: Numberer<Hit>| hits.push(),
            }
            commit
            pass { read::<Hit>, read::<Died> }
        }
    }
    gameloop! {
        struct Separate;
        resources { Log, Score }
        events { pass Hit[2], pass Died[1] }
        main {
            parallel pass {
                first: |_: EventWriter<Hit>, _: Local<u32>| {},
                apart: |_: EventWriter<Died>, _: Local<u32>| {},
                second: |_: EventWriter<Hit>, _: Local<u32>| {},
            }
            commit
            pass { read::<Hit>, read::<Died> }
        }
    }
    assert_eq!(Game::PLAN.to_string(), Separate::PLAN.to_string().replace("Separate", "Game"));
    on_both!(|game| assert_frames!(game, ["Hit[1,1] Died[1]", "Hit[2,2] Died[2]"]));
}

#[test]
fn it_may_be_a_tuple_struct_a_unit_or_generic_in_any_way() {
    trait Source {
        type Value: Display;
    }
    impl Source for Score {
        type Value = u8;
    }
    #[derive(Param)]
    struct Nothing;
    #[derive(Param)]
    struct Both<A, B = Nothing>(A, B);
    #[derive(Param)]
    struct Kept<'w, S, const N: usize>(Local<'w, [S::Value; N]>)
    where
        S: Source;
    #[derive(Param)]
    struct Change<S: State>(Transition<S>);
    #[derive(Param)]
    struct Unborrowed<S: State>(Change<Mode>, (Nothing, Transition<Mode>), Change<S>);
    fn show(Both(log, Nothing): Both<&mut Log>, kept: Kept<Score, 2>, all: Unborrowed<Mode>) {
        assert_eq!([all.1.1.to(), all.2.0.to()], [all.0.0.to(); 2]);
        log.note(format_args!("{}{:?}", kept.0[1], all.0.0.to()));
    }
    twins! {
        enter(Mode::Title) { show }
    }
    on_both!(|game| assert_frames!(game, ["0Some(Title)"]));
}

#[test]
fn it_may_hold_lent_values_that_borrow_or_have_no_size() {
    struct Canvas<'a>(&'a mut String);
    #[derive(Param)]
    struct Brush<'w, 'c, T: ?Sized> {
        canvas: &'w mut Canvas<'c>,
        ink: &'w T,
        out: &'w mut dyn Write,
    }
    fn paint(brush: Brush<str>) {
        brush.canvas.0.push_str(brush.ink);
        brush.out.write_str("done").unwrap();
    }
    twins! {
        fn update(canvas: &mut Canvas<'_>, ink: &str, out: &mut dyn Write);
        main { pass { paint } }
    }
    on_both!(|game| {
        let (mut picture, mut out) = (String::new(), String::new());
        game.update(TICK, &mut Canvas(&mut picture), "red", &mut out);
        assert_eq!([picture, out], ["red", "done"]);
    });
}

#[test]
fn it_may_have_more_fields_than_a_system_has_parameters_and_disable_some() {
    macro_rules! wide {
        ($($field:ident)*) => {
            #[derive(Param)]
            struct Wide<'w> {
                $($field: Local<'w, u32>,)*
                #[cfg(any())]
                absent: &'w Undeclared,
                log: &'w mut Log,
            }
            fn sum(mut wide: Wide) {
                $(*wide.$field += 1;)*
                wide.log.note(0 $(+ *wide.$field)*);
            }
        };
    }
    wide!(a b c d e f g h i j k l m n o p q r s t);
    twins! { main { pass { sum } } }
    on_both!(|game| assert_frames!(game, ["20", "40"]));
}

#[test]
fn a_handler_a_listener_a_condition_and_run_take_one() {
    fn is_low(board: Board) -> bool {
        board.score.0 < 2
    }
    twins! {
        resources { Score }
        events { immediate Sound[1] => [|_: &Sound, board: Board| board.log.note(board.score.0)] }
        commands { Spawn[1] => |_: Spawn, board: Board| board.score.0 += 1 }
        main { pass if is_low { order::<Spawn>, write::<Sound> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["1", "2", ""]);
        assert_eq!(game.run(|board: Board| std::mem::take(&mut board.score.0)), 2);
        assert_frames!(game, ["1"]);
    });
}

#[test]
fn hold_and_reset_reach_into_it() {
    #[derive(Param)]
    struct Tally<'w>(EventReader<'w, Hit>, Local<'w, usize>);
    fn tally(Tally(hits, mut total): Tally, log: &mut Log) {
        *total += hits.len();
        log.note(*total);
    }
    twins! {
        events { stream Hit[4] }
        main { pass { write::<Hit>, #[hold(Hit)] #[reset(Mode::Running)] tally if is_even_frame } }
    }
    on_both!(|game| {
        assert_frames!(game, ["1", "", "3"]);
        game.set_state(Mode::Running);
        assert_frames!(game, ["", "2"]);
    });
}
