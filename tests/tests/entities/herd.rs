//! A world whose entities come, change and go. Fixtures were made from it, so what it does must not change.

use helios::hecs::{Edits, Entity, Query};
use helios::prelude::*;
use helios::replay::Recorder;
use serde::{Deserialize, Serialize};

use crate::{Frozen, Name, Pos, TICK, Vel};

#[derive(Serialize, Deserialize)]
struct Follows(Entity);

/// Has no `serde`.
struct Sprite;

fn breed(time: &Time, mut edits: Edits) {
    let frame = i32::try_from(time.frame()).unwrap();
    let leader = edits.spawn((Pos(frame), Vel(frame % 3 + 1)));
    match frame % 8 {
        0 => drop(edits.spawn((Pos(0), Vel(5), Follows(leader)))),
        3 => drop(edits.spawn((Name(format!("calf {frame}")), Sprite))),
        5 => drop(edits.spawn(())),
        _ => {}
    }
}

fn roam(time: &Time, mut all: Query<(Entity, &mut Pos, &Vel)>, mut edits: Edits, steps: &mut i32) {
    for (entity, pos, vel) in &mut all {
        pos.0 += vel.0;
        *steps = steps.wrapping_mul(3).wrapping_add(pos.0);
        if time.frame() % 10 == 9 && pos.0 % 3 != 0 {
            edits.despawn(entity);
        } else if pos.0 == 12 {
            edits.insert(entity, (Frozen,));
        }
    }
}

gameloop! {
    #[save]
    #[dynamic(HerdTwin)]
    pub struct Herd;
    use helios::hecs::Hecs;
    resources { i32 }
    parts(helios::hecs::World) { Pos, Vel, Name, Frozen, Follows, #[save(skip)] Sprite }
    main { pass { roam, breed } }
}

/// The loop just after many entities have gone, and the recording that led there.
pub fn grazed() -> (Herd, Vec<u8>) {
    let mut game = Recorder::new(Herd::new(), Vec::new()).unwrap();
    (0..20).for_each(|_| game.run_frame(TICK, ()).unwrap());
    let (game, file) = game.finish();
    (game, file.unwrap())
}
