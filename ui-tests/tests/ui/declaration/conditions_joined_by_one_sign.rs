use helios::prelude::*;

gameloop! {
    main { pass { jump if is_grounded & is_awake } }
}

fn main() {}
