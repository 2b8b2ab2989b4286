use helios::prelude::*;
use helios_ui_tests::*;

helios::plugin! {
    plugin Clock;
    main { pass { animate } }
}

gameloop! {
    use Clock;
    main { Clock::step }
}

fn main() {}
