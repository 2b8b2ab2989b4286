//! Prints the shooter's loop: as text, or with `--mermaid` as the source of a diagram.

use std::process::ExitCode;

use helios_examples::Shooter;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match arguments.as_slice() {
        [] => println!("{}", Shooter::PLAN),
        [flag] if flag == "--mermaid" => print!("{}", Shooter::PLAN.mermaid()),
        _ => {
            eprintln!("usage: plan [--mermaid]");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
