use helios_ui_tests::plugins::*;

helios::plugin! {
    plugin Arena;
    use Weapons;
    stage step { Weapons::step }
}

fn main() {}
