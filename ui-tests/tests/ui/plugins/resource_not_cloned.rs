use helios::prelude::*;

pub struct Socket;

helios::plugin! {
    plugin Net;
    resources { Socket = Socket }
}

gameloop! {
    #[derive(Clone)]
    struct Game;
    use Net;
}

fn main() {}
