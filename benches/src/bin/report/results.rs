//! Reads criterion's printed output. Its folder of estimates would mix in earlier runs.

use std::fmt;
use std::str::FromStr;

/// The contenders that others are compared with.
const BASELINES: [&str; 4] = ["hand-written", "serial", "critical-path", "unrecorded"];

const UNITS: [(&str, f64); 5] = [("s", 1e9), ("ms", 1e6), ("µs", 1e3), ("ns", 1.0), ("ps", 1e-3)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nanoseconds(f64);

impl fmt::Display for Nanoseconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fitting = UNITS.into_iter().find(|&(_, size)| self.0 >= size);
        let (unit, size) = fitting.unwrap_or(("ns", 1.0));
        write!(f, "{} {unit}", TwoDigits(self.0 / size))
    }
}

/// Prints no more digits than a measurement has.
pub struct TwoDigits(pub f64);

impl fmt::Display for TwoDigits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ..9.95 => write!(f, "{:.1}", self.0),
            ..99.5 => write!(f, "{:.0}", self.0),
            _ => write!(f, "{:.0}", (self.0 / 10.0).round() * 10.0),
        }
    }
}

/// One workload: the time of its baseline, and every other contender's multiple of that.
#[derive(Debug, PartialEq)]
pub struct Row {
    pub workload: String,
    pub baseline: String,
    pub time: Nanoseconds,
    pub ratios: Vec<(String, f64)>,
}

impl Row {
    pub fn ratio(&self, contender: &str) -> Option<f64> {
        self.ratios.iter().find(|(name, _)| name == contender).map(|&(_, ratio)| ratio)
    }
}

/// The contenders of some rows, in order of appearance.
pub fn contenders<'a>(rows: &[&'a Row]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for (name, _) in rows.iter().flat_map(|row| &row.ratios) {
        if !names.contains(&name.as_str()) {
            names.push(name);
        }
    }
    names
}

/// The rows of one run, in the order they were measured.
#[derive(Debug)]
pub struct Results(pub Vec<Row>);

#[derive(Clone, Copy)]
struct Measurement<'a> {
    workload: &'a str,
    contender: &'a str,
    round: &'a str,
    time: Nanoseconds,
}

/// Reads `workload/contender/round time: [low unit estimate unit high unit]`.
fn measurement<'a>(words: &[&'a str]) -> Option<Measurement<'a>> {
    let [id, "time:", _, _, estimate, unit] = *words else { return None };
    let (workload, rest) = id.split_once('/')?;
    let (contender, round) = rest.split_once('/').unwrap_or((rest, ""));
    let (_, size) = UNITS.into_iter().find(|&(name, _)| name == unit)?;
    Some(Measurement {
        workload,
        contender,
        round,
        time: Nanoseconds(estimate.parse::<f64>().ok()? * size),
    })
}

/// Each contender's fastest round, in order of appearance.
fn fastest<'a>(measurements: &[Measurement<'a>]) -> Vec<Measurement<'a>> {
    let mut best: Vec<Measurement<'a>> = Vec::new();
    for measurement in measurements {
        match best.iter_mut().find(|best| best.contender == measurement.contender) {
            Some(best) => best.time.0 = best.time.0.min(measurement.time.0),
            None => best.push(*measurement),
        }
    }
    best
}

impl FromStr for Results {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // By words, because a long name has its time on the next line.
        let words: Vec<_> = text.split_whitespace().collect();
        let mut measurements: Vec<_> = words.windows(6).filter_map(measurement).collect();
        // Some benchmarks go through several workloads in each round.
        let order: Vec<_> = measurements.iter().map(|it| it.workload).collect();
        measurements.sort_by_cached_key(|it| order.iter().position(|&name| name == it.workload));
        let mut rows: Vec<Row> = Vec::new();
        for group in measurements.chunk_by(|a, b| a.workload == b.workload) {
            let Measurement { workload, contender: baseline, round, .. } = group[0];
            if !BASELINES.contains(&baseline) {
                // Nothing to compare with: a filtered run, or a benchmark of another kind.
                eprintln!("note: left out `{workload}`, which does not start with a baseline");
                continue;
            }
            if group[1..].iter().any(|it| (it.contender, it.round) == (baseline, round)) {
                return Err(format!("`{workload}` was measured twice; give the output of one run"));
            }
            let best = fastest(group);
            let time = best[0].time;
            let ratios = best[1..].iter().map(|it| (it.contender.into(), it.time.0 / time.0));
            let ratios = ratios.collect();
            rows.push(Row { workload: workload.into(), baseline: baseline.into(), time, ratios });
        }
        if rows.is_empty() {
            return Err("no measurements; expected the standard output of `cargo bench`".into());
        }
        Ok(Self(rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OUTPUT: &str = "\
        bulk/hand-written       time:   [490.00 ns 500.00 ns 510.00 ns]\n\
                                change: [-1.0% +0.5% +2.0%] (p = 0.50 > 0.05)\n\
        bulk/a-contender-with-a-long-name\n\
                                time:   [990.00 ns 1.2500 µs 1.3000 µs]\n";

    #[test]
    fn estimates_become_ratios_across_units_and_lines() {
        let Results(rows) = OUTPUT.parse().unwrap();
        assert_eq!(rows.len(), 1);
        assert_eq!(rows[0].time.to_string(), "500 ns");
        assert_eq!(rows[0].ratios, [("a-contender-with-a-long-name".into(), 2.5)]);
    }

    #[test]
    fn each_contender_counts_with_its_fastest_round() {
        let rounds = [("serial", 0, 30), ("other", 0, 40), ("serial", 1, 20), ("other", 1, 90)];
        let line = |(name, round, ns)| format!("work/{name}/{round} time: [1 ns {ns} ns 99 ns]\n");
        let Results(rows) = rounds.map(line).concat().parse().unwrap();
        assert_eq!(rows[0].ratios, [("other".into(), 2.0)]);
    }

    #[test]
    fn workloads_may_take_turns() {
        let rounds = [("save", 0, 30), ("load", 0, 40), ("save", 1, 20), ("load", 1, 90)];
        let line =
            |(name, round, ns)| format!("{name}/serial/{round} time: [1 ns {ns} ns 99 ns]\n");
        let Results(rows) = rounds.map(line).concat().parse().unwrap();
        let times: Vec<_> = rows.iter().map(|row| (&*row.workload, row.time.0)).collect();
        assert_eq!(times, [("save", 20.0), ("load", 40.0)]);
    }

    #[test]
    fn two_runs_and_no_run_are_refused() {
        assert!(OUTPUT.repeat(2).parse::<Results>().unwrap_err().contains("measured twice"));
        assert!("Compiling".parse::<Results>().unwrap_err().contains("no measurements"));
    }
}
