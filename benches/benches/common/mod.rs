//! The settings that the benchmarks share.

use std::time::Duration;

use criterion::Criterion;

/// A machine's speed drifts over seconds, so contenders take turns in many short rounds. The
/// report compares the fastest round of each, since interference only ever adds time.
pub const ROUNDS: usize = 12;

/// Takes a sixth of a second a round, unless the command line says otherwise.
pub fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(30))
        .measurement_time(Duration::from_millis(120))
        .sample_size(10)
        .nresamples(1_001)
        .without_plots()
        .configure_from_args()
}
