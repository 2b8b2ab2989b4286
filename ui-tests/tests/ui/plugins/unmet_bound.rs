use helios::prelude::*;
use helios_ui_tests::*;

helios::plugin! {
    plugin Keep<T: Default>;
    resources { Vec<T> = vec![T::default()] }
    events { frame T[1] }
}

gameloop! {
    use Keep<Hit>;
}

fn main() {}
