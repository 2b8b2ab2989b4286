use helios::prelude::*;
use helios_ui_tests::*;

helios::plugin! {
    plugin Combat;
    needs { part Hit }
}

gameloop! {
    use Combat;
}

fn main() {}
