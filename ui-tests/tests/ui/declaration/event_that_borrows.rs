use helios::prelude::*;

gameloop! {
    events { frame Vec<&str>[4] }
}

fn main() {}
