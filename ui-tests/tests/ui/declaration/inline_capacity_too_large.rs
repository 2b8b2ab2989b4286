use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    #[no_alloc]
    struct Game;
    events { extern frame u64[usize::MAX / 4] }
    main { pass { animate } }
}

fn main() {}
