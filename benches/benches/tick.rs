//! What disabled entities cost: one frame of 100 enabled entities, alone and among 100,000.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use helios::testing;
use helios::tick::{Context, Scene, Tick};

const ENABLED: usize = 100;

#[derive(Debug, Default)]
struct Walker {
    distance: f32,
}

/// Counts the calls, which shows that every scene does the same work.
impl Tick<usize> for Walker {
    fn pre_tick(&mut self, calls: &mut Context<usize>) {
        **calls += 1;
    }

    fn tick(&mut self, delta: Duration, calls: &mut Context<usize>) {
        self.distance += delta.as_secs_f32();
        **calls += 1;
    }

    fn post_tick(&mut self, calls: &mut Context<usize>) {
        **calls += 1;
    }
}

/// Enables every `stride`th entity from the first, until there are enough.
fn scene(entities: usize, stride: usize) -> Scene<(), Walker> {
    let mut scene = Scene::new((), entities, 0);
    for index in 0..entities {
        let id = scene.add(Walker::default()).expect("the scene has room");
        if index.is_multiple_of(stride) && index < ENABLED * stride {
            scene.switches_mut().enable(id);
        }
    }
    scene
}

fn disabled_entities(criterion: &mut Criterion) {
    let time = testing::time(Duration::from_millis(16));
    let mut group = criterion.benchmark_group("tick");
    for (name, entities, stride) in [
        ("alone", ENABLED, 1),
        ("together among 100000", 100_000, 1),
        ("scattered among 100000", 100_000, 1000),
    ] {
        let mut scene = scene(entities, stride);
        let mut frame = || {
            let mut calls = 0;
            black_box(&mut scene).update(black_box(&time), &mut calls);
            calls
        };
        assert_eq!(frame(), 3 * ENABLED);
        group.bench_function(format!("{ENABLED} {name}"), |b| b.iter(&mut frame));
    }
    group.finish();
}

criterion_group!(benches, disabled_entities);
criterion_main!(benches);
