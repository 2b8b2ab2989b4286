use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    events { extern frame Hit[usize::MAX] }
}

fn main() {}
