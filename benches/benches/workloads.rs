//! Times a frame of every workload on every contender.

use criterion::{BenchmarkId, Criterion, SamplingMode};
use helios_benches::{Contender, FRAME, Mode, WARM_UP_FRAMES, Workload};
use std::hint::black_box;

mod common;

fn measure(criterion: &mut Criterion, workload: Workload) {
    // A debug build has names of its own, so that both builds fit in one report.
    let prefix = if cfg!(debug_assertions) { "debug-" } else { "" };
    let mut group = criterion.benchmark_group(format!("{prefix}{workload}"));
    group.sampling_mode(SamplingMode::Flat);
    let mut checksum = None;
    let mut contenders: Vec<_> =
        Contender::ALL.iter().map(|&contender| (contender, None)).collect();
    for round in 0..common::ROUNDS {
        for (contender, warm) in &mut contenders {
            // Set-up is lazy because only this closure is subject to the command line's filter.
            group.bench_function(BenchmarkId::new(contender.to_string(), round), |bencher| {
                checksum
                    .get_or_insert_with(|| workload.agreed_checksum(Mode::Running, WARM_UP_FRAMES));
                let simulation = black_box(warm.get_or_insert_with(|| {
                    let mut simulation = workload.build(*contender, Mode::Running);
                    simulation.advance(WARM_UP_FRAMES);
                    simulation
                }));
                bencher.iter(|| simulation.frame(FRAME));
            });
        }
    }
    group.finish();
}

fn main() {
    let mut criterion = common::criterion();
    for &workload in Workload::ALL {
        measure(&mut criterion, workload);
    }
    criterion.final_summary();
}
