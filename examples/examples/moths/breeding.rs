//! Moths lay eggs and grow old, and eggs hatch.

use fastrand::Rng;
use helios::hecs::{Edits, Entity, Hecs, Query, World};

use crate::flight::{FIELD, Pos, Vel};
use crate::lamps::Heat;

/// The frames that a moth has left.
#[derive(Clone, Copy, Hash)]
pub struct Life(u32);

/// The frames until it hatches.
#[derive(Clone, Copy, Hash)]
pub struct Egg(u32);

#[derive(Clone)]
pub struct Brood {
    /// Is drawn from in the order of a query, so that a world in another order soon looks different.
    random: Rng,
    /// Moths lay while there are fewer than this.
    limit: u32,
    pub hatched: u32,
}

impl Brood {
    fn moth(&mut self) -> (Vel, Life, Heat) {
        (
            Vel([(); 2].map(|()| self.random.i32(-150..=150))),
            Life(self.random.u32(1..400)),
            Heat::default(),
        )
    }
}

fn populate(brood: &mut Brood, mut edits: Edits) {
    for _ in 0..brood.limit {
        let (pos, (vel, life, heat)) =
            (Pos([(); 2].map(|()| brood.random.i32(0..FIELD))), brood.moth());
        edits.spawn((pos, vel, life, heat));
    }
}

fn age(mut moths: Query<(Entity, &mut Life, &Pos)>, brood: &mut Brood, mut edits: Edits) {
    let moths = moths.iter();
    let is_crowded = moths.len() >= brood.limit as usize;
    for (moth, life, &pos) in moths {
        life.0 -= 1;
        if life.0 == 0 {
            edits.despawn(moth);
        } else if !is_crowded && brood.random.u32(..50) == 0 {
            edits.spawn((pos, Egg(brood.random.u32(2..10))));
        }
    }
}

fn hatch(mut eggs: Query<(Entity, &mut Egg)>, brood: &mut Brood, mut edits: Edits) {
    for (entity, egg) in &mut eggs {
        egg.0 -= 1;
        if egg.0 == 0 {
            edits.remove_one::<Egg>(entity);
            edits.insert(entity, brood.moth());
            brood.hatched += 1;
        }
    }
}

helios::plugin! {
    pub plugin Breeding;
    fn new(moths: u32, seed: u64);
    needs { plugin Hecs, part Pos }
    resources { Brood = Brood { random: Rng::with_seed(seed), limit: moths, hatched: 0 } }
    parts(World) { Life, Egg }
    startup { populate }
    stage age { age }
    stage hatch { hatch }
}
