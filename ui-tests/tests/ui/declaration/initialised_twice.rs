use helios::prelude::*;

struct Grid(u32);

impl Grid {
    fn update(&mut self) {}
}

gameloop! {
    resources { Grid = Grid(1) }
    main { pass { Grid = Grid(2) } }
}

fn main() {}
