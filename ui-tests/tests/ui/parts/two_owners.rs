use helios::prelude::*;
use helios_ui_tests::*;

helios::plugin! {
    plugin Combat;
    parts(Score) { Hit }
}

gameloop! {
    use Combat;
    resources { Score }
    parts(Score) { Hit }
}

fn main() {}
