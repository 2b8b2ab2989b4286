use helios::prelude::*;

gameloop! {
    main { pass { #[reset] animate } }
}

fn main() {}
