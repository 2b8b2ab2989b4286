use helios::__private::{Context, Loop};
use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main { pass { animate } }
}

fn main() {
    GameLoop::frame(Context { engine: std::ptr::null_mut(), frame: std::ptr::null_mut(), watch: () });
}
