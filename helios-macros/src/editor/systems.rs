//! The hints for entries and conditions.

use proc_macro2::Delimiter::{Bracket, Parenthesis};
use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::hints::{Choice, Hints};
use super::scan::{self, Tokens, group, is_closure, is_path, items, name, path, skip, take};
use crate::syntax::words::RELATIONS;
use crate::tokens::{Token, stream};

/// What rust-analyzer puts at the cursor, in the copy that it expands to complete a word.
const CURSOR: &str = "raCompletionMarker";

impl Hints {
    pub fn entry(&mut self, mut rest: Tokens<'_>) {
        if let Some(label) = name(&mut rest).and_then(Token::word) {
            if self.labels.contains(label) {
                self.afterwards.extend(quote!(let _: __editor::labels::#label;));
            } else {
                self.labels.push(label.clone());
            }
        }
        self.system(&mut rest);
        loop {
            // The placements of a stage follow each other without commas.
            self.attributes(&mut rest, None);
            if rest.first().and_then(Token::word).is_some() && is_path(rest) {
                self.system(&mut rest);
                continue;
            }
            let word = take(&mut rest, 1).first();
            self.choice(Choice::Relation, word);
            match word {
                None => return,
                Some(word) if word.is("if") => self.guard(&mut rest),
                Some(word) if RELATIONS.has(word) => {
                    let labels =
                        group(&mut rest, Bracket).unwrap_or_else(|| path(&mut rest).to_vec());
                    self.among(&format_ident!("labels"), |hints| {
                        for mut label in items(&labels) {
                            hints.system(&mut label);
                        }
                    });
                }
                Some(_) => {}
            }
        }
    }

    pub fn guard(&mut self, rest: &mut Tokens<'_>) {
        loop {
            while skip(rest, "!") {}
            match group(rest, Parenthesis) {
                Some(closure) if is_closure(&closure) => self.expression(&closure),
                Some(inner) => self.guard(&mut &inner[..]),
                None if is_closure(rest) => {}
                None => self.system(rest),
            }
            if !skip(rest, "&&") && !skip(rest, "||") {
                return;
            }
        }
    }

    fn system(&mut self, rest: &mut Tokens<'_>) {
        if is_closure(rest) {
            return self.expression(scan::expression(rest));
        }
        if let Some(inner) = group(rest, Parenthesis) {
            return self.system(&mut &inner[..]);
        }
        let path = path(rest);
        let Some(name) = last_name(path) else { return self.expression(path) };
        if name.starts_with(char::is_uppercase) {
            let initialiser = skip(rest, "=").then(|| scan::expression(rest));
            return self.binding(None, path, initialiser);
        }
        // Where a call is already written, completing a function does not add one.
        let arguments = group(rest, Parenthesis).or_else(|| name.contains(CURSOR).then(Vec::new));
        let (path, arguments) =
            (with_turbofish(path), arguments.as_deref().map(stream).into_iter());
        self.write(quote!(let _ = #path #((#arguments))*;));
    }
}

/// None for a path that stops short.
fn last_name(path: Tokens<'_>) -> Option<String> {
    let mut depth = 0_usize;
    let is_outside = |token: &&TokenTree| {
        depth = (depth + usize::from(token.is(">"))).saturating_sub(token.is("<").into());
        depth == 0 && token.word().is_some()
    };
    path.last().filter(|last| !last.is(":"))?;
    path.iter().rev().find(is_outside).map(ToString::to_string)
}

fn with_turbofish(path: Tokens<'_>) -> TokenStream {
    let pieces = path.split_inclusive(|token| token.is("<")).map(|piece| match piece {
        [before @ .., open] if open.is("<") && before.last().and_then(Token::word).is_some() => {
            quote!(#(#before)* ::#open)
        }
        _ => stream(piece),
    });
    pieces.collect()
}
