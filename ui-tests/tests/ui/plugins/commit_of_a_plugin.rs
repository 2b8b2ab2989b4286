use helios::prelude::*;
use helios_ui_tests::*;

helios::plugin! {
    plugin Duel;
    needs { Score, event Hit }
    stage step { pass { collide } commit pass { score } }
}

gameloop! {
    use Duel;
    resources { Score }
    events { pass Hit[8] }
    main { Duel::step }
}

fn main() {}
