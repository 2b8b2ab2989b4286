use helios::prelude::*;
use helios::Param;
use helios_ui_tests::*;

#[derive(Param)]
struct Board<'w> {
    score: Option<&'w Score>,
}

fn show(board: Board) {
    println!("{}", board.score.is_some());
}

gameloop! {
    resources { Score }
    main { pass { show } }
}

fn main() {}
