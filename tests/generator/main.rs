//! Writes the random loops of the differential test.
//!
//! `HELIOS_LOOPS` says how many, and `HELIOS_FIRST_SEED` where their seeds begin:
//!
//! ```text
//! HELIOS_LOOPS=300 cargo test -p helios-tests --test differential
//! ```

mod channels;
mod claims;
mod clock;
mod code;
mod entities;
#[expect(dead_code, reason = "only the test lists all features")]
mod feature;
mod guards;
mod layout;
mod mask;
mod phases;
mod program;
mod split;
mod systems;

use std::path::PathBuf;
use std::{env, fs, io};

const DEFAULT_LOOPS: u64 = 32;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=generator");
    let first = setting("HELIOS_FIRST_SEED", 0);
    let seeds = first..first + setting("HELIOS_LOOPS", DEFAULT_LOOPS);

    let modules = joined(seeds.clone().map(program::module), "\n");
    let split = seeds.clone().filter(|&seed| program::is_split(seed));
    let splits = joined(split.map(|seed| format!("seed_{seed}::split::SPLIT")), ", ");
    let cases = joined(seeds.map(|seed| format!("seed_{seed}::CASE")), ", ");
    let corpus = format!(
        "{modules}\npub const CASES: &[crate::driver::Case] = &[{cases}];\n\
         pub const SPLITS: &[crate::splitting::Split] = &[{splits}];\n"
    );
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets `OUT_DIR`"));
    fs::write(folder.join("corpus.rs"), corpus)
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |text| {
        text.parse().unwrap_or_else(|_| panic!("`{name}` must be a whole number, not {text:?}"))
    })
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}
