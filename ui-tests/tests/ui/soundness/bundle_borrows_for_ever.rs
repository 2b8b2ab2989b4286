use helios::prelude::*;
use helios::Param;
use helios_ui_tests::*;

#[derive(Param)]
struct Keeper(&'static mut Score);

fn keep(_: Keeper) {}

gameloop! {
    resources { Score }
    main { pass { keep } }
}

fn main() {}
