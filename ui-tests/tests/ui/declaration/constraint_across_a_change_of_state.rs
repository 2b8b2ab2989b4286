use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    main {
        pass(Mode::Running) { pause after animate, animate }
        commit(ApplyStates)
        pass(Mode::Paused) { animate }
    }
}

fn main() {}
