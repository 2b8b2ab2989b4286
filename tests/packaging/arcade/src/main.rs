//! A loop that depends neither on helios nor on the crates of its plugins.

use bundle::{Ball, Drift, Round};
use facade::prelude::*;

facade::plugin! {
    plugin Counting;
    resources { u8 }
    stage count { |frames: &mut u8| *frames += 1 }
}

gameloop! {
    use bundle::BallGame;
    use Counting;
    main {
        BallGame::step
        pass { Counting::count }
    }
}

fn main() {
    let mut game = GameLoop::new();
    (0..10).for_each(|_| game.update(Duration::from_millis(16)));
    assert_eq!((game.state::<Round>(), game.resource::<Ball>().height), (Round::Over, 5));
    assert_eq!((game.resource::<Drift>().0, *game.resource::<u8>()), (8, 10));
}
