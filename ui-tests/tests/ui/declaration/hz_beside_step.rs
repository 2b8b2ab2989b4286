use helios::prelude::*;

gameloop! {
    main fixed(hz = 60, step = Duration::from_secs(1)) { pass { || {} } }
}

fn main() {}
