//! Each file in a folder here has one mistake, and its snapshot is the error that a user reads.
//!
//! Each case is compiled once. On any compiler it must fail with the [`Gist`] of its snapshot, and
//! on the compiler that wrote the snapshots it must print exactly the snapshot.
//!
//! | Variable | Effect on `cargo test -p helios-ui-tests --test ui` |
//! |---|---|
//! | `CASES=flow/,no_commit` | Runs only the cases whose path contains one of these. |
//! | `SNAPSHOTS=overwrite` | Writes the snapshots that differ or are missing. Read the diff. |

mod compiler;
mod gist;
mod snapshot;

use std::num::NonZero;
use std::path::Path;
use std::sync::Mutex;
use std::{env, fs, thread};

use compiler::Compiler;
use gist::Gist;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");
const COMPILER_WROTE_THE_SNAPSHOTS: bool = rustversion::cfg!(stable(1.95));

#[test]
fn mistakes_explain_themselves() {
    let overwrite = env::var_os("SNAPSHOTS").is_some_and(|value| value == "overwrite");
    assert!(COMPILER_WROTE_THE_SNAPSHOTS || !overwrite, "the snapshots are those of Rust 1.95");
    let cases = Mutex::new(chosen_cases().into_iter());
    let next_case = || cases.lock().unwrap().next();
    let compiler = Compiler::new();

    let failures = Mutex::new(Vec::new());
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(|| {
                while let Some(case) = next_case() {
                    if let Err(failure) = check(&compiler, &case, overwrite) {
                        eprintln!("==== {case} {failure}");
                        failures.lock().unwrap().push(case);
                    }
                }
            });
        }
    });
    let failures = failures.into_inner().unwrap();
    assert!(failures.is_empty(), "these cases fail: {failures:#?}");
}

#[test]
fn the_readme_shows_the_real_error() {
    let explanation =
        include_str!("flow/no_commit.stderr").lines().take_while(|line| !line.contains("-->"));
    let shown: Vec<_> = include_str!("../../../README.md").lines().collect();
    assert_eq!(explanation.map(|line| shown.contains(&line)).collect::<Vec<_>>(), [true; 5]);
}

/// The paths of the cases to run, from the package's folder.
fn chosen_cases() -> Vec<String> {
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    let mut cases = Vec::new();
    for folder in list(&Path::new(PACKAGE).join("tests/ui")).filter(|path| path.is_dir()) {
        for file in list(&folder).filter(|file| file.extension().is_some_and(|end| end == "rs")) {
            cases.push(format!("tests/ui/{}/{}", name(&folder), name(&file)));
        }
    }
    cases.sort();

    let choice = env::var("CASES").unwrap_or_default();
    for part in choice.split(',') {
        assert!(cases.iter().any(|case| case.contains(part)), "no case has `{part}` in its path");
    }
    cases.retain(|case| choice.split(',').any(|part| case.contains(part)));
    cases
}

fn check(compiler: &Compiler, case: &str, overwrite: bool) -> Result<(), String> {
    let diagnostics = compiler.refusal_of(case).ok_or("compiles, but must be refused")?;
    let printed = snapshot::of(case, &diagnostics);
    let file = Path::new(PACKAGE).join(case).with_extension("stderr");
    let mut expected = fs::read_to_string(&file).unwrap_or_default().replace("\r\n", "\n");
    if overwrite && printed != expected {
        fs::write(&file, &printed).unwrap();
        expected.clone_from(&printed);
    }

    if COMPILER_WROTE_THE_SNAPSHOTS && printed != expected {
        return Err(format!("differs.\n---- its snapshot:\n{expected}---- it prints:\n{printed}"));
    }
    let gist = Gist::of(case, &expected).ok_or("has no error in its snapshot that points at it")?;
    if gist.is_in(case, &printed) {
        Ok(())
    } else {
        Err(format!("must fail with {gist:?}, but prints:\n{printed}"))
    }
}
