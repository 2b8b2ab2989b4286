//! `clone_from` of a world, beside a copy of five `Vec`s.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use helios_benches::{FRAME, Simulation};

use crate::loops::Serial;
use crate::work::{self, Heat, Life, Pos, Seed, Vel};

#[derive(Default)]
struct Columns(Vec<Pos>, Vec<Vel>, Vec<Heat>, Vec<Life>, Vec<Seed>);

impl Columns {
    fn of(count: u32) -> Self {
        let (pos, vel, heat, life, seed) = work::population(count).collect();
        Self(pos, vel, heat, life, seed)
    }

    fn copy_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
        self.1.clone_from(&source.1);
        self.2.clone_from(&source.2);
        self.3.clone_from(&source.3);
        self.4.clone_from(&source.4);
    }

    fn checksum(&self) -> u64 {
        work::checksum(
            self.0.iter().zip(&self.2).zip(&self.3).map(|((pos, heat), life)| (pos, heat, life)),
        )
    }
}

pub fn measure(criterion: &mut Criterion, name: &str, count: u32) {
    let mut group = criterion.benchmark_group(name);
    let (columns, mut copied) = (Columns::of(count), Columns::default());
    let (game, mut later, mut snapshot) =
        (Serial::with(count), Serial::with(count), Serial::with(0));
    later.update(FRAME);
    // A world in play has stopped growing, since its spawns reuse the handles of earlier despawns.
    let mut in_play = [later.clone(), later.clone()];
    in_play[1].update(FRAME);
    copied.copy_from(&columns);
    snapshot.clone_from(&game);
    assert_eq!(snapshot.checksum(), copied.checksum(), "{name}: the copies differ");

    for round in 0..crate::common::ROUNDS {
        group.bench_function(BenchmarkId::new("hand-written", round), |bencher| {
            bencher.iter(|| black_box(&mut copied).copy_from(black_box(&columns)));
        });
        let mut in_play = in_play.iter().cycle();
        group.bench_function(BenchmarkId::new("respawned-in-play", round), |bencher| {
            bencher
                .iter(|| black_box(&mut snapshot).clone_from(in_play.next().expect("it cycles")));
        });
        group.bench_function(BenchmarkId::new("same-shape", round), |bencher| {
            bencher.iter(|| black_box(&mut snapshot).clone_from(black_box(&game)));
        });
        let mut sources = [&later, &game].into_iter().cycle();
        group.bench_function(BenchmarkId::new("changed-shape", round), |bencher| {
            bencher
                .iter(|| black_box(&mut snapshot).clone_from(sources.next().expect("it cycles")));
        });
    }
    group.finish();
}
