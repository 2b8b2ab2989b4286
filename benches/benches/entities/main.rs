//! Times `helios::hecs` beside hecs used directly and, with `--features peers`, beside `bevy_ecs`.

use criterion::{BenchmarkId, Criterion, SamplingMode};
use helios_benches::{FRAME, Simulation, WARM_UP_FRAMES};

#[cfg(feature = "peers")]
mod bevy;
#[path = "../common/mod.rs"]
mod common;
mod direct;
mod loops;
mod snapshots;
mod work;

type Contenders = Vec<(&'static str, Box<dyn Simulation>)>;

/// One query, and nothing else.
fn queries(count: u32) -> Contenders {
    vec![
        ("hand-written", Box::new(direct::Flight(direct::world(count)))),
        ("hecs-shared", Box::new(direct::SharedFlight(direct::world(count)))),
        ("helios", Box::new(loops::Flight::with(count))),
        #[cfg(feature = "peers")]
        ("bevy_ecs", Box::new(bevy::Bevy::flight(count))),
    ]
}

/// Three systems that do not conflict, one of which despawns and spawns.
fn frames(count: u32) -> Contenders {
    vec![
        ("hand-written", Box::new(direct::Frame(direct::world(count), Vec::new()))),
        ("helios", Box::new(loops::Serial::with(count))),
        ("helios-parallel", Box::new(loops::Parallel::with(count))),
        #[cfg(feature = "peers")]
        ("bevy_ecs", Box::new(bevy::Bevy::serial(count))),
        #[cfg(feature = "peers")]
        ("bevy_ecs-parallel", Box::new(bevy::Bevy::parallel(count))),
    ]
}

fn measure(criterion: &mut Criterion, name: &str, mut contenders: Contenders) {
    for (_, simulation) in &mut contenders {
        simulation.advance(WARM_UP_FRAMES);
    }
    for (contender, simulation) in &contenders {
        assert_eq!(
            simulation.checksum(),
            contenders[0].1.checksum(),
            "{name}: {contender} did different work"
        );
    }
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for round in 0..common::ROUNDS {
        for (contender, simulation) in &mut contenders {
            group.bench_function(BenchmarkId::new(*contender, round), |bencher| {
                bencher.iter(|| simulation.frame(FRAME));
            });
        }
    }
    group.finish();
}

fn main() {
    let mut criterion = common::criterion();
    for (size, count) in [("1k", 1_000), ("100k", 100_000)] {
        measure(&mut criterion, &format!("query-{size}"), queries(count));
        measure(&mut criterion, &format!("churn-{size}"), frames(count));
        snapshots::measure(&mut criterion, &format!("copy-{size}"), count);
    }
    criterion.final_summary();
}
