//! Turns the saved output of `cargo bench` into Markdown tables of ratios, and into a chart.

mod chart;
mod results;
mod table;

use std::fs;
use std::process::ExitCode;

use crate::chart::Chart;
use crate::results::Results;
use crate::table::Tables;

fn run(arguments: &[String]) -> Result<(), String> {
    let (input, chart_path) = match arguments {
        [input] => (input, None),
        [input, chart_path] => (input, Some(chart_path)),
        _ => return Err("usage: report OUTPUT_OF_CARGO_BENCH [CHART.svg]".into()),
    };
    let text =
        fs::read_to_string(input).map_err(|error| format!("cannot read {input}: {error}"))?;
    let results: Results = text.parse().map_err(|error| format!("{input}: {error}"))?;
    print!("{}", Tables(&results));
    if let Some(path) = chart_path {
        let chart = Chart::new(&results).ok_or(format!("{input} has no workload to chart"))?;
        fs::write(path, chart.to_string())
            .map_err(|error| format!("cannot write {path}: {error}"))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
