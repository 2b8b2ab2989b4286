use helios::prelude::*;
use helios_ui_tests::*;

fn fail(score: &Score) -> Result<(), &Score> {
    Err(score)
}

gameloop! {
    fn update() -> Result<(), &'static Score>;
    resources { Score }
    main { pass { fail } }
}

fn main() {}
