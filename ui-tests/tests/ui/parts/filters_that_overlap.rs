use helios::hecs::{Query, Without, World};
use helios::prelude::*;

struct Pos;
struct Player;

fn chase(_: Query<Without<&mut Pos, &Player>>, _: Query<(&Pos, Option<&Player>)>) {}

gameloop! {
    use helios::hecs::Hecs;
    parts(World) { Pos, Player }
    main { pass { chase } }
}

fn main() {}
