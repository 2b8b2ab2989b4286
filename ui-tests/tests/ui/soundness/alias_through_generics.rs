use helios::prelude::*;
use helios_ui_tests::*;

fn both<A, B>(_: EventWriter<A>, _: EventWriter<B>) {}

gameloop! {
    events { extern frame Hit[8] }
    main { pass { both::<Hit, Hit> } }
}

fn main() {}
