use helios::prelude::*;
use helios_ui_tests::*;

fn fire(mut hits: EventWriter<Hit>) {
    hits.send(Hit);
}

fn main() {}
