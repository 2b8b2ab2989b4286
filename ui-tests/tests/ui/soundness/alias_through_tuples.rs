use helios::prelude::*;
use helios_ui_tests::*;

fn double(_: (&Time, (&Score,)), _: ((&mut Score,),)) {}

gameloop! {
    resources { Score }
    main { pass { double } }
}

fn main() {}
