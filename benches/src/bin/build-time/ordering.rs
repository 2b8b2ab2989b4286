//! The time that the dynamic builder takes to put a pass in order.

use std::time::{Duration, Instant};

use helios::dynamic::{Loop, Phase, System};

/// The fastest of a few builds of a pass in which each system comes after the next one written.
pub fn time(systems: usize) -> Duration {
    let labels: Vec<&str> = (0..systems).map(|n| &*format!("s{n}").leak()).collect();
    let build = |_| {
        let start = Instant::now();
        let phase = (0..systems).fold(Phase::new("main"), |phase, n| {
            let system = System::new(|count: &mut u32| *count += 1).label(labels[n]);
            phase.system(labels.get(n + 1).into_iter().fold(system, |it, next| it.after(next)))
        });
        let game: Loop =
            Loop::builder().resource(0_u32).phase(phase).build().expect("it has no cycle");
        let time = start.elapsed();
        drop(game);
        time
    };
    (0..5).map(build).min().expect("there are builds")
}
