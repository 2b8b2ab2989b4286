use helios::prelude::*;
use helios::Local;

fn keep(_: Local<'static, u8>) {}

gameloop! {
    main { pass { keep } }
}

fn main() {}
