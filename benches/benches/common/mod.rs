//! The settings that the benchmarks share.

use std::time::Duration;

use criterion::Criterion;

/// Takes about two and a half seconds a benchmark, unless the command line says otherwise.
pub fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .sample_size(50)
        .nresamples(5_000)
        .without_plots()
        .configure_from_args()
}
