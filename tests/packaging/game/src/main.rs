//! The loop, in a crate that has helios only through a re-export.

use facade::prelude::*;
use physics::{Ball, Gravity, Landed};
use rules::{IN_PLAY, Round, Throw};

#[derive(Clone, Copy, Debug, Default, PartialEq, State)]
enum Screen {
    #[default]
    Court,
    Credits,
}

mod without_the_prelude {
    #[derive(Clone, Copy, Default, facade::State)]
    #[state(crate = facade)]
    pub enum Sound {
        #[default]
        On,
    }
}

fn roll_credits(mut screen: NextState<Screen>) {
    screen.set(Screen::Credits);
}

gameloop! {
    resources { Ball = Ball { height: 3 } }
    states { Round, Screen, without_the_prelude::Sound }
    events { pass Landed[1] }
    commands { Throw[1] }
    enter(Round::Over) { roll_credits }

    main(IN_PLAY) {
        pass(Gravity::On) { physics::fall }
        commit
        pass { rules::referee }
    }
}

fn main() {
    let mut game = GameLoop::new();
    let mut play = |frames| {
        (0..frames).for_each(|_| game.update(Duration::from_millis(16)));
        (game.state::<Round>(), game.state::<Screen>(), game.resource::<Ball>().height)
    };
    assert_eq!(play(4), (Round::Second, Screen::Court, 4));
    assert_eq!(play(6), (Round::Over, Screen::Credits, 5));
}
