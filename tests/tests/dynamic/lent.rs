//! Values that are lent for one frame.

use std::fmt::Write;

use helios::dynamic::{Loop, Phase};
use helios_tests::panics::panic_of;

use crate::support::STEP;

fn copy(from: &str, to: &mut String) {
    to.push_str(from);
}

fn copying() -> Loop {
    let builder = Loop::builder().lend::<str>().lend_mut::<String>().startup(copy);
    builder.phase(Phase::new("main").system(copy)).build().unwrap()
}

#[test]
fn values_are_lent_in_any_order() {
    let (mut game, mut first, mut second) = (copying(), String::new(), String::new());
    game.start_with(("a", &mut first));
    game.update_with(STEP, (&mut first, "b"));
    game.update_with(STEP, (String::from("c").as_mut_str(), (&mut second,)));
    assert_eq!([first, second], ["ab", "c"]);
}

#[test]
fn a_trait_object_can_be_lent() {
    let draw = |canvas: &mut (dyn Write + 'static)| canvas.write_str("drawn").unwrap();
    let builder = Loop::builder().lend_mut::<dyn Write>();
    let mut game = builder.phase(Phase::new("main").system(draw)).build().unwrap();
    let mut canvas = String::new();
    game.update_with(STEP, &mut canvas as &mut dyn Write);
    assert_eq!(canvas, "drawn");
}

#[test]
fn lending_the_wrong_values_panics_and_changes_nothing() {
    let (mut game, mut text) = (copying(), String::new());
    let panics = [
        (panic_of(|| game.update_with(STEP, "a")), "`String` must be lent to each frame"),
        (panic_of(|| game.update_with(STEP, ("a", &text))), "must be lent as `&mut String`"),
        (panic_of(|| game.update_with(STEP, ("a", "b", &mut text))), "`str` is lent twice"),
        (panic_of(|| game.start_with(("a", &mut text, &1_u8))), "`u8` is lent, but was not"),
    ];
    for (panic, words) in panics {
        panic.assert_mentions(&[words]);
        assert_eq!(panic.place.unwrap().0, file!());
    }
    game.update_with(STEP, ("a", &mut text));
    assert_eq!((text.as_str(), game.time().frame()), ("aa", 0));
}
