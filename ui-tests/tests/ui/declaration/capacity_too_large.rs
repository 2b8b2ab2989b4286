use helios::prelude::*;
use helios_ui_tests::*;

struct Blast(u64);

gameloop! {
    resources { Score }
    events { frame Blast[usize::MAX / 4] }
    main { pass { |_: EventWriter<Blast>| (), |_: EventReader<Blast>| (), animate } }
}

fn main() {}
