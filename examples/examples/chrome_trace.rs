//! Writes a trace of 100 frames to `trace.json`, for Perfetto or `chrome://tracing`.
//!
//! `cargo run --release --example chrome_trace --features tracing`

use std::fs::File;
use std::io;

use helios::prelude::*;
use tracing_chrome::ChromeLayerBuilder;
use tracing_subscriber::prelude::*;

const PATH: &str = "trace.json";

#[derive(Default)]
struct Sparks(Vec<f32>);

struct Burst(usize);

impl Burst {
    fn execute(self, sparks: &mut Sparks) {
        sparks.0.resize(sparks.0.len() + self.0, 1.0);
    }
}

fn ignite(time: &Time, mut bursts: CommandWriter<Burst>) {
    if time.frame().is_multiple_of(10) {
        bursts.push(Burst(20_000));
    }
}

fn cool(sparks: &mut Sparks, time: &Time) {
    for heat in &mut sparks.0 {
        *heat -= 2.0 * time.delta_secs();
    }
}

fn sweep(sparks: &mut Sparks) {
    sparks.0.retain(|&heat| heat > 0.0);
}

gameloop! {
    resources { Sparks }
    commands { Burst[1] }

    pre { pass { ignite } }
    main { pass { cool, sweep } }
}

fn main() -> io::Result<()> {
    // The file is complete once the guard is dropped.
    let (layer, guard) =
        ChromeLayerBuilder::new().include_args(true).writer(File::create(PATH)?).build();
    tracing_subscriber::registry().with(layer).init();

    let mut game = GameLoop::new();
    for _ in 0..100 {
        game.update(Duration::from_millis(16));
    }

    drop(guard);
    println!("wrote {PATH}");
    Ok(())
}
