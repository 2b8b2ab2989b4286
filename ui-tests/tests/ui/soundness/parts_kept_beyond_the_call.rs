use helios::Parts;
use helios::prelude::*;
use helios_ui_tests::*;

fn keep(parts: Parts<'static, Score, ()>, kept: &mut Option<&'static Score>) {
    *kept = Some(parts.whole());
}

gameloop! {
    resources { Score, Option<&'static Score> }
    main { pass { keep } }
}

fn main() {}
