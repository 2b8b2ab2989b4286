//! Runs frames of one workload on one contender and prints the checksum: a target for profilers.

use std::error::Error;
use std::process::ExitCode;

use helios_benches::{Contender, Mode, Simulation, WARM_UP_FRAMES, Workload};

fn names(all: &[impl ToString]) -> String {
    all.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// `instructions.sh` counts only what runs inside this, which leaves out set-up and warm-up.
#[inline(never)]
fn counted_frames(simulation: &mut (dyn Simulation + 'static), frames: u64) {
    simulation.advance(frames);
}

fn run(arguments: &[&str]) -> Result<String, Box<dyn Error>> {
    match arguments {
        ["--workloads"] => Ok(names(Workload::ALL)),
        ["--contenders"] => Ok(names(Contender::ALL)),
        [workload, contender, frames] => {
            let frames =
                frames.parse().map_err(|_| format!("`{frames}` is not a number of frames"))?;
            let workload: Workload = workload.parse()?;
            let mut simulation = workload.build(contender.parse()?, Mode::Running);
            simulation.advance(WARM_UP_FRAMES);
            counted_frames(&mut *simulation, frames);
            Ok(format!("{:016x}", simulation.checksum()))
        }
        _ => Err("usage: frames WORKLOAD CONTENDER FRAMES | --workloads | --contenders".into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(output) => {
            println!("{output}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
