use helios::prelude::*;
use helios::Param;
use helios_ui_tests::*;

#[derive(Param)]
struct Gun<'w>(EventWriter<'w, Hit>);

gameloop! {
    events { extern frame Hit[1] }
}

fn main() {
    GameLoop::new().run(|_: Gun| {});
}
