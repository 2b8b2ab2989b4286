use helios::prelude::*;

use helios::spawn::Spawning;

gameloop! {
    #[save]
    struct Game;
    use Spawning<u8, 4>;
    commands { #[save(skip)] amend extern helios::spawn::Spawn<u8> }
    main {}
}

fn main() {}
