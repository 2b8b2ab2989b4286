use helios::prelude::*;

pub struct Jump;

helios::plugin! {
    plugin Legs;
    events { frame Jump[4] }
}

gameloop! {
    use Legs;
}

fn main() {
    let _ = GameLoop::new().send(Jump);
}
