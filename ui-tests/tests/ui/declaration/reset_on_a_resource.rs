use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources { #[reset(Mode::Paused)] Score }
    main { pass { animate } }
}

fn main() {}
