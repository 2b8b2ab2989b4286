//! An editor sees a name only through its hint, so each must have exactly one.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

use crate::editor;
use crate::syntax::Kind;
use crate::tokens::{Token, stream};

/// Words that lead nowhere.
const PLAIN: &str = "amend as extern fn if in plugin pub struct use";

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => {
            path.extension().is_some_and(|it| it == "rs").then_some(path).into_iter().collect()
        }
    }
}

/// Those inside other macros are left out, since they need not be whole.
fn declarations(tokens: &[TokenTree], found: &mut Vec<(Kind, TokenStream)>) {
    for (index, token) in tokens.iter().enumerate() {
        let Some(inside) = token.inside(Delimiter::Brace) else { continue };
        match &tokens[..index] {
            [.., name, bang] if bang.is("!") && name.is("gameloop") => {
                found.push((Kind::Loop, stream(&inside)));
            }
            [.., name, bang] if bang.is("!") && name.is("plugin") => {
                found.push((Kind::Plugin, stream(&inside)));
            }
            [.., bang] | [.., bang, _] if bang.is("!") => {}
            _ => declarations(&inside, found),
        }
    }
}

/// But for those in attributes, and those that the declaration itself defines.
fn names(tokens: TokenStream, is_written: bool, found: &mut Vec<Ident>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let before = tokens[..index].last().filter(|_| is_written);
        let is_declared =
            before.is_some_and(|it| it.is_any(&["struct", "plugin", "phase", "stage"]));
        match token {
            TokenTree::Group(_) if before.is_some_and(|it| it.is_any(&["#", "pub"])) => {}
            TokenTree::Group(group) => names(group.stream(), is_written, found),
            TokenTree::Ident(name) if !is_declared && !PLAIN.split(' ').any(|it| name == it) => {
                found.push(name.clone());
            }
            _ => {}
        }
    }
}

#[test]
fn each_name_in_the_tests_and_examples_has_one_hint() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (mut count, mut faults) = (0, Vec::new());
    for file in ["tests/tests", "examples/src", "examples/examples"]
        .into_iter()
        .flat_map(|it| sources(root.join(it)))
    {
        let tokens: TokenStream = fs::read_to_string(&file).unwrap().parse().unwrap();
        let mut found = Vec::new();
        declarations(&tokens.into_iter().collect::<Vec<_>>(), &mut found);
        for (kind, declaration) in found {
            count += 1;
            let mut fault = |line: usize, what: String| {
                faults.push(format!("{}:{line}: {what}", file.display()));
            };
            let hints = editor::hints(&declaration, kind);
            if let Err(error) = syn::parse2::<syn::File>(hints.clone()) {
                fault(error.span().start().line, error.to_string());
            }
            let (mut written, mut hinted, mut counts) = (Vec::new(), Vec::new(), HashMap::new());
            names(declaration, true, &mut written);
            names(hints, false, &mut hinted);
            for name in hinted {
                *counts.entry(name.span().byte_range()).or_insert(0) += 1;
            }
            for name in
                written.iter().filter(|name| counts.get(&name.span().byte_range()) != Some(&1))
            {
                fault(name.span().start().line, format!("`{name}`"));
            }
        }
    }
    assert!(count > 100, "the search finds only {count} declarations");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
