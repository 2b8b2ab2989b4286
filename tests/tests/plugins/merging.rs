//! The order in which the sections of plugins join the loop's.

use helios::plugin;
use helios::prelude::*;

use crate::{Log, TICK, both, say};

#[derive(Clone, Copy, Default, State)]
pub enum Mode {
    #[default]
    On,
    Off,
}

macro_rules! talking {
    ($name:ident, $word:literal) => {
        plugin! {
            plugin $name;
            needs { Log }
            startup { say(concat!("start-", $word)) }
            enter(Mode::On) { say(concat!("enter-", $word)) }
            exit(Mode::On) { say(concat!("exit-", $word)) }
            shutdown { say(concat!("stop-", $word)) }
        }
    };
}

talking!(First, "1");
talking!(Second, "2");

#[test]
fn sections_merge_in_written_order_and_come_down_in_reverse() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        resources { Log }
        states { Mode }
        use First;
        startup { say("start") }
        enter(Mode::On) { say("enter") }
        use Second;
        exit(Mode::On) { say("exit") }
        shutdown { say("stop") }
    }
    both!(|game = new()| {
        game.update(TICK);
        assert_eq!(game.resource_mut::<Log>().take(), "start-1 start start-2 enter-1 enter enter-2");
        game.shutdown();
        assert_eq!(game.resource_mut::<Log>().take(), "exit exit-2 exit-1 stop stop-2 stop-1");
    });
}

#[test]
fn a_plugins_shutdown_gives_the_loop_the_method() {
    gameloop! {
        use First;
        resources { Log }
        states { Mode = Mode::Off }
    }
    let mut game = GameLoop::new();
    game.start();
    game.shutdown();
    assert_eq!(game.resource_mut::<Log>().take(), "start-1 stop-1");
}

pub struct Floor(u8);
pub struct Base(u8);

plugin! {
    plugin Ground;
    fn new(height: &str) -> Result<Self, std::num::ParseIntError>;
    resources { Floor = Floor(height.parse()?) }
}

#[test]
fn arguments_are_evaluated_as_initialisers_are() {
    gameloop! {
        fn new(suffix: &str) -> Result<Self, Box<dyn std::error::Error>>;
        resources { base: Base = Base(4) }
        use Ground(&format!("{}{suffix}", base.0))?;
    }
    assert_eq!(GameLoop::new("2").unwrap().resource::<Floor>().0, 42);
    assert_eq!(GameLoop::new("x").err().unwrap().to_string(), "invalid digit found in string");
}

#[derive(Default)]
pub struct Clock(u8);

impl Clock {
    fn update(&mut self) {
        self.0 += 1;
    }
}

plugin! {
    plugin Owner;
    states { Mode = Mode::Off }
    stage step { pass { Clock } }
}

#[test]
fn the_host_implies_no_type_that_a_plugin_owns() {
    gameloop! {
        use Owner;
        main {
            Owner::step
            pass(Mode::Off) { Clock }
        }
    }
    let mut game = GameLoop::new();
    game.update(TICK);
    assert_eq!(game.resource::<Clock>().0, 2);
}

mod audio {
    #[derive(Default)]
    pub struct Config(pub u8);

    helios::plugin! {
        pub plugin Audio;
        resources { Config = Config(3) }
    }
}

#[test]
fn types_of_one_name_can_have_different_owners() {
    struct Config(u8);
    gameloop! {
        use audio::Audio;
        resources { Config = Config(4) }
    }
    let game = GameLoop::new();
    assert_eq!((game.resource::<audio::Config>().0, game.resource::<Config>().0), (3, 4));
}
