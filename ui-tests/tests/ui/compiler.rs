//! Compiles one case at a time with `rustc` itself, against libraries that cargo has built once.

use std::collections::HashSet;
use std::env;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::PACKAGE;

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
/// This package's folder in the workspace.
const FOLDER: &str = "ui-tests/";

pub struct Compiler {
    /// The arguments that tell `rustc` where the libraries are.
    libraries: Vec<String>,
}

impl Compiler {
    /// Builds this package's library by itself. The copy that this test is linked with would not
    /// do: it has the features of whatever else was built with it, and those show in the errors.
    pub fn new() -> Self {
        let output = Command::new(env!("CARGO"))
            .args(["build", "--offline", "--lib", "--message-format=json-render-diagnostics"])
            .arg("--target-dir")
            .arg(Path::new(SCRATCH).parent().unwrap())
            .current_dir(PACKAGE)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

        let mut libraries = Vec::new();
        for artifact in json_lines(&output.stdout) {
            let Some(name @ ("helios" | "helios_ui_tests")) = artifact["target"]["name"].as_str()
            else {
                continue;
            };
            let files = artifact["filenames"].as_array().unwrap();
            let mut files = files.iter().map(|file| Path::new(file.as_str().unwrap()));
            let metadata = files.find(|file| file.extension().unwrap() == "rmeta").unwrap();
            libraries.push(format!("--extern={name}={}", metadata.display()));
            libraries.push(format!("-Ldependency={}", metadata.parent().unwrap().display()));
        }
        Self { libraries }
    }

    /// Checks a case as `cargo check` would. Returns each diagnostic as a user reads it, or `None`
    /// if the case compiles.
    pub fn refusal_of(&self, case: &str) -> Option<Vec<String>> {
        let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
            .arg(format!("{FOLDER}{case}"))
            .args(["--edition=2024", "--emit=metadata", "--out-dir", SCRATCH])
            .args(["--error-format=json", "--diagnostic-width=140", "--allow=dead_code"])
            // Otherwise a long type is shortened, and written to a file with a random name.
            .arg("--verbose")
            .args(&self.libraries)
            // Cargo has recorded the libraries' sources relative to the workspace, and errors quote them.
            .current_dir(Path::new(PACKAGE).parent().unwrap())
            .output()
            .unwrap();
        let diagnostics = json_lines(&output.stderr).filter(|diagnostic| !is_summary(diagnostic));
        let text = |diagnostic: Value| diagnostic["rendered"].as_str().unwrap().replace(FOLDER, "");
        // Cargo shows a repeated diagnostic once.
        let mut seen = HashSet::new();
        let texts = diagnostics.map(text).filter(|text| seen.insert(text.clone()));
        (!output.status.success()).then(|| texts.collect())
    }
}

fn json_lines(output: &[u8]) -> impl Iterator<Item = Value> {
    let output = str::from_utf8(output).unwrap();
    output.lines().map(move |line| {
        serde_json::from_str(line).unwrap_or_else(|_| panic!("the compiler printed:\n{output}"))
    })
}

/// Whether this is one of the closing lines, which count the errors or offer `rustc --explain`.
fn is_summary(diagnostic: &Value) -> bool {
    diagnostic["level"] == "failure-note"
        || diagnostic["message"].as_str().unwrap().starts_with("aborting due to")
}
