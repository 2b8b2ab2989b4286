use helios::prelude::*;
use helios_ui_tests::*;

type Points = Score;

gameloop! {
    fn update(points: &mut Points);
    resources { Score }
    main {}
}

fn main() {}
