//! Hailstones in a `hecs::World`, which is a resource like any other.
//!
//! `cargo run --example hecs_world`

use hecs::{Entity, World};
use helios::prelude::*;

struct Height(f32);
struct Speed(f32);

struct Landed(Entity);

/// A query borrows the world, so a despawn waits for the flush.
struct Despawn(Entity);

impl Despawn {
    fn execute(self, world: &mut World) {
        world.despawn(self.0).expect("a stone lands once");
    }
}

fn spawn_hail(world: &mut World) {
    for height in [5.0, 20.0, 45.0] {
        world.spawn((Height(height), Speed(0.0)));
    }
}

fn fall(world: &mut World, time: &Time, mut landings: EventWriter<Landed>) {
    for (stone, height, speed) in world.query_mut::<(Entity, &mut Height, &mut Speed)>() {
        speed.0 += 9.8 * time.delta_secs();
        height.0 -= speed.0 * time.delta_secs();
        if height.0 <= 0.0 {
            landings.push(Landed(stone));
        }
    }
}

fn report(landings: EventReader<Landed>, world: &World, time: &Time) {
    for &Landed(stone) in landings {
        let speed = world.get::<&Speed>(stone).expect("it lives until the flush");
        println!("{stone:?} lands after {:.1?} at {:.0} m/s", time.elapsed(), speed.0);
    }
}

fn melt(landings: EventReader<Landed>, mut despawns: CommandWriter<Despawn>) {
    despawns.extend(landings.iter().map(|&Landed(stone)| Despawn(stone)));
}

gameloop! {
    resources { World }
    events { pass Landed[16] }
    commands { Despawn[16] }
    startup { spawn_hail }

    main fixed(hz = 50) {
        pass { fall }
        commit
        pass { report, melt }
    }
}

fn main() {
    let mut game = GameLoop::new();
    for _ in 0..240 {
        game.update(Duration::from_secs(1) / 60);
    }
    assert!(game.resource::<World>().is_empty(), "all hail has melted after four seconds");
}
