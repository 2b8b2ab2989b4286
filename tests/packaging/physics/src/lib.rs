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
