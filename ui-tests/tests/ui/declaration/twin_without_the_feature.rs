use helios::prelude::*;

gameloop! {
    #[dynamic(Twin)]
    struct Game;
    main {}
}

fn main() {
    Twin::new().update(Duration::ZERO);
}
