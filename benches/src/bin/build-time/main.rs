//! Measures what helios adds to a build, and prints it as a Markdown table.

mod plugins;
mod program;
mod project;

use std::io;
use std::process::ExitCode;

use crate::plugins::{Parts, SYSTEMS};
use crate::program::Program;
use crate::project::{Dependency, Project};

const USAGE: &str = "\
usage: build-time check                    `cargo check` of generated loops, beside direct calls
       build-time plugins                  `cargo check` of plugins, beside one declaration
       build-time clean [helios|bevy_ecs]  a clean release build of one of them, or of both";

fn check() -> io::Result<()> {
    let declared = Project::create("declared", Some(Dependency::Helios))?;
    let by_hand = Project::create("by-hand", None)?;
    println!("| Systems | Resources | Event types | hand-written | `gameloop!` | Ratio |");
    println!("|--:|--:|--:|--:|--:|--:|");
    for systems in [20, 200, 2_000] {
        let program = Program { systems };
        let baseline = by_hand.time_check(&program.hand_written())?;
        let time = declared.time_check(&program.declared())?;
        println!(
            "| {systems} | {} | {} | {:.2} s | {:.2} s | {:.1}× |",
            program.resources(),
            program.events(),
            baseline.as_secs_f64(),
            time.as_secs_f64(),
            time.div_duration_f64(baseline),
        );
    }
    Ok(())
}

fn plugins() -> io::Result<()> {
    let project = Project::create("declared", Some(Dependency::Helios))?;
    println!("| Plugins | Systems | in place | as plugins | Ratio |\n|--:|--:|--:|--:|--:|");
    for count in [25, 50, 100] {
        let baseline = project.time_check(&Parts(count).in_place())?;
        let time = project.time_check(&Parts(count).as_plugins())?;
        println!(
            "| {count} | {} | {:.2} s | {:.2} s | {:.2}× |",
            count * SYSTEMS,
            baseline.as_secs_f64(),
            time.as_secs_f64(),
            time.div_duration_f64(baseline),
        );
    }
    Ok(())
}

fn clean(dependencies: &[Dependency]) -> io::Result<()> {
    println!("| Crate, with its dependencies | Clean release build |\n|---|--:|");
    for &dependency in dependencies {
        let time = Project::create("clean", Some(dependency))?.time_clean_build()?;
        println!("| {} | {:.1} s |", dependency.description(), time.as_secs_f64());
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["check"] => check(),
        ["plugins"] => plugins(),
        ["clean"] => clean(&[Dependency::Helios, Dependency::Bevy, Dependency::LeanBevy]),
        ["clean", "helios"] => clean(&[Dependency::Helios]),
        ["clean", "bevy_ecs"] => clean(&[Dependency::Bevy, Dependency::LeanBevy]),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
