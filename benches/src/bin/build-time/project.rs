//! A scratch package under `target/`, and the timing of cargo in it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, io};

const CHECKS: usize = 3;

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
        fs::write(root.join("src/lib.rs"), "")?;
        Ok(Self(root))
    }

    /// The fastest of a few non-incremental checks of `source`, with its dependencies built.
    pub fn time_check(&self, source: &str) -> io::Result<Duration> {
        self.cargo(&["check"])?;
        let mut fastest = Duration::MAX;
        for _ in 0..CHECKS {
            // The new modification time makes cargo check it again.
            fs::write(self.0.join("src/lib.rs"), source)?;
            fastest = fastest.min(self.cargo(&["check"])?);
        }
        Ok(fastest)
    }

    /// Leaves out the time of the download.
    pub fn time_clean_build(&self) -> io::Result<Duration> {
        self.cargo(&["fetch"])?;
        self.cargo(&["clean"])?;
        self.cargo(&["build", "--release"])
    }

    fn cargo(&self, arguments: &[&str]) -> io::Result<Duration> {
        let start = Instant::now();
        let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(arguments)
            .arg("--quiet")
            .current_dir(&self.0)
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_TARGET_DIR", "target")
            // A compiler cache would hide the work.
            .env("RUSTC_WRAPPER", "")
            .status()?;
        if !status.success() {
            let (command, place) = (arguments.join(" "), self.0.display());
            return Err(io::Error::other(format!("`cargo {command}` failed in {place}")));
        }
        Ok(start.elapsed())
    }
}
