//! A scratch package under `target/`, and the timing of cargo in it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, io};

const BUILDS: usize = 3;
pub const EMPTY: &str = "fn main() {}";

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Check,
    /// A check that must end in the checker's error.
    Refusal,
    /// A debug build that keeps its state from the one before.
    Incremental,
    Release,
}

#[derive(Clone, Copy)]
pub enum Dependency {
    Helios,
    Bevy,
    /// With only `std`, as in the other benchmarks.
    LeanBevy,
}

impl Dependency {
    pub fn description(self) -> &'static str {
        match self {
            Self::Helios => "helios",
            Self::Bevy => "bevy_ecs",
            Self::LeanBevy => "bevy_ecs, with only its `std` feature",
        }
    }

    fn manifest_line(self) -> &'static str {
        match self {
            Self::Helios => r#"helios = { path = "../../../helios" }"#,
            Self::Bevy => r#"bevy_ecs = "0.20""#,
            Self::LeanBevy => {
                r#"bevy_ecs = { version = "0.20", default-features = false, features = ["std"] }"#
            }
        }
    }
}

pub struct Project(PathBuf);

impl Project {
    pub fn create(name: &str, dependency: Option<Dependency>) -> io::Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/build-time").join(name);
        let dependency = dependency.map(Dependency::manifest_line).unwrap_or_default();
        let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"");
        let manifest = format!("{package}\n\n[dependencies]\n{dependency}\n\n[workspace]\n");
        fs::create_dir_all(root.join("src"))?;
        fs::write(root.join("Cargo.toml"), manifest)?;
        fs::write(root.join("src/main.rs"), EMPTY)?;
        Ok(Self(root))
    }

    /// The fastest of a few builds of this kind, with the dependencies built. `source` is given the
    /// number of the build.
    pub fn time(&self, build: Build, source: impl Fn(usize) -> String) -> io::Result<Duration> {
        let main = self.0.join("src/main.rs");
        fs::write(&main, if build == Build::Incremental { source(0) } else { EMPTY.into() })?;
        self.cargo(if build == Build::Refusal { Build::Check } else { build })?;
        let mut fastest = Duration::MAX;
        for number in 1..=BUILDS {
            // The new modification time makes cargo build it again.
            fs::write(&main, source(number))?;
            fastest = fastest.min(self.cargo(build)?);
        }
        Ok(fastest)
    }

    /// Leaves out the time of the download.
    pub fn time_clean_build(&self) -> io::Result<Duration> {
        self.run(&["fetch"], Build::Release)?;
        self.run(&["clean"], Build::Release)?;
        self.cargo(Build::Release)
    }

    fn cargo(&self, build: Build) -> io::Result<Duration> {
        let arguments: &[&str] = match build {
            Build::Check | Build::Refusal => &["check"],
            Build::Incremental => &["build"],
            Build::Release => &["build", "--release"],
        };
        self.run(arguments, build)
    }

    fn run(&self, arguments: &[&str], build: Build) -> io::Result<Duration> {
        let start = Instant::now();
        let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(arguments)
            .arg("--quiet")
            .current_dir(&self.0)
            .env("CARGO_INCREMENTAL", if build == Build::Incremental { "1" } else { "0" })
            .env("CARGO_TARGET_DIR", "target")
            // A compiler cache would hide the work.
            .env("RUSTC_WRAPPER", "")
            .output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        let is_as_meant = match build {
            Build::Refusal => errors.contains("can never see"),
            _ => output.status.success(),
        };
        if !is_as_meant {
            let (command, place) = (arguments.join(" "), self.0.display());
            return Err(io::Error::other(format!(
                "`cargo {command}` went wrong in {place}\n{errors}"
            )));
        }
        Ok(start.elapsed())
    }
}
