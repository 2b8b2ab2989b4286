//! The inspector's command line, and the manual's page about it.

use std::fs;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

/// A folder with the recording `crash.rec`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.printed("--record crash.rec");
        folder
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bombs"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command
    }

    fn printed(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success() && stderr.is_empty(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.path().join(file)).unwrap()
    }
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let folder = Folder::new();
    let pages = [include_str!("../../README.md"), include_str!("../../docs/inspecting.md")];
    let samples: Vec<_> = pages.iter().flat_map(|page| page.split("$ bombs ").skip(1)).collect();
    assert!(samples.len() > 5);
    for sample in samples {
        let (line, printed) = sample.split("```").next().unwrap().split_once('\n').unwrap();
        assert_eq!(folder.printed(line), printed, "{line}");
    }
}

#[test]
fn every_answer_can_be_json() {
    let folder = Folder::new();
    for (command, pointer, expected) in [
        ("--json", "/frames", 600),
        ("--json show last", "/Player/x", 13),
        ("--json frame 412 hurt", "/steps/shown/0/changes/shown/0/before", 3),
        ("--json history Player.x 300..330", "/entries/shown/1/frame", 330),
        ("--json why Player.hp", "/change/frame", 412),
        ("--json find Player.x >= 3 100..", "/frame", 100),
        ("--json events Lit ..100", "/pushes/shown/0/value", 4),
        ("--json diff first last", "/changes/shown/0/after", 13),
        ("--json save 412 out.save", "/holds", 412),
        ("--json html out.html 400..420", "/holds/1", 420),
    ] {
        let json: serde_json::Value =
            folder.printed(&format!("crash.rec {command}")).parse().unwrap();
        assert_eq!(json.pointer(pointer), Some(&expected.into()), "{command}: {json}");
    }
    assert!(
        folder.read("out.html").starts_with(b"<!doctype html>")
            && !folder.read("out.save").is_empty()
    );
}

#[test]
fn a_word_narrows_a_frame_to_its_values_and_events() {
    let text = Folder::new().printed("crash.rec frame 412 damage");
    assert_eq!(text.matches("Damage { amount: 3 }").count(), 2, "{text}");
    assert!(!text.contains("went from") && !text.contains("Lit"), "{text}");
}

#[test]
fn a_mistake_gets_one_line_and_its_status() {
    let folder = Folder::new();
    let recording = folder.read("crash.rec");
    fs::write(folder.0.path().join("notes.txt"), "This is not a recording.").unwrap();
    for (line, status, words) in [
        ("crash.rec show 700", 2, "the nearest is 599"),
        ("crash.rec show soon", 2, "`soon`"),
        ("crash.rec why Player.hq", 2, "`Player.hp`"),
        ("crash.rec history Player.x 9..3", 2, "ends before it begins"),
        ("crash.rec find Player.x ~ 3", 2, "eq ne lt"),
        ("crash.rec find Player.x lt many", 2, "many"),
        ("crash.rec events Lot", 2, "`Lit`"),
        ("crash.rec shrink out.rec", 2, "does not end in a panic"),
        ("crash.rec html ./crash.rec", 2, "is the recording itself"),
        ("crash.rec save 3 no/folder", 1, "no/folder"),
        ("notes.txt", 1, "not a helios recording"),
        ("missing.rec", 1, "missing.rec"),
    ] {
        let output = folder.command(line).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), error.lines().count()),
            (Some(status), 1),
            "{line}: {error}"
        );
        assert!(error.contains(words) && output.stdout.is_empty(), "{line}: {error}");
    }
    assert_eq!(folder.read("crash.rec"), recording);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    for line in ["crash.rec history Player.x", "crash.rec show last", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}
