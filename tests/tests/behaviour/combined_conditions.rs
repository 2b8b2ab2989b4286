//! `&&`, `||`, `!` and parentheses.

use std::cell::RefCell;

use crate::support::*;

/// Bit `N` is what `bit::<N>` answers.
#[derive(Default)]
struct Bits(u8);

fn bit<const N: u8>(bits: &Bits, log: &mut Log) -> bool {
    log.note(N);
    bits.0 & 1 << N != 0
}

/// Each formula must ask and answer as Rust's own does, for all values of its operands.
macro_rules! as_in_rust {
    ($($name:ident { $($declared:tt)* } |$p:ident| $rust:expr;)*) => {$(
        #[test]
        fn $name() {
            twins! {
                resources { Bits }
                main { pass { a if $($declared)* } pass if $($declared)* { a } }
            }
            on_both!(|game| for bits in 0..8 {
                let asked = RefCell::new(Vec::new());
                let $p = |n: u8| {
                    asked.borrow_mut().push(n.to_string());
                    bits & 1 << n != 0
                };
                if $rust {
                    asked.borrow_mut().push("a".into());
                }
                game.resource_mut::<Bits>().0 = bits;
                assert_eq!(frame!(game), format!("{0} {0}", asked.into_inner().join(" ")));
            });
        }
    )*};
}

as_in_rust! {
    and_stops_at_the_first_no { bit::<0> && bit::<1> && bit::<2> } |p| p(0) && p(1) && p(2);
    or_stops_at_the_first_yes { bit::<0> || bit::<1> || bit::<2> } |p| p(0) || p(1) || p(2);
    and_binds_more_tightly { bit::<0> || bit::<1> && !bit::<2> } |p| p(0) || p(1) && !p(2);
    parentheses_group { (bit::<0> || bit::<1>) && bit::<2> } |p| (p(0) || p(1)) && p(2);
    a_group_can_be_negated { bit::<0> && !(!bit::<1> || (bit::<2>)) } |p| p(0) && p(1) && !p(2);
}

#[test]
fn a_path_is_evaluated_at_most_once_for_all_the_systems_of_a_pass() {
    twins! {
        resources { Bits }
        main { pass { a if bit::<0> && bit::<1>, b if !bit::<1> || bit::<0>, c if bit::<1>, d if !bit::<0> } }
    }
    on_both!(|game| {
        assert_frames!(game, ["0 1 b d"]);
        game.resource_mut::<Bits>().0 = 0b11;
        assert_frames!(game, ["0 1 a b c"]);
    });
}

#[test]
fn closures_combine_in_parentheses() {
    twins! {
        main { pass { a if (|time: &Time| time.frame() > 0) && (|| true) && !is_even_frame } }
    }
    on_both!(|game| assert_frames!(game, ["", "a", ""]));
}

#[test]
fn an_operand_that_is_not_evaluated_misses_its_events_unless_it_is_held() {
    twins! {
        events { stream Hit[4], frame Key[4], stream Died[4], frame Sound[4] }
        pre { pass { write::<Hit>, write::<Key>, write::<Died>, write::<Sound> } }
        main {
            pass { a if is_even_frame && peek::<Hit> && peek::<Key> }
            pass { #[hold(Died, Sound)] b if !is_even_frame || peek::<Died> && peek::<Sound> }
        }
    }
    on_both!(|game| assert_frames!(
        game,
        [
            "? Hit[1] ? Key[] a ? Died[3] ? Sound[] b",
            "b",
            "? Hit[9] ? Key[6] a ? Died[7,11] ? Sound[4,8] b",
        ]
    ));
}

#[test]
fn a_lone_condition_may_still_ask_again_however_it_is_wrapped() {
    fn twice<const NAME: char>(mut asked: helios::Local<bool>) -> ShouldRun {
        *asked = !*asked;
        if *asked { ShouldRun::YesAndCheckAgain } else { ShouldRun::No }
    }
    twins! {
        main {
            pass { a if (twice::<'a'>), b if !(twice::<'b'>), c if is_first_frame && is_even_frame }
        }
    }
    on_both!(|game| assert_frames!(game, ["a c b", "a b"]));
}

#[test]
fn the_plan_shows_a_formula_with_the_parentheses_that_it_needs() {
    gameloop! {
        resources { Log, Gate }
        main { pass if (is_open || is_even_frame) && !(is_first_frame && (is_open)) { a } }
    }
    let plan = GameLoop::PLAN.to_string();
    assert!(
        plan.contains("if (is_open || is_even_frame) && !(is_first_frame && is_open)"),
        "{plan}"
    );
}
