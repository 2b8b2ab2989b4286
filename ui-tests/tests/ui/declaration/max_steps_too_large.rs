use helios::prelude::*;
use helios_ui_tests::*;

struct Blast(u64);

gameloop! {
    events { stream Blast[64] }
    main fixed(hz = 60, max_steps = u32::MAX) {
        pass { |_: EventWriter<Blast>| (), |_: EventReader<Blast>| (), animate }
    }
}

fn main() {}
