use helios::prelude::*;
use helios::Param;
use helios_ui_tests::*;

#[derive(Param)]
struct Board<'w>(&'w mut Score);

fn clear(board: &mut Board) {
    board.0.0 = 0;
}

gameloop! {
    resources { Score }
    main { pass { clear } }
}

fn main() {}
