use helios::prelude::*;

type T<'a> = &'a Time;

fn many(_: T, _: T, _: T, _: T, _: T, _: T, _: T, _: T, _: T, _: T, _: T, _: T, _: T, _: T, _: T, _: T, _: T) {}

gameloop! {
    main { pass { many } }
}

fn main() {}
