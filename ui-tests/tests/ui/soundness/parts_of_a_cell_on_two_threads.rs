use helios::Parts;
use helios::prelude::*;
use helios_ui_tests::*;

fn count(_: Parts<std::cell::Cell<u8>, &Hit>) {}

gameloop! {
    resources { std::cell::Cell<u8> }
    parts(std::cell::Cell<u8>) { Hit }
    main { parallel pass { count } }
}

fn main() {}
