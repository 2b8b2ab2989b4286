//! Values that the host lends for one frame.

use std::fmt::Write;
use std::rc::Rc;

use crate::support::*;

#[test]
fn a_lent_value_may_be_unsized() {
    fn copy(text: &str, bytes: &mut [u8]) {
        bytes.copy_from_slice(text.as_bytes());
    }
    twins! {
        fn update(text: &str, bytes: &mut [u8]);
        main { pass { copy, |bytes: &[u8], log: &mut Log| log.note(bytes.len()) } }
    }
    on_both!(|game| {
        let mut bytes = [0; 3];
        assert_eq!(frame!(game, TICK, "abc", &mut bytes), "3");
        assert_eq!(frame!(game, TICK, &String::from("xy"), &mut bytes[1..]), "2");
        assert_eq!(&bytes, b"axy");
    });
}

#[test]
fn a_lent_value_may_be_a_trait_object_that_borrows() {
    fn print(out: &mut dyn Write, source: &dyn Fn() -> u32) {
        write!(out, "{}", source()).unwrap();
    }
    struct Into<'a>(&'a mut String);
    impl Write for Into<'_> {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            self.0.write_str(text)
        }
    }
    twins! {
        fn update(out: &mut dyn Write, source: &dyn Fn() -> u32);
        main { pass { print, print } }
    }
    on_both!(|game| {
        let mut text = String::new();
        for number in 1..=2 {
            game.update(TICK, &mut Into(&mut text), &|| number);
        }
        assert_eq!(text, "1122");
    });
}

#[test]
fn a_lent_value_may_borrow_and_be_unsendable() {
    struct Canvas<'a> {
        pixels: &'a mut Vec<u8>,
        ink: Rc<u8>,
    }
    impl Canvas<'_> {
        fn paint(&mut self) {
            self.pixels.push(*self.ink);
        }
    }
    fn double_ink(canvas: &mut Canvas<'_>) {
        canvas.ink = Rc::new(*canvas.ink * 2);
    }
    twins! {
        fn update(canvas: &mut Canvas<'_>);
        main { pass { Canvas::paint, double_ink, Canvas::paint } parallel pass { a } }
    }
    on_both!(|game| {
        for ink in [1, 5] {
            let mut pixels = Vec::new();
            game.update(TICK, &mut Canvas { pixels: &mut pixels, ink: Rc::new(ink) });
            assert_eq!(pixels, [ink, ink * 2]);
        }
    });
}

#[test]
fn a_lent_value_may_hold_references_of_several_lifetimes() {
    struct Frame<'a, 'b>(&'a mut Vec<&'b str>, &'b str);
    fn keep(frame: &mut Frame<'_, '_>) {
        frame.0.push(frame.1);
    }
    twins! {
        fn update(frame: &mut Frame<'_, '_>, words: &[&str]);
        main { pass { keep, |words: &[&str], log: &mut Log| log.note(words[0]) } }
    }
    on_both!(|game| {
        let word = String::from("word");
        let mut kept = Vec::new();
        assert_eq!(frame!(game, TICK, &mut Frame(&mut kept, &word), &[&word[1..]]), "ord");
        assert_eq!(kept, ["word"]);
    });
}

#[test]
fn every_kind_of_system_reaches_a_lent_value() {
    fn mark<const NAME: char>(text: &mut String) {
        text.push(NAME);
    }
    twins! {
        fn update(text: &mut String);
        events { immediate Sound[1] => [|_: &Sound, text: &mut String| text.push('l')] }
        commands { Spawn[1] => |_: Spawn, text: &mut String| text.push('h') }
        managers { mark::<'m'> }
        startup { mark::<'s'> }
        enter(Mode::Title) { mark::<'e'> }
        main { pass if (|text: &String| text.is_empty()) { order::<Spawn>, write::<Sound> } }
    }
    on_both!(|game| {
        let [mut first, mut second] = [String::new(), String::new()];
        game.start(&mut first);
        game.update(TICK, &mut second);
        assert_eq!([first, second], ["smem", "hml"]);
    });
}

#[test]
fn a_lent_trait_object_may_be_bound_by_its_traits_lifetime() {
    trait Painter<'a>: 'a {
        fn paint(&mut self) -> &'a str;
    }
    impl<'a> Painter<'a> for std::str::Split<'a, char> {
        fn paint(&mut self) -> &'a str {
            self.next().unwrap()
        }
    }
    fn draw<'a>(painter: &mut (dyn Painter<'a> + 'a), log: &mut Log) {
        log.note(painter.paint());
    }
    twins! {
        fn update(painter: &mut dyn Painter<'_>);
        main { pass { draw, draw } }
    }
    on_both!(|game| {
        let colours = String::from("red,blue");
        assert_eq!(frame!(game, TICK, &mut colours.split(',')), "red blue");
    });
}
