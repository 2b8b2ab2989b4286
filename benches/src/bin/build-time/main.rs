//! Measures what helios adds to a build, and prints it as a Markdown table.

mod ordering;
mod plugins;
mod program;
mod project;

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use crate::plugins::{Parts, SYSTEMS};
use crate::program::{Edit, Layout, Program, conditions, missing_commit};
use crate::project::{Build, Dependency, EMPTY, Project};

const USAGE: &str = "\
usage: build-time check                    `cargo check` of generated loops, beside direct calls
       build-time plugins                  `cargo check` of plugins, beside one declaration
       build-time large                    builds of large loops, beside direct calls or smaller loops
       build-time clean [helios|bevy_ecs]  a clean release build of one of them, or of both";

fn check() -> io::Result<()> {
    let declared = Project::create("declared", Some(Dependency::Helios))?;
    let by_hand = Project::create("by-hand", None)?;
    println!("| Systems | Resources | Event types | hand-written | `gameloop!` | Ratio |");
    println!("|--:|--:|--:|--:|--:|--:|");
    for systems in [20, 200, 2_000] {
        let program = Program { systems };
        let baseline = by_hand.time(Build::Check, |_| program.hand_written())?;
        let time = declared.time(Build::Check, |_| program.declared(Layout::BelowSystems))?;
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
        let baseline = project.time(Build::Check, |_| Parts(count).in_place() + EMPTY)?;
        let time = project.time(Build::Check, |_| Parts(count).as_plugins() + EMPTY)?;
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

fn large() -> io::Result<()> {
    let declared = Project::create("declared", Some(Dependency::Helios))?;
    let by_hand = Project::create("by-hand", None)?;
    println!("| Build | Time | Against | Ratio |\n|---|--:|--:|--:|");
    let row = |what: &str, time: Duration, against: Duration| {
        let (seconds, ratio) = (time.as_secs_f64(), time.div_duration_f64(against));
        println!("| {what} | {seconds:.3} s | {:.3} s | {ratio:.1}× |", against.as_secs_f64());
    };
    let program = Program { systems: 1_000 };
    let (below, above) = (Layout::BelowSystems, Layout::AboveSystems);
    for (what, build, edit, layout) in [
        ("release", Build::Release, Edit::Digit, below),
        ("a digit changed above the loop", Build::Incremental, Edit::Digit, below),
        ("a character added above the loop", Build::Incremental, Edit::AddCharacter, below),
        ("a line added above the loop", Build::Incremental, Edit::AddLine, below),
        ("a line added above a plugin", Build::Incremental, Edit::AddLine, Layout::Plugin),
        ("a line added below the loop", Build::Incremental, Edit::AddLine, above),
    ] {
        let baseline = by_hand.time(build, |count| edit.apply(&program.hand_written(), count))?;
        let time = declared.time(build, |count| edit.apply(&program.declared(layout), count))?;
        row(&format!("1,000 systems, {what}, against direct calls"), time, baseline);
    }
    let time = |count| declared.time(Build::Release, |_| conditions(count));
    row("500 conditions in a pass, release, against 100", time(500)?, time(100)?);
    let time = |count| declared.time(Build::Refusal, |_| missing_commit(count));
    row("A missing commit between 300 writers and 300 readers, against 60", time(300)?, time(60)?);
    row(
        "A dynamic loop of 8,000 ordered systems, against 1,000",
        ordering::time(8_000),
        ordering::time(1_000),
    );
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
        ["large"] => large(),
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
