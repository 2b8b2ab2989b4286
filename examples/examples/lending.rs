//! An editor owns the world, and lends it to the loop for one frame at a time.
//!
//! `cargo run --example lending`

use std::io::{self, Write};

use helios::prelude::*;

struct World {
    trees: Vec<Tree>,
}

struct Tree {
    name: &'static str,
    height: u32,
}

struct Weather {
    rain: u32,
}

fn grow(world: &mut World, weather: &Weather) {
    for tree in &mut world.trees {
        tree.height += weather.rain;
    }
}

fn draw(world: &World, time: &Time, screen: &mut dyn Write) -> io::Result<()> {
    for Tree { name, height } in &world.trees {
        writeln!(screen, "frame {}: the {name} is {height} cm tall", time.frame())?;
    }
    Ok(())
}

gameloop! {
    struct Preview;
    fn update(world: &mut World, weather: &Weather, screen: &mut dyn Write) -> io::Result<()>;

    main { pass { grow } }
    post { pass { draw } }
}

fn main() -> io::Result<()> {
    let mut world = World { trees: vec![Tree { name: "oak", height: 100 }] };
    let mut screen = io::stdout().lock();
    let mut preview = Preview::new();
    let delta = Duration::from_millis(16);

    preview.update(delta, &mut world, &Weather { rain: 2 }, &mut screen)?;
    // Between frames the loop holds no borrow, so the editor can change or replace the world.
    world.trees.push(Tree { name: "birch", height: 10 });
    preview.update(delta, &mut world, &Weather { rain: 5 }, &mut screen)?;

    assert!(world.trees.iter().map(|tree| tree.height).eq([107, 15]));
    Ok(())
}
