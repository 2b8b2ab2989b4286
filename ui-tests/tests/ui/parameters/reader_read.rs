#![deny(deprecated)]

use helios::prelude::*;
use helios_ui_tests::*;

fn count(mut hits: EventReader<Hit>, score: &mut Score) {
    for _ in hits.read() {
        score.0 += 1;
    }
}

fn main() {}
