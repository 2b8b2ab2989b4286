use helios::prelude::*;
use helios::Param;
use helios_ui_tests::*;

#[derive(Param)]
enum Board<'w> {
    Shown(&'w Score),
}

fn main() {}
