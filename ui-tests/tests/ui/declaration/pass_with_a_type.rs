use helios::prelude::*;

gameloop! {
    main { pass<Mode>(Mode::Running) { animate } }
}

fn main() {}
