use helios::prelude::*;
use helios::Local;

fn share(_: Local<std::rc::Rc<u8>>) {}

gameloop! {
    main { pass { share } }
}

fn main() {}
