use helios::prelude::*;
use helios_ui_tests::*;

#[derive(Clone, Copy, Default, State)]
enum Door {
    #[default]
    Shut,
}

fn greet(_: helios::Transition<Mode>) {}

gameloop! {
    states { Mode }
    enter(Door::Shut) { greet }
    main {}
}

fn main() {}
