//! The loop that most of these tests run.

use helios::prelude::*;
use helios::spawn::{
    Amount, Condition, Despawn, Handle, PlanConfirmed, Point, Pool, Profile, Rule, RuleId,
    RuleStatus, ScheduledPlan, Scheduler, Site, Spawn, SpawnManager, SpawnSystem,
};

pub const FRAME: Duration = Duration::from_millis(10);
pub const A: RuleId = RuleId(1);
pub const B: RuleId = RuleId(2);
pub const C: RuleId = RuleId(3);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mob {
    pub position: Point,
    pub wounds: u32,
}

pub fn mob(site: &mut Site) -> Mob {
    Mob { position: site.position, wounds: 0 }
}

/// The rules' context.
#[derive(Clone, Copy, Default)]
pub struct Level(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, State)]
pub enum Play {
    Running,
    Paused,
}

#[derive(Clone, Copy, Debug)]
pub struct Wound(pub Handle<Mob>);

impl Wound {
    fn execute(self, mobs: &mut Pool<Mob>) {
        if let Some(mob) = mobs.get_mut(self.0) {
            mob.wounds += 1;
        }
    }
}

pub type Spawner = SpawnSystem<Mob, Level>;

gameloop! {
    #[derive(Clone)]
    pub struct Field;
    fn new(slots: usize, spawner: Spawner);

    resources { Level, Pool<Mob> = Pool::new(slots) }
    states { Play = Play::Running }
    events { extern frame PlanConfirmed<Mob>[4, hold] }
    commands {
        ScheduledPlan<Mob>[4] => SpawnManager::<Mob>::plan,
        extern Spawn<Mob>[8] => SpawnManager::<Mob>::spawn,
        extern Despawn<Handle<Mob>>[8] => SpawnManager::<Mob>::despawn,
        extern Wound[8],
    }
    managers { SpawnManager<Mob> = SpawnManager::new(20) }

    main { pass(Play::Running) { Spawner = spawner } }
}

pub fn every(frames: u32) -> Condition<Level> {
    Condition::every(FRAME * frames)
}

pub fn rule(id: RuleId, condition: Condition<Level>, amount: usize) -> Rule<Mob, Level> {
    Rule::new(id, condition, Amount::fixed(amount), anywhere)
}

pub fn anywhere(_: &Level) -> Profile<Mob> {
    Profile::within([0.0, 0.0], [1.0, 1.0], mob)
}

impl Field {
    pub fn with_rules(slots: usize, rules: impl IntoIterator<Item = Rule<Mob, Level>>) -> Self {
        Self::new(slots, Spawner::new(0, [Scheduler::all(rules)]))
    }

    pub fn mobs(&self) -> &Pool<Mob> {
        self.resource()
    }

    pub fn status(&self, id: RuleId) -> RuleStatus {
        self.resource::<Spawner>().status(id).unwrap()
    }

    /// Runs frames, and lists each plan as its frame (from one), its rule and the number spawned.
    pub fn plans_in(&mut self, frames: u32) -> Vec<(u32, RuleId, usize)> {
        let mut plans = Vec::new();
        for frame in 1..=frames {
            self.update(FRAME);
            let confirmed = self.events::<PlanConfirmed<Mob>>().iter();
            plans.extend(confirmed.map(|plan| (frame, plan.rule, plan.spawned)));
        }
        plans
    }
}
