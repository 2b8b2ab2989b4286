use helios::prelude::*;
use helios_ui_tests::*;

helios::plugin! {
    plugin Menu;
    stage step { pass(Mode::Paused) { animate } }
}

gameloop! {
    use Menu;
    main { Menu::step }
}

fn main() {}
