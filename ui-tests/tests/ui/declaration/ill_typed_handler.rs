use helios::prelude::*;

struct Jump;

fn jump(_: &Jump) {}

gameloop! {
    commands { Jump[8] => jump }
    main {}
}

fn main() {}
