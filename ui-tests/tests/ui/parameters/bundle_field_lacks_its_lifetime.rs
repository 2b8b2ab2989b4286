use helios::prelude::*;
use helios::Param;
use helios_ui_tests::*;

#[derive(Param)]
struct Gun<'w> {
    score: &'w Score,
    hits: EventWriter<Hit>,
}

fn main() {}
