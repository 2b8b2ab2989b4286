//! Times two independent systems: serially, in a `parallel pass`, and in a bare `rayon::join`. Then
//! times a pass of uneven systems against its critical path, and wider passes against serial ones.

use std::alloc::System;
use std::hint::black_box;
use std::time::Instant;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use helios::prelude::*;
use helios_benches::{FRAME, Simulation, impl_simulation};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

mod common;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const COUNTED_FRAMES: u32 = 630;

/// A fixed amount of arithmetic. Waiting on a clock would also "work" on a core that is taken.
struct Job<const N: u64> {
    rounds: u64,
    state: u64,
}

impl<const N: u64> Job<N> {
    fn new(rounds: u64) -> Self {
        Self { rounds, state: N }
    }

    #[inline(never)]
    fn run(&mut self) {
        for round in 0..self.rounds {
            self.state = (self.state ^ round).rotate_left(23).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }
}

/// The rounds that take `duration` on this machine when nothing interrupts them.
fn rounds_in(duration: Duration) -> u64 {
    const PROBE: u32 = 100_000;
    let mut job = Job::<0>::new(PROBE.into());
    let time_once = |_| {
        let start = Instant::now();
        black_box(&mut job).run();
        start.elapsed()
    };
    let fastest = (0..50).map(time_once).min().expect("there are samples");
    u64::try_from((duration * PROBE).as_nanos() / fastest.as_nanos()).expect("the job is short")
}

gameloop! {
    struct Serial;
    fn new(rounds: u64);
    resources { Job<1> = Job::new(rounds), Job<2> = Job::new(rounds) }
    main { pass { Job::<1>::run, Job::<2>::run } }
}

gameloop! {
    struct Parallel;
    fn new(rounds: u64);
    resources { Job<1> = Job::new(rounds), Job<2> = Job::new(rounds) }
    main { parallel pass { Job::<1>::run, Job::<2>::run } }
}

impl_simulation!(Serial, Parallel => |game| {
    game.resource::<Job<1>>().state ^ game.resource::<Job<2>>().state
});

gameloop! {
    struct CriticalPath;
    fn new(rounds: u64);
    resources { Job<1> = Job::new(rounds), Job<2> = Job::new(3 * rounds) }
    main { pass { Job::<2>::run } }
}

gameloop! {
    /// A chain of three short systems, beside one that is as long as all three.
    struct Uneven;
    fn new(rounds: u64);
    resources { Job<1> = Job::new(rounds), Job<2> = Job::new(3 * rounds) }
    main { parallel pass { Job::<1>::run, Job::<1>::run, Job::<1>::run, Job::<2>::run } }
}

impl_simulation!(CriticalPath, Uneven => |game| game.resource::<Job<2>>().state);

/// Declares a serial and a parallel loop of the same independent systems.
macro_rules! wide_loops {
    ($Serial:ident, $Parallel:ident, $($n:literal)+) => {
        gameloop! {
            struct $Serial;
            fn new(rounds: u64);
            resources { $(Job<$n> = Job::new(rounds)),+ }
            main { pass { $(Job::<$n>::run),+ } }
        }
        gameloop! {
            struct $Parallel;
            fn new(rounds: u64);
            resources { $(Job<$n> = Job::new(rounds)),+ }
            main { parallel pass { $(Job::<$n>::run),+ } }
        }
        impl_simulation!($Serial, $Parallel => |game| 0 $(^ game.resource::<Job<$n>>().state)+);
    };
}
wide_loops!(SerialFour, ParallelFour, 1 2 3 4);
wide_loops!(SerialEight, ParallelEight, 1 2 3 4 5 6 7 8);

struct Join(Job<1>, Job<2>);

impl Simulation for Join {
    fn frame(&mut self, _: Duration) {
        // This is the function that `rayon` exports as `rayon::join`.
        rayon_core::join(|| self.0.run(), || self.1.run());
    }

    fn checksum(&self) -> u64 {
        self.0.state ^ self.1.state
    }
}

fn contenders(rounds: u64) -> [(&'static str, Box<dyn Simulation>); 3] {
    [
        ("serial", Box::new(Serial::new(rounds))),
        ("parallel-pass", Box::new(Parallel::new(rounds))),
        ("rayon-join", Box::new(Join(Job::new(rounds), Job::new(rounds)))),
    ]
}

fn allocations_a_frame(simulation: &mut Box<dyn Simulation>) -> f64 {
    let region = Region::new(ALLOCATOR);
    simulation.advance(COUNTED_FRAMES.into());
    let change = region.change();
    let count = u32::try_from(change.allocations + change.reallocations).expect("they are few");
    f64::from(count) / f64::from(COUNTED_FRAMES)
}

fn measure(criterion: &mut Criterion, system: Duration) {
    let name = format!("parallel-{}us", system.as_micros());
    let mut group = criterion.benchmark_group(&name);
    group.sampling_mode(SamplingMode::Flat);
    let work = rounds_in(system);
    let (mut contenders, mut on_pool) = (contenders(work), Parallel::new(work));
    let checksums = contenders.each_mut().map(|(_, simulation)| {
        simulation.advance(3);
        simulation.checksum()
    });
    assert_eq!(checksums, [checksums[0]; 3], "the contenders did different work");

    let mut was_selected = false;
    for round in 0..common::ROUNDS {
        for (contender, simulation) in &mut contenders {
            group.bench_function(BenchmarkId::new(*contender, round), |bencher| {
                was_selected = true;
                bencher.iter(|| simulation.frame(FRAME));
            });
        }
        // A host that itself runs on the pool is not put to sleep and woken for each pass.
        group.bench_function(BenchmarkId::new("parallel-pass-on-pool", round), |bencher| {
            bencher.iter_custom(|frames| {
                let start = Instant::now();
                rayon_core::scope(|_| (0..frames).for_each(|_| on_pool.frame(FRAME)));
                start.elapsed()
            });
        });
    }
    if was_selected {
        for (contender, simulation) in &mut contenders {
            let allocations = allocations_a_frame(simulation);
            println!("{name}/{contender} allocations: {allocations:.3} a frame");
        }
    }
    group.finish();
}

fn compare(
    criterion: &mut Criterion,
    name: &str,
    mut contenders: [(&str, Box<dyn Simulation>); 2],
) {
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
    for micros in [500, 20, 10, 5] {
        measure(&mut criterion, Duration::from_micros(micros));
    }
    let [tiny, short, long] = [100, 20_000, 200_000].map(|it| rounds_in(Duration::from_nanos(it)));
    compare(
        &mut criterion,
        "parallel-uneven",
        [
            ("critical-path", Box::new(CriticalPath::new(long))),
            ("uneven-pass", Box::new(Uneven::new(long))),
        ],
    );
    compare(
        &mut criterion,
        "parallel-eight",
        [
            ("serial", Box::new(SerialEight::new(short))),
            ("parallel-pass", Box::new(ParallelEight::new(short))),
        ],
    );
    compare(
        &mut criterion,
        "parallel-four-tiny",
        [
            ("serial", Box::new(SerialFour::new(tiny))),
            ("parallel-pass", Box::new(ParallelFour::new(tiny))),
        ],
    );
    criterion.final_summary();
}
