//! Imports point one way: each top-level module of the two crates names only those in earlier layers,
//! and the modules inside one never name each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const RUNTIME: &[&[&str]] = &[
    &["util", "commit"],
    &["blueprint", "encoding"],
    &["channel", "state", "store", "time", "system"],
    &["analysis", "param", "frame"],
    &["plan", "binding"],
    &["compiled", "dynamic"],
    &["twin"],
    &["any_loop"],
    &["save"],
    &["hecs", "replay", "probe"],
    &["inspect"],
    &["explore"],
    &["private", "testing", "guarantees", "macros", "prelude", "guide", "lib"],
];

/// Written on the public API alone, but for the helpers in `util` and the counting of timers in `time`.
const LIBRARIES: &[&str] = &["clock", "conditions", "spawn", "tick"];

const MACROS: &[&[&str]] = &[
    &["shared"],
    &["crate_path", "errors", "guide", "limits", "spelling", "tokens", "warnings"],
    &["cfg", "derive_param", "derive_state"],
    &["syntax"],
    &["editor", "invocation", "link"],
    &["model"],
    &["emit"],
    &["cycle"],
    &["expand"],
    &["tests", "lib"],
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Each file with its own top-level module, and another that its code names.
fn imports(folder: &str) -> Vec<(PathBuf, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut imports = Vec::new();
    for file in sources(&root) {
        let top = file.strip_prefix(&root).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs");
        let text = fs::read_to_string(&file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for path in code.flat_map(|line| line.split("crate::").skip(1)) {
            let name = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            let is_macro = path[name.len()..].starts_with('!');
            if name.starts_with(char::is_lowercase) && name != module && !is_macro {
                imports.push((file.clone(), module.to_owned(), name.to_owned()));
            }
        }
    }
    assert!(imports.len() > 20, "the search finds too few imports in {folder}");
    imports
}

fn layer(layers: &[&[&str]], module: &str) -> usize {
    let found = layers.iter().position(|layer| layer.contains(&module));
    found.unwrap_or_else(|| panic!("`{module}` is in no layer"))
}

#[test]
fn the_runtime_imports_point_one_way() {
    for (file, from, to) in imports("src") {
        let is_allowed = if LIBRARIES.contains(&&*from) {
            ["util", "save", "store", "time"].contains(&&*to) || LIBRARIES.contains(&&*to)
        } else if LIBRARIES.contains(&&*to) {
            from == "testing"
        } else {
            layer(RUNTIME, &to) < layer(RUNTIME, &from)
        };
        assert!(is_allowed, "{} imports `{to}`", file.display());
    }
}

#[test]
fn the_macro_imports_point_one_way() {
    for (file, from, to) in imports("../helios-macros/src") {
        assert!(layer(MACROS, &to) < layer(MACROS, &from), "{} imports `{to}`", file.display());
    }
}

/// For each module, the others of the same parent that it or its children name through `super::`.
fn siblings_named(root: &Path) -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
    let mut named = BTreeMap::<_, BTreeSet<_>>::new();
    for file in sources(root) {
        let mut module = file.strip_prefix(root).unwrap().with_extension("");
        if module.ends_with("mod") {
            module.pop();
        }
        let text = fs::read_to_string(&file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
        for path in code.flat_map(|line| line.split(|c| !is_in_path(c))) {
            let segments: Vec<_> = path.split("::").collect();
            let steps_up = segments.iter().take_while(|&&segment| segment == "super").count();
            if let ([name, _, ..], 1..) = (&segments[steps_up..], steps_up)
                && let Some(from) = module.ancestors().nth(steps_up - 1)
                && !from.ends_with(name)
            {
                named.entry(from.to_owned()).or_default().insert(from.with_file_name(name));
            }
        }
    }
    assert!(named.len() > 20, "the search finds too few imports in {}", root.display());
    named
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for folder in ["src", "../helios-macros/src"] {
        let mut named = siblings_named(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
        // A module is in no circle if it names none of those that are left, or none of them names it.
        while let Some(module) = named.keys().find(|&module| {
            !named[module].iter().any(|other| named.contains_key(other))
                || !named.values().any(|others| others.contains(module))
        }) {
            named.remove(&module.clone());
        }
        assert!(named.is_empty(), "these modules of {folder} form a circle: {named:#?}");
    }
}
