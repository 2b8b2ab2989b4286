//! A headless server that a `Clock` holds at 60 frames a second, for a match of five seconds.
//!
//! `cargo run --example server`

use std::time::Instant;

use helios::clock::Clock;
use helios::prelude::*;

const HZ: u32 = 60;
const MATCH_SECONDS: u32 = 5;

#[derive(Clone, Copy, Default, PartialEq, State)]
enum Match {
    #[default]
    Playing,
    Over,
}

#[derive(Default)]
struct Steps(u32);

fn simulate(steps: &mut Steps, mut next: NextState<Match>) {
    steps.0 += 1;
    if steps.0 == MATCH_SECONDS * HZ {
        next.set(Match::Over);
    }
}

fn broadcast(steps: &Steps, time: &Time) {
    if steps.0.is_multiple_of(HZ) {
        println!("step {} at {:.3} s", steps.0, time.elapsed().as_secs_f32());
    }
}

gameloop! {
    struct Server;
    resources { Steps }

    main(Match::Playing) fixed(hz = HZ) {
        pass { simulate, broadcast }
    }
}

fn main() {
    let mut server = Server::new();
    let mut lags = Vec::new();
    let start = Instant::now();
    let mut clock = Clock::new().with_rate(HZ);
    while server.state::<Match>() == Match::Playing {
        server.update(clock.tick());
        lags.push(start.elapsed().saturating_sub(server.time().elapsed()));
    }

    let (frames, at_end) = (lags.len(), lags[lags.len() - 1]);
    lags.sort();
    let [median, high, worst] = [50, 99, 100].map(|percent| lags[(frames - 1) * percent / 100]);
    println!("{frames} frames, behind the wall clock by:");
    println!("median {median:.1?}, 99% {high:.1?}, worst {worst:.1?}, at the end {at_end:.1?}");
}
