use helios::prelude::*;

trait Painter<'a>: 'a {
    /// It may keep a reference into itself, so nothing may use it afterwards.
    fn tie(&'a mut self);
}

// With this trait, the elided lifetimes are one and the same.
fn draw(painter: &mut dyn Painter<'_>) {
    painter.tie();
}

gameloop! {
    fn update(painter: &mut dyn Painter<'_>);
    main { pass { draw, draw } }
}

fn main() {}
