//! Objects that write down every call.

use helios::prelude::*;
use helios::testing;
use helios::tick::{Component, ComponentId, Context, EntityId, ObjectId, Scene, Tick};

pub const FRAME: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Trace {
    pub calls: Vec<String>,
    /// In the call of this name, turn that object on or off.
    pub switches: Vec<(&'static str, ObjectId, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe(pub &'static str);

impl Probe {
    fn record(self, stage: &str, context: &mut Context<Trace>) {
        let call = format!("{}.{stage}", self.0);
        for (_, id, on) in context.switches.clone().into_iter().filter(|switch| switch.0 == call) {
            if on {
                context.switches_mut().enable(id);
            } else {
                context.switches_mut().disable(id);
            }
        }
        context.calls.push(call);
    }
}

impl Tick<Trace> for Probe {
    fn pre_tick(&mut self, context: &mut Context<Trace>) {
        self.record("pre", context);
    }

    fn tick(&mut self, delta: Duration, context: &mut Context<Trace>) {
        assert_eq!(delta, FRAME);
        self.record("tick", context);
    }

    fn post_tick(&mut self, context: &mut Context<Trace>) {
        self.record("post", context);
    }
}

impl Component<Probe, Trace> for Probe {
    fn tick(&mut self, owner: &mut Probe, delta: Duration, context: &mut Context<Trace>) {
        assert_eq!(delta, FRAME);
        self.record(&format!("of.{}", owner.0), context);
    }
}

pub type Probes = Scene<Probe, Probe, Probe>;

pub fn scene() -> Probes {
    Scene::new(Probe("game"), 4, 4)
}

pub fn enabled_entity(scene: &mut Probes, name: &'static str) -> EntityId {
    let id = scene.add(Probe(name)).unwrap();
    assert!(scene.switches_mut().enable(id));
    id
}

pub fn enabled_component(scene: &mut Probes, owner: EntityId, name: &'static str) -> ComponentId {
    let id = scene.attach(owner, Probe(name)).unwrap();
    assert!(scene.switches_mut().enable(id));
    id
}

/// Runs a frame, and returns its calls.
pub fn frame(scene: &mut Probes, switches: &[(&'static str, ObjectId, bool)]) -> String {
    let mut trace = Trace { calls: Vec::new(), switches: switches.to_vec() };
    scene.update(&testing::time(FRAME), &mut trace);
    trace.calls.join(" ")
}

/// Runs the middle stage alone, and returns its calls but the module's.
pub fn ticks(scene: &mut Probes) -> String {
    let mut trace = Trace::default();
    scene.tick(&testing::time(FRAME), &mut trace);
    trace.calls[1..].join(" ")
}
