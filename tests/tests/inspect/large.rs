//! A large world floods neither the terminal nor the page.

use std::io::Cursor;

use helios::hecs::{Hecs, Query, World};
use helios::inspect::Inspector;
use helios::prelude::*;
use helios::replay::Recorder;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Age(u32);

fn age(mut all: Query<&mut Age>) {
    all.iter().for_each(|age| age.0 += 1);
}

gameloop! {
    #[save]
    struct Crowd;
    use Hecs;
    parts(World) { Age }
    main { pass { age } }
}

fn crowd(entities: u32, frames: u32) -> Inspector<'static, Crowd> {
    let mut game = Crowd::new();
    game.resource_mut::<World>().spawn_batch((0..entities).map(|it| (Age(it),)));
    let mut game = Recorder::new(game, Vec::new()).unwrap();
    for _ in 0..frames {
        game.run_frame(Duration::ZERO, ()).unwrap();
    }
    Inspector::new(Crowd::new, Cursor::new(game.finish().1.unwrap())).unwrap()
}

#[test]
fn long_lists_are_cut_with_a_count() {
    let mut inspector = crowd(100_000, 2);
    inspector.set_limit(5);
    for text in [inspector.frame(1).unwrap().to_string(), inspector.diff(0, 1).unwrap().to_string()]
    {
        assert!(text.lines().count() < 10 && text.contains("99995 more"), "{text}");
    }
    assert_eq!(inspector.show(1, "World[99999].Age").unwrap().as_f64(), Some(100_001.0));
    assert!(inspector.last_page().unwrap().html.len() < 500_000);
}
