//! The game. It knows no window, so tests and the inspector can play it too.

pub mod orchard;
pub mod screens;

use orchard::{Orchard, Steering};
use screens::{Pause, Screens};

helios::gameloop! {
    #[save]
    pub struct Game;
    // The host lends this in each frame, and a recording keeps it.
    fn update(#[record] steering: &Steering);

    use helios::hecs::Hecs;
    use Screens;
    use Orchard;

    // The commit lets the rest of this frame see the new screen.
    pre { Screens::keys commit(ApplyStates) }
    // `Pause` exists only in a game, so this filter also stops the rules in the menu.
    main(Pause::Off) fixed(hz = 60) { Orchard::step }
}
