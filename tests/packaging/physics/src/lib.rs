//! Systems in an edition 2021 crate that names helios directly, without the prelude.

use helios::{EventWriter, State};

#[derive(Clone, Copy, Default, State)]
pub enum Gravity {
    #[default]
    On,
    Off,
}

pub struct Ball {
    pub height: u32,
}

pub struct Landed;

pub fn fall(ball: &mut Ball, mut landings: EventWriter<Landed>) {
    ball.height -= 1;
    if ball.height == 0 {
        landings.push(Landed);
    }
}

#[cfg(feature = "wind")]
#[derive(Default)]
pub struct Drift(pub u32);

// `gen` is a keyword from edition 2024 on, which is that of the plugin's users.
helios::plugin! {
    pub plugin Falling<const LANDINGS: usize>;
    fn new(gen: u32);
    resources { Ball = Ball { height: gen }, #[cfg(feature = "wind")] Drift }
    states { Gravity }
    events { pass Landed[LANDINGS] }
    stage step {
        pass(Gravity::On) { fall, #[cfg(feature = "wind")] |drift: &mut Drift| drift.0 += 1 }
        #[cfg(feature = "vacuum")]
        pass { does_not_exist }
        commit
    }
}
