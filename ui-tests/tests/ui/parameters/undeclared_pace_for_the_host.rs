use helios::prelude::*;
use helios::Pace;

struct Sim;

gameloop! {
    main fixed(hz = 60) {}
}

fn main() {
    GameLoop::new().resource_mut::<Pace<Sim>>().pause();
}
