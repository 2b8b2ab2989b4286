use helios::prelude::*;

#[derive(Clone, Copy, State)]
enum Screen {
    Title,
    Level(u8),
}

fn main() {}
