use helios::prelude::*;
use helios_ui_tests::*;

struct Sim;

fn slow_down(pace: &mut helios::Pace<Sim>) {
    pace.set_speed(0.5);
}

gameloop! {
    main fixed(hz = 60) { pass { slow_down, animate } }
}

fn main() {}
