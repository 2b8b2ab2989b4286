use helios::prelude::*;
use helios::Param;
use helios_ui_tests::*;

#[derive(Param)]
struct Tally<'w>(&'w mut Score);

#[derive(Param)]
struct Referee<'w>(&'w Time, Tally<'w>);

#[derive(Param)]
struct Board<'w>(&'w Score);

fn judge(_: Referee, _: Board) {}

gameloop! {
    resources { Score }
    main { pass { judge } }
}

fn main() {}
