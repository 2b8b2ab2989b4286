use helios::prelude::*;
use helios_ui_tests::*;

struct Canvas<'a>(&'a std::rc::Rc<()>);

fn draw(_: &mut Canvas<'_>) {}

gameloop! {
    fn update(canvas: &mut Canvas<'_>);
    main { parallel pass { draw, animate } }
}

fn main() {}
