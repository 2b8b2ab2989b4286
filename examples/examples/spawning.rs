//! Waves from a cyclic scheduler, into a pool that is too small for them.
//!
//! `cargo run --example spawning`

use helios::prelude::*;
use helios::spawn::{
    Amount, Condition, Despawn, Handle, PlanConfirmed, Pool, Profile, Rule, RuleId, Scheduler,
    Site, SpawnSystem, Spawning,
};

const SCOUTS: RuleId = RuleId(0);
const RAIDERS: RuleId = RuleId(1);

struct Invader {
    height: f32,
}

fn invader(site: &mut Site) -> Invader {
    Invader { height: site.position.y }
}

fn waves() -> SpawnSystem<Invader> {
    let given_room = |slots| {
        Condition::all([Condition::every(Duration::from_secs(1)), Condition::free_slots(slots)])
    };
    let scouts = Rule::new(SCOUTS, given_room(1), Amount::fixed(3), |_| {
        Profile::within([0.0, 10.0], [100.0, 30.0], invader)
    });
    let raiders = Rule::new(RAIDERS, given_room(4), Amount::fixed(6), |_| {
        Profile::along([0.0, 15.0], [100.0, 15.0], invader)
    });
    SpawnSystem::new(42, [Scheduler::cyclic([scouts, raiders])])
}

fn descend(
    invaders: &mut Pool<Invader>,
    time: &Time,
    mut despawns: CommandWriter<Despawn<Handle<Invader>>>,
) {
    for (handle, invader) in invaders.iter_mut() {
        invader.height -= 10.0 * time.delta_secs();
        if invader.height <= 0.0 {
            despawns.push(Despawn(handle));
        }
    }
}

fn report(plans: EventReader<PlanConfirmed<Invader>>, invaders: &Pool<Invader>, time: &Time) {
    for plan in plans {
        let name = if plan.rule == SCOUTS { "scouts" } else { "raiders" };
        println!("{:.1?}: {} {name}, {} in all", time.elapsed(), plan.spawned, invaders.len());
    }
}

gameloop! {
    use Spawning<Invader, 8>;

    pre { pass { report, SpawnSystem<Invader> = waves() } }
    main { pass { descend } }
}

fn main() {
    let mut game = GameLoop::new();
    for _ in 0..80 {
        game.update(Duration::from_millis(100));
    }
}
