use helios::prelude::*;
use helios_ui_tests::plugins::*;

gameloop! {
    #[unplaced(reset)]
    use Physics<8>(0.0);
    fn update(canvas: &mut Canvas);
    main fixed(hz = 60) { Physics::step Physics::draw }
}

fn main() {}
