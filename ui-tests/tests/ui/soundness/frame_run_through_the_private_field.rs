use helios::prelude::*;
use helios_ui_tests::*;

gameloop! {
    fn update(score: &mut Score);
    main {}
}

fn main() {
    GameLoop::new().0.update::<_, ()>(Duration::ZERO, (), ());
}
