//! A rocket written as objects, whose flight plan comes through a pipeline.
//!
//! `cargo run --example ticking`

use std::num::ParseFloatError;
use std::thread;

use helios::prelude::*;
use helios::tick::{Adapter, Component, Context, Job, Mode, Pipeline, Scene, Tick};

/// Stands for another crate's type, with an `update` of its own.
#[derive(Default)]
struct Stopwatch(f32);

impl Stopwatch {
    fn update(&mut self, seconds: f32) {
        self.0 += seconds;
    }
}

/// The height at which a rocket has arrived.
struct InOrbit(f32);

/// What the objects can reach.
type Radio<'a> = EventWriter<'a, InOrbit>;

#[derive(Debug)]
struct Rocket {
    height: f32,
    goal: f32,
}

impl Tick<Radio<'_>> for Rocket {
    fn post_tick(&mut self, context: &mut Context<Radio>) {
        if self.height >= self.goal
            && let Some(me) = context.entity()
        {
            context.push(InOrbit(self.height));
            context.switches_mut().disable(me);
        }
    }
}

#[derive(Debug)]
struct Engine;

impl Component<Rocket, Radio<'_>> for Engine {
    fn tick(&mut self, rocket: &mut Rocket, delta: Duration, _: &mut Context<Radio>) {
        rocket.height += 500.0 * delta.as_secs_f32();
    }
}

struct FlightPlan(&'static str);

impl Job for FlightPlan {
    type Loaded = &'static str;
    type Decoded = f32;
    type Error = ParseFloatError;

    fn load(self) -> Result<&'static str, Self::Error> {
        thread::sleep(Duration::from_millis(50)); // A slow disk.
        Ok(self.0)
    }

    fn decode(text: &'static str) -> Result<f32, Self::Error> {
        text.parse()
    }
}

type Sky = Scene<Adapter<Stopwatch>, Rocket, Engine>;

fn launch(plans: &mut Pipeline<FlightPlan>, sky: &mut Sky) {
    let finished = plans.advance(|goal| Ok(sky.add(Rocket { height: 0.0, goal })));
    match finished.map(|finished| finished.result) {
        Some(Ok(rocket)) => {
            let rocket = rocket.expect("there is room for every rocket");
            let engine = sky.attach(rocket, Engine).expect("and for its engine");
            sky.switches_mut().enable(rocket);
            sky.switches_mut().enable(engine);
        }
        Some(Err(error)) => println!("no launch: {error}"),
        None => {}
    }
}

fn fly(sky: &mut Sky, time: &Time, mut radio: Radio) {
    sky.update(time, &mut radio);
}

fn listen(arrivals: EventReader<InOrbit>, sky: &Sky) {
    for InOrbit(height) in arrivals {
        println!("in orbit at {height:.0} km after {:.2} s", sky.module.0);
    }
}

gameloop! {
    resources {
        Pipeline<FlightPlan> = Pipeline::new(Mode::Background, 3),
        Sky = Scene::new(Adapter::new(Stopwatch::default(), Stopwatch::update), 3, 3),
    }
    events { pass InOrbit[3] }

    main {
        pass { launch, fly }
        commit
        pass { listen }
    }
}

fn main() {
    let mut game = GameLoop::new();
    for goal in ["100", "the moon", "200"] {
        let queued = game.resource_mut::<Pipeline<FlightPlan>>().submit(FlightPlan(goal));
        assert!(queued.is_ok(), "there is room for every plan");
    }
    let frame = Duration::from_millis(10);
    for _ in 0..100 {
        game.update(frame);
        thread::sleep(frame);
    }
}
