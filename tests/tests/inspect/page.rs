//! The page as a file. `.ci/page` opens the one that is written here, in a browser.

use std::path::Path;

use helios::inspect::Frame;

use crate::mine::{Key, inspect, inspect_shift, record};

#[test]
fn a_page_stands_alone_and_keeps_strings_out_of_its_markup() {
    let html = inspect_shift().last_page().unwrap().html;
    assert!(!html.contains("<img") && !html.contains("<!-- &amp;") && html.contains("onerror"));
    assert!(!html.contains("https:") && !html.contains(" src=\"") && !html.contains("@import"));
    assert_eq!(html, inspect_shift().last_page().unwrap().html);
    std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("mine.html"), html).unwrap();
}

#[test]
fn without_a_range_it_has_the_last_600_frames() {
    let page = inspect(record(700, |_, _| {})).last_page().unwrap();
    assert_eq!(page.frames.map(Frame::number), [100, 699]);
}

#[test]
fn a_range_that_is_too_large_is_refused_with_one_that_fits() {
    let chatter = |frame: u64, game: &mut crate::mine::Recording| {
        for _ in 0..8 {
            game.send(Key::Rename(frame.to_string().repeat(100))).unwrap();
        }
    };
    let mut inspector = inspect(record(6000, chatter));
    let text = inspector.page(..).unwrap_err().to_string();
    let range = text
        .split(' ')
        .rfind(|word| word.contains(".."))
        .unwrap()
        .trim_matches(|it: char| !it.is_ascii_digit());
    let [from, to] =
        <[&str; 2]>::from(range.split_once("..").unwrap()).map(|it| it.parse::<Frame>().unwrap());
    assert_eq!(inspector.page(from..=to).unwrap().frames, [from, to]);
}
