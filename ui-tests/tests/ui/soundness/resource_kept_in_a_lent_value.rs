use helios::prelude::*;
use helios_ui_tests::*;

fn keep<'a>(score: &'a Score, kept: &mut Vec<&'a Score>) {
    kept.push(score);
}

gameloop! {
    fn update(kept: &mut Vec<&Score>);
    resources { Score }
    main { pass { keep } }
}

fn main() {}
