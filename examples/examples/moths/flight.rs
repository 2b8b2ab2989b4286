//! Where things are, and how they move. All is in integers, so that every machine agrees.

use helios::hecs::{Query, World};

/// The side of the square, which wraps around.
pub const FIELD: i32 = 1 << 16;

#[derive(Clone, Copy, Hash)]
pub struct Pos(pub [i32; 2]);

#[derive(Clone, Copy, Hash)]
pub struct Vel(pub [i32; 2]);

fn fly(mut flyers: Query<(&mut Pos, &Vel)>) {
    for (pos, vel) in &mut flyers {
        pos.0 = [0, 1].map(|axis| (pos.0[axis] + vel.0[axis]).rem_euclid(FIELD));
    }
}

helios::plugin! {
    pub plugin Flight;
    parts(World) { Pos, Vel }
    stage fly { fly }
}
