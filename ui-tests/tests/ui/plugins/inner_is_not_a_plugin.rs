use helios::prelude::*;
use helios_ui_tests::*;

helios::plugin! {
    plugin Outer;
    use Score;
}

gameloop! {
    use Outer;
}

fn main() {}
