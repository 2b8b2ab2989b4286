use helios::prelude::*;
use helios::Param;
use helios_ui_tests::*;

#[derive(Param)]
struct Board<'w> {
    score: &'w Score,
    history: [usize; 4],
}

fn show(board: Board) {
    println!("{} {:?}", board.score.0, board.history);
}

gameloop! {
    resources { Score }
    main { pass { show } }
}

fn main() {}
