use helios::prelude::*;
use helios_ui_tests::plugins::*;

helios::plugin! {
    plugin Lights;
    use Blinking;
    stage step { Blinking::step }
}

gameloop! {
    use Lights;
    use Blinking;
    main { Lights::step Blinking::step }
}

fn main() {}
