//! The frames on `helios::hecs`.

use helios::hecs::{Edits, Entity, Query, World};
use helios::prelude::*;
use helios_benches::impl_simulation;

use crate::direct;
use crate::work::{self, Heat, Life, Pos, Seed, Vel};

fn fly(mut bodies: Query<(&mut Pos, &Vel)>) {
    bodies.iter().for_each(|(pos, vel)| work::fly(pos, vel));
}

fn warm(mut bodies: Query<(&mut Heat, &Vel)>) {
    bodies.iter().for_each(|(heat, vel)| work::warm(heat, vel));
}

fn age(mut bodies: Query<(Entity, &mut Life, &Seed)>, mut edits: Edits) {
    bodies.iter().for_each(|(entity, life, seed)| {
        if let Some(heir) = work::age(life, seed) {
            edits.despawn(entity);
            edits.spawn(heir);
        }
    });
}

macro_rules! declare_loop {
    ($name:ident { $($pass:tt)* }) => {
        gameloop! {
            #[derive(Clone)]
            pub struct $name;
            use helios::hecs::Hecs;
            parts(World) { Pos, Vel, Heat, Life, Seed }
            main { $($pass)* }
        }

        impl $name {
            pub fn with(count: u32) -> Self {
                let mut game = Self::new();
                game.resource_mut::<World>().spawn_batch(work::population(count));
                game
            }
        }

        impl_simulation!($name => |game| direct::checksum(game.resource::<World>()));
    };
}

declare_loop!(Flight { pass { fly } });
declare_loop!(Serial { pass { fly, warm, age } });
declare_loop!(Parallel { parallel pass { fly, warm, age } });
