//! Each player carries a lamp, which draws moths and burns those that stay too close.

use helios::hecs::{Edits, Entity, Hecs, Query, World};

use crate::flight::{FIELD, Pos, Vel};

pub const PLAYERS: usize = 2;

const STRIDE: i32 = 200;
const GLARE: i32 = FIELD / 16;
const FATAL_HEAT: u32 = 8;

/// The direction in which a player walks.
pub type Input = [i8; 2];

pub struct Inputs(pub [Input; PLAYERS]);

#[derive(Clone, Hash)]
pub struct Lamps([Pos; PLAYERS]);

#[derive(Clone, Copy, Default, Hash)]
pub struct Heat(u32);

#[derive(Clone, Default, Hash)]
pub struct Burnt(pub u32);

impl Lamps {
    /// The way from `pos` to the nearest lamp.
    fn nearest(&self, pos: &Pos) -> [i32; 2] {
        let ways = self.0.map(|lamp| [0, 1].map(|axis| lamp.0[axis] - pos.0[axis]));
        ways.into_iter().min_by_key(|[x, y]| x.abs() + y.abs()).expect("there are players")
    }
}

fn walk(lamps: &mut Lamps, inputs: &Inputs) {
    for (lamp, input) in lamps.0.iter_mut().zip(inputs.0) {
        lamp.0 =
            [0, 1].map(|axis| (lamp.0[axis] + STRIDE * i32::from(input[axis])).clamp(0, FIELD));
    }
}

fn attract(mut moths: Query<(&mut Vel, &Pos)>, lamps: &Lamps) {
    for (vel, pos) in &mut moths {
        let way = lamps.nearest(pos);
        vel.0 = [0, 1].map(|axis| (vel.0[axis] + 2 * way[axis].signum()).clamp(-STRIDE, STRIDE));
    }
}

fn scorch(mut moths: Query<(&mut Heat, &Pos)>, lamps: &Lamps) {
    for (heat, pos) in &mut moths {
        let is_close = lamps.nearest(pos).iter().all(|distance| distance.abs() < GLARE);
        heat.0 = if is_close { heat.0 + 1 } else { heat.0.saturating_sub(1) };
    }
}

fn burn(mut moths: Query<(Entity, &Heat)>, mut edits: Edits, burnt: &mut Burnt) {
    for (moth, _) in moths.iter().filter(|(_, heat)| heat.0 >= FATAL_HEAT) {
        edits.despawn(moth);
        burnt.0 += 1;
    }
}

helios::plugin! {
    pub plugin Lamplight;
    needs { plugin Hecs, part Pos, part Vel, Inputs }
    resources { Lamps = Lamps([FIELD / 4, FIELD / 4 * 3].map(|x| Pos([x, FIELD / 2]))), Burnt }
    parts(World) { Heat }
    stage walk { walk }
    stage shine { attract, scorch }
    stage burn { burn }
}
