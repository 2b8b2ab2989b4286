//! The ways in which a plugin can be written and found.

use helios::prelude::*;

use crate::{Log, frame};

mod outer {
    pub mod inner {
        use crate::{Log, say};

        helios::plugin! {
            pub(in super::super) plugin Far;
            use self::r#Near;
            needs { Log }
            stage r#loop { Near::r#loop, say("far") }
        }

        helios::plugin! {
            plugin r#Near;
            needs { Log }
            stage r#loop { say("near") }
        }
    }
}

#[test]
fn a_plugin_is_as_visible_as_it_says() {
    use outer::inner::Far as Renamed;
    gameloop! {
        use Renamed as pass;
        resources { Log }
        main { pass { pass::r#loop } }
    }
    let mut game = GameLoop::new();
    assert_eq!(frame!(game), "near far");
}

macro_rules! counter {
    ($name:ident, $ty:ty, $need:ty, $step:expr) => {
        helios::plugin! {
            pub plugin $name<const BY: u32>;
            fn new(start: impl Into<$ty>);
            needs { $need, }
            resources { $ty = start.into() }
            stage step { pass { |count: &mut $ty, _: &$need| *count += <$ty>::from(BY * $step) } }
        }
    };
}

counter!(Counter, u64, crate::Log, 1 + 1);

macro_rules! host {
    ($by:expr, $start:expr) => {
        gameloop! {
            struct Game;
            use $crate::spelling::Counter<{ $by }>($start);
            resources { Log }
            main { Counter::step }
        }
    };
}

#[test]
fn macros_can_write_plugins_and_their_uses() {
    host!(1 + 2, 10_u8);
    let mut game = Game::new();
    game.update(Duration::ZERO);
    assert_eq!(*game.resource::<u64>(), 16);
}
