use helios::prelude::*;
use helios_ui_tests::*;

fn reset(_: &mut Score) {}

gameloop! {
    fn update(score: &Score);
    main { pass { reset } }
}

fn main() {}
