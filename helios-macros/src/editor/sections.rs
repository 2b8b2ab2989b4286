//! The hints for the lines and the sections of a declaration.

use proc_macro2::Delimiter::{Brace, Parenthesis};
use quote::quote;

use super::hints::{Choice, Hints, finished};
use super::scan::{Tokens, group, is_path, items, path, skip, take, take_until};
use crate::syntax::words::NODES;
use crate::tokens::{Token, stream};

fn line<'a>(rest: &mut Tokens<'a>) -> Tokens<'a> {
    take_until(rest, |rest| rest[0].is(";"))
}

impl Hints {
    pub fn sections(&mut self, mut rest: Tokens<'_>) {
        loop {
            let mut attributes = take_until(&mut rest, |rest| rest[0].word().is_some());
            if skip(&mut rest, "pub") {
                group(&mut rest, Parenthesis);
            }
            let word = take(&mut rest, 1).first();
            self.choice(Choice::Section, word.filter(|word| !word.is("plugin")));
            let plugins = self.plugins.len();
            if let Some(word) = word {
                self.section(&word.to_string(), &mut rest);
            }
            take_until(&mut attributes, |rest| rest[0].is("#"));
            self.attributes(&mut attributes, self.plugins.get(plugins).cloned().as_ref());
            if word.is_none() {
                return;
            }
        }
    }

    fn section(&mut self, keyword: &str, rest: &mut Tokens<'_>) {
        let each: fn(&mut Self, Tokens<'_>) = match keyword {
            "struct" => {
                take(rest, 1);
                return;
            }
            "plugin" => return self.plugin_line(rest),
            "fn" => return self.signature(rest),
            "use" => return self.use_line(rest),
            "pre" | "main" | "post" => return self.phase(rest, Self::nodes),
            "phase" | "stage" => {
                take(rest, 1);
                return self
                    .phase(rest, if keyword == "stage" { Self::stage } else { Self::nodes });
            }
            "resources" | "states" => Self::value,
            "events" => Self::event,
            "commands" => Self::command,
            "needs" => Self::need,
            "managers" | "startup" | "shutdown" => Self::entry,
            "enter" | "exit" => {
                self.expressions(&group(rest, Parenthesis).unwrap_or_default());
                Self::entry
            }
            "parts" => {
                self.types(&group(rest, Parenthesis).unwrap_or_default());
                Self::ty
            }
            _ => return,
        };
        self.list(&group(rest, Brace).unwrap_or_default(), each);
    }

    pub fn list(&mut self, list: Tokens<'_>, each: fn(&mut Self, Tokens<'_>)) {
        for mut item in items(list) {
            self.attributes(&mut item, None);
            each(self, item);
        }
    }

    fn plugin_line(&mut self, rest: &mut Tokens<'_>) {
        take(rest, 1);
        if rest.first().is_some_and(|token| token.is_any(&["<", "where"])) {
            let mut bounds = line(rest);
            self.generics = stream(take_until(&mut bounds, |rest| rest[0].is("where")));
            self.bounds = stream(bounds);
        }
    }

    fn signature(&mut self, rest: &mut Tokens<'_>) {
        let name = take(rest, usize::from(rest.first().and_then(Token::word).is_some())).first();
        self.choice(Choice::Function, name);
        let arguments = stream(&group(rest, Parenthesis).unwrap_or_default());
        if name.is_some_and(|name| name.is("new")) {
            self.arguments = arguments;
        } else {
            self.write(quote!(let _ = |#arguments| ();));
        }
        if skip(rest, "->") {
            self.ty(line(rest));
        }
    }

    fn use_line(&mut self, rest: &mut Tokens<'_>) {
        let mut generics = path(rest);
        let mut module = take_until(&mut generics, |rest| rest[0].is("<"));
        if let ([before @ .., _, last], false) = (module, generics.is_empty())
            && last.is(":")
        {
            module = before;
        }
        let arguments = group(rest, Parenthesis).unwrap_or_default();
        skip(rest, "?");
        let alias =
            if skip(rest, "as") { take(rest, 1).first().and_then(Token::word) } else { None };
        self.plugins.extend(alias.or(module.last().and_then(Token::word)).cloned());
        let (module, alias, generics) = (finished(module), alias.iter(), stream(generics));
        self.write(quote!(use #module #(as #alias)*; let _: __ #generics;));
        self.expressions(&arguments);
    }

    /// What follows the name of a phase or a stage.
    fn phase(&mut self, rest: &mut Tokens<'_>, body: fn(&mut Self, Tokens<'_>)) {
        if let Some(filter) = group(rest, Parenthesis) {
            self.expressions(&filter);
        }
        while let Some(word) = rest.first().filter(|token| token.word().is_some()) {
            take(rest, 1);
            self.choice(Choice::Head, Some(word));
            if word.is("needs") {
                self.list(&group(rest, Brace).unwrap_or_default(), Self::need);
            } else if let Some(settings) = group(rest, Parenthesis) {
                self.list(&settings, Self::setting);
            }
        }
        self.choice(Choice::Head, None);
        body(self, &group(rest, Brace).unwrap_or_default());
    }

    /// Until it has a keyword, it may become a list of systems as well.
    fn stage(&mut self, body: Tokens<'_>) {
        if body.iter().any(|token| NODES.has(token)) {
            self.nodes(body);
        } else {
            self.among(&Choice::Node.module(), |hints| hints.list(body, Self::entry));
        }
    }

    fn nodes(&mut self, mut rest: Tokens<'_>) {
        loop {
            self.attributes(&mut rest, None);
            let is_placement = is_path(rest);
            self.choice(Choice::Node, rest.first().filter(|_| !is_placement));
            let head = if is_placement { path(&mut rest) } else { &[] };
            let head = if head.is_empty() { take(&mut rest, 1) } else { head };
            let Some(word) = head.first() else { return };
            if is_placement {
                self.ty(head);
            }
            match group(&mut rest, Parenthesis) {
                Some(flags) if word.is("commit") => {
                    flags
                        .split(|token| token.is("|"))
                        .for_each(|flag| self.choice(Choice::Flag, flag.first()));
                }
                Some(filter) => self.expressions(&filter),
                None => {}
            }
            if skip(&mut rest, "if") {
                self.guard(&mut rest);
            }
            if let Some(entries) = group(&mut rest, Brace) {
                self.list(&entries, Self::entry);
            }
        }
    }
}
