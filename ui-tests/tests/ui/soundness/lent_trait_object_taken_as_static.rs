use helios::prelude::*;

fn keep(_: &mut (dyn std::fmt::Write + 'static)) {}

gameloop! {
    fn update(canvas: &mut dyn std::fmt::Write);
    main { pass { keep } }
}

fn main() {}
