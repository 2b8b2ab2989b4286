use helios::prelude::*;

struct Hit;

gameloop! {
    events { extern frame Hit[drop] }
    main { pass { |_: EventReader<Hit>| {} } }
}

fn main() {}
