//! Times one declaration as a static loop and as its dynamic twin. Put your own game in its place.
//!
//! `cargo run --release --example both_ways`

use std::hint::black_box;
use std::time::Instant;

use helios::prelude::*;

const DELTA: Duration = Duration::from_millis(16);
const BATCHES: usize = 20;
const FRAMES_IN_BATCH: u32 = 10_000;

#[derive(Debug, Default, PartialEq)]
struct Gold(u64);

struct Found(u64);

struct Deposit(u64);

impl Deposit {
    fn execute(self, gold: &mut Gold) {
        gold.0 += self.0;
    }
}

fn dig(time: &Time, mut finds: EventWriter<Found>) {
    finds.extend((0..time.frame() % 4).map(Found));
}

fn carry(finds: EventReader<Found>, mut deposits: CommandWriter<Deposit>) {
    deposits.extend(finds.iter().map(|found| Deposit(found.0)));
}

fn tax(gold: &mut Gold) {
    gold.0 -= gold.0 / 100;
}

gameloop! {
    #[dynamic(DynamicMine)]
    struct Mine;
    resources { Gold }
    events { pass Found[4] }
    commands { Deposit[4] }

    main {
        pass { dig }
        commit
        pass { carry }
    }
    post { pass { tax } }
}

/// Nanoseconds a frame in the fastest batch, which the rest of the machine disturbed least.
fn measure(mut frame: impl FnMut()) -> f64 {
    let batch = |_| {
        let start = Instant::now();
        (0..FRAMES_IN_BATCH).for_each(|_| frame());
        start.elapsed().as_secs_f64() * 1e9 / f64::from(FRAMES_IN_BATCH)
    };
    (0..BATCHES).map(batch).fold(f64::INFINITY, f64::min)
}

fn main() {
    let (mut mine, mut twin) = (Mine::new(), DynamicMine::new());
    // `black_box` keeps the compiler from merging frames.
    let static_nanos = measure(|| black_box(&mut mine).update(DELTA));
    let dynamic_nanos = measure(|| black_box(&mut twin).update(DELTA));
    assert_eq!(mine.resource::<Gold>(), twin.resource::<Gold>(), "both did the same work");

    println!("static  {static_nanos:7.1} ns a frame");
    println!("dynamic {dynamic_nanos:7.1} ns a frame ({:.1} times)", dynamic_nanos / static_nanos);
}
