//! What holds for each case under `ui/` on any compiler: it is refused, and if the headline of its
//! snapshot is in the words of helios, then with that headline.

use std::collections::HashMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn every_mistake_is_refused_with_our_headline() {
    let cases = cases();
    let errors = check(&cases);
    let mut report = String::new();
    for case in &cases {
        let snapshot = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let ours = our_words(case, &snapshot);
        let found = errors.get(case).map_or(&[][..], Vec::as_slice);
        if !found.iter().any(|error| ours.iter().all(|words| error.contains(words))) {
            let case = case.display();
            writeln!(report, "{case} must fail with {ours:?}, and its errors are {found:#?}")
                .unwrap();
        }
    }
    assert!(report.is_empty(), "{report}");
}

fn cases() -> Vec<PathBuf> {
    let list = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = list(Path::new(PACKAGE).join("tests/ui")).flat_map(list);
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The parts of the snapshot's first error line that no compiler will word differently.
fn our_words<'a>(case: &Path, snapshot: &'a str) -> Vec<&'a str> {
    let first = snapshot.lines().find(|line| line.starts_with("error")).unwrap();
    let (level, headline) = first.split_once(": ").unwrap();
    match level {
        // A constant's panic.
        "error[E0080]" => vec![headline.trim_start_matches("evaluation panicked: ")],
        // The other attempts on soundness are mostly stopped by the language's own rules.
        _ if case.parent().unwrap().ends_with("soundness") => Vec::new(),
        // A `compile_error!`, or the note of a `#[deprecated]`.
        "error" if headline.starts_with("use of deprecated") => {
            vec![headline.split_once("`: ").unwrap().1]
        }
        "error" => vec![headline],
        // An `on_unimplemented` message. The compiler spells the types between its backticks.
        "error[E0277]" | "error[E0599]" => headline.split('`').step_by(2).collect(),
        _ => Vec::new(),
    }
}

/// Runs `cargo check` on a package with a binary for each case, and returns the errors of each.
fn check(cases: &[PathBuf]) -> HashMap<PathBuf, Vec<String>> {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("headlines");
    fs::create_dir_all(&project).unwrap();
    fs::write(project.join("Cargo.toml"), manifest(cases)).unwrap();
    fs::copy(Path::new(PACKAGE).join("../Cargo.lock"), project.join("Cargo.lock")).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["check", "--offline", "--bins", "--keep-going", "--message-format=json"])
        .args(["--target-dir", "target"])
        .current_dir(project)
        .output()
        .unwrap();

    let mut errors: HashMap<_, Vec<_>> = HashMap::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        if line["message"]["level"] == "error" {
            let case = PathBuf::from(line["target"]["src_path"].as_str().unwrap());
            let message = line["message"]["message"].as_str().unwrap();
            errors.entry(case).or_default().push(message.to_owned());
        }
    }
    let has_begun = cases.iter().any(|case| errors.contains_key(case));
    assert!(has_begun, "no case was checked:\n{}", String::from_utf8_lossy(&output.stderr));
    errors
}

fn manifest(cases: &[PathBuf]) -> String {
    // A string of JSON is one of TOML too.
    let quoted = |path: &Path| Value::from(path.to_str().unwrap());
    let package = Path::new(PACKAGE);
    let mut manifest = format!(
        "[workspace]\n[package]\nname = \"cases\"\nedition = \"2024\"\n\
         [dependencies]\nhelios.path = {}\nhelios-ui-tests.path = {}\n",
        quoted(&package.join("../helios")),
        quoted(package),
    );
    for (index, case) in cases.iter().enumerate() {
        writeln!(manifest, "[[bin]]\nname = \"case-{index}\"\npath = {}", quoted(case)).unwrap();
    }
    manifest
}
