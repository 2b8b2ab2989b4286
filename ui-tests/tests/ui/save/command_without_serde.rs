use helios::prelude::*;

struct Quit;

gameloop! {
    #[save]
    struct Game;
    commands { extern Quit[4] => |_: Quit| {} }
}

fn main() {}
