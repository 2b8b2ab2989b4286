use helios::prelude::*;
use helios::Local;
use helios_ui_tests::*;

fn keep<'a>(mut kept: Local<Option<&'a Score>>, score: &'a Score) {
    *kept = Some(score);
}

gameloop! {
    resources { Score }
    main { pass { keep } }
}

fn main() {}
