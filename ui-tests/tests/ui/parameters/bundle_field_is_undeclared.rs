use helios::prelude::*;
use helios::Param;
use helios_ui_tests::*;

#[derive(Param)]
struct Board<'w>(&'w Score);

fn show(board: Board) {
    println!("{}", board.0.0);
}

gameloop! {
    main { pass { show } }
}

fn main() {}
