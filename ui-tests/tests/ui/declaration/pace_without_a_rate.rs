use helios::prelude::*;

struct Sim;

gameloop! {
    main fixed(pace = Sim) { pass { || {} } }
}

fn main() {}
