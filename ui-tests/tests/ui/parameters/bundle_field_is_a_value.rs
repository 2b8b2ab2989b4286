use helios::prelude::*;
use helios::Param;
use helios_ui_tests::*;

#[derive(Param)]
struct Board<'w> {
    time: &'w Time,
    score: Score,
}

fn show(board: Board) {
    println!("{} at {:?}", board.score.0, board.time.elapsed());
}

gameloop! {
    resources { Score }
    main { pass { show } }
}

fn main() {}
