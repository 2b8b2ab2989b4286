//! Random histories of a world, to compare a copy with its original.

use std::fmt::Write;

use helios::hecs::{Entity, World};

use crate::{Frozen, Name, Pos, Vel};

/// All that a system can observe: each archetype's rows in order, and the handles to come.
pub fn describe(world: &World) -> String {
    let mut text = String::new();
    for row in
        &mut world.query::<(Entity, Option<&Pos>, Option<&Vel>, Option<&Name>, Option<&Frozen>)>()
    {
        writeln!(text, "{row:?}").unwrap();
    }
    let rows: Vec<_> = world.archetypes().map(hecs::Archetype::len).collect();
    write!(text, "{} in {rows:?}, free {:?}", world.len(), world.freelist().collect::<Vec<_>>())
        .unwrap();
    text
}

/// Does the same to equal worlds. What it picks depends on their order of iteration.
pub fn stir(world: &mut World, seed: u64, changes: usize) {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..changes {
        let value = random.i32(-99..99);
        let picked = random.choice(world.iter().map(|entity| entity.entity()));
        match (random.u8(..11), picked) {
            (0, _) => drop(world.spawn(())),
            (1, _) | (_, None) => drop(world.spawn((Pos(value), Vel(1)))),
            (2, _) => drop(world.spawn((Name(value.to_string()),))),
            (3, Some(entity)) => world.insert_one(entity, Frozen).unwrap(),
            (4, Some(entity)) => world.insert_one(entity, Pos(value)).unwrap(),
            (5, Some(entity)) => drop(world.remove_one::<Vel>(entity)),
            (6, Some(entity)) => drop(world.remove_one::<Frozen>(entity)),
            (7, Some(entity)) => drop(world.exchange_one::<Pos, _>(entity, Name("swapped".into()))),
            (8, Some(_)) => {
                world.query_mut::<&mut Pos>().into_iter().for_each(|pos| pos.0 += value);
            }
            (_, Some(entity)) => world.despawn(entity).unwrap(),
        }
    }
}
