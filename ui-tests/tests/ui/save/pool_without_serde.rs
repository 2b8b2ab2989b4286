use helios::prelude::*;

use helios::spawn::Pool;

struct Enemy;

gameloop! {
    #[save]
    struct Game;
    resources { Pool<Enemy> = Pool::new(4) }
}

fn main() {}
