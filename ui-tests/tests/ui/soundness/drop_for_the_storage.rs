//! Its `drop` would get `&mut` of the loop's queues, and could swap in ones that the log does not match.

use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    resources {
        Score = {
            #[allow(non_local_definitions)]
            impl Drop for __HeliosStorage {
                fn drop(&mut self) {}
            }
            Score(0)
        }
    }
}

fn main() {}
