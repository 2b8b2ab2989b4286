use std::rc::Rc;

use helios::prelude::*;

fn count(_: &Rc<u8>) {}

helios::plugin! {
    plugin Tally;
    resources { Rc<u8> }
    stage step { count }
}

gameloop! {
    use Tally;
    main { parallel pass { Tally::step } }
}

fn main() {}
