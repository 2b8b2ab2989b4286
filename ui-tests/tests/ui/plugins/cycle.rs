use helios::prelude::*;

helios::plugin! {
    plugin Chicken;
    use Egg;
}

helios::plugin! {
    plugin Egg;
    use Chicken;
}

gameloop! {
    use Egg;
}

fn main() {}
