//! What meets a plugin's needs.

use std::fmt::Write;

use helios::plugin;
use helios::prelude::*;

use crate::{Log, TICK, both, frame, say};

pub struct Canvas<'a>(&'a mut Vec<u8>);

plugin! {
    plugin Drawing;
    needs { Log }
    stage step { pass { say("step") } }
    stage draw needs { Canvas<'_>, dyn Write, [u8] } {
        pass {
            |canvas: &mut Canvas, bytes: &[u8]| canvas.0.extend(bytes),
            |text: &mut dyn Write| text.write_str("drawn").unwrap(),
        }
    }
}

#[test]
fn a_lent_value_meets_a_need() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        fn update(canvas: &mut Canvas<'_>, text: &mut dyn Write, bytes: &[u8]);
        use Drawing;
        resources { Log }
        main { Drawing::step Drawing::draw }
    }
    both!(|game = new()| {
        let (mut pixels, mut text) = (Vec::new(), String::new());
        game.update(TICK, &mut Canvas(&mut pixels), &mut text, &[1, 2]);
        assert_eq!((pixels, &*text), (vec![1, 2], "drawn"));
    });
}

#[test]
fn the_needs_of_an_unplaced_stage_do_not_count() {
    gameloop! {
        #[unplaced(draw)]
        use Drawing;
        resources { Log }
        main { Drawing::step }
    }
    let mut game = GameLoop::new();
    assert_eq!(frame!(game), "step");
}

#[derive(Default)]
pub struct Bodies(u8);
pub struct Moved;

plugin! {
    plugin Base;
    resources { Bodies }
    events { stream Moved[4] }
}

plugin! {
    plugin Mover;
    needs { plugin Base }
    stage step { pass { |bodies: &mut Bodies, mut moved: EventWriter<Moved>| { bodies.0 += 1; moved.push(Moved) } } }
}

plugin! {
    plugin Watcher;
    needs { plugin Base, Log }
    stage step { pass { |bodies: &Bodies, moved: EventReader<Moved>, log: &mut Log| log.0.push(format!("{}/{}", moved.len(), bodies.0)) } }
}

#[test]
fn two_plugins_build_on_a_third() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        use Mover;
        use Base;
        use Watcher;
        resources { Log }
        main { Mover::step Watcher::step }
    }
    both!(|game = new()| {
        assert_eq!(frame!(game), "1/1");
        assert_eq!(frame!(game), "1/2");
    });
}

#[test]
#[deny(deprecated)]
fn a_plugins_event_needs_no_reader_and_no_writer() {
    gameloop! {
        struct Unread;
        use Base;
        use Mover;
        main { Mover::step }
    }
    gameloop! {
        struct Unwritten;
        use Base;
        use Watcher;
        resources { Log }
        main { Watcher::step }
    }
    let (mut unread, mut unwritten) = (Unread::new(), Unwritten::new());
    unread.update(TICK);
    assert_eq!(unread.resource::<Bodies>().0, 1);
    assert_eq!(frame!(unwritten), "0/0");
}

plugin! {
    plugin Parsing;
    fn update() -> Result<(), std::num::ParseIntError>;
    needs { String }
    stage step { pass { |text: &String| text.parse::<u8>().map(drop) } }
}

#[test]
fn a_plugins_error_converts_into_the_loops() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        fn update() -> Result<(), Box<dyn std::error::Error>>;
        use Parsing;
        resources { String = "1".into() }
        main { Parsing::step }
    }
    both!(|game = new()| {
        assert!(game.update(TICK).is_ok());
        game.resource_mut::<String>().push('x');
        assert_eq!(game.update(TICK).unwrap_err().to_string(), "invalid digit found in string");
    });
}
