//! Restates a declaration as plain statements, in which an editor completes, finds and renames.
//!
//! It does not use the parser, because it must get through whatever is half typed. To complete, rust-analyzer
//! expands the macro with and without a word at the cursor, and expects the two to agree up to there. So hints
//! come first and in written order, and wherever a word could be added, one is written for the missing word too.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::scan::{Tokens, group, items, skip};
use crate::syntax::Kind;
use crate::syntax::words::{self, Words};
use crate::tokens::{Token, stream};

/// A place where one of a few words fits. Each has a module of those words.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Section,
    Function,
    Head,
    Setting,
    Node,
    Flag,
    Relation,
    Scope,
    Option,
    Need,
    Attribute,
    Check,
}

impl Choice {
    const ALL: [Self; 12] = [
        Self::Section,
        Self::Function,
        Self::Head,
        Self::Setting,
        Self::Node,
        Self::Flag,
        Self::Relation,
        Self::Scope,
        Self::Option,
        Self::Need,
        Self::Attribute,
        Self::Check,
    ];

    fn words(self, kind: Kind) -> &'static [Words] {
        match (self, kind) {
            (Self::Section, Kind::Loop) => &[words::SECTIONS, words::OF_LOOPS],
            (Self::Section, Kind::Plugin) => &[words::SECTIONS, words::OF_PLUGINS],
            (Self::Function, _) => &[words::FUNCTIONS],
            (Self::Head, Kind::Loop) => &[words::AFTER_PHASE],
            (Self::Head, Kind::Plugin) => &[words::AFTER_STAGE],
            (Self::Setting, _) => &[words::SETTINGS],
            (Self::Node, _) => &[words::NODES],
            (Self::Flag, _) => &[words::FLAGS],
            (Self::Relation, _) => &[words::RELATIONS],
            (Self::Scope, _) => &[words::SCOPES, words::AMEND],
            (Self::Option, _) => &[words::OPTIONS],
            (Self::Need, _) => &[words::NEEDS],
            (Self::Attribute, _) => &[words::ATTRIBUTES],
            (Self::Check, _) => &[words::CHECKS],
        }
    }

    pub fn module(self) -> Ident {
        format_ident!("{}", format!("{self:?}s").to_lowercase())
    }
}

#[derive(Default)]
pub struct Hints {
    pub statements: TokenStream,
    /// Those of attributes and labels, which would displace the hint for a word typed in front of them.
    pub afterwards: TokenStream,
    /// Of a plugin, and of `new`.
    pub generics: TokenStream,
    pub bounds: TokenStream,
    pub arguments: TokenStream,
    pub labels: Vec<Ident>,
    pub plugins: Vec<Ident>,
}

pub fn hints(declaration: &TokenStream, kind: Kind) -> TokenStream {
    let mut hints = Hints::default();
    hints.sections(&declaration.clone().into_iter().collect::<Vec<_>>());
    let Hints { statements, afterwards, generics, bounds, arguments, labels, plugins } = hints;
    let modules = Choice::ALL.map(|choice| {
        let words = choice.words(kind).iter().flat_map(|words| words.0).map(|(name, docs)| {
            let name = Ident::new(name, Span::call_site());
            quote!(#[doc = #docs] pub struct #name;)
        });
        let plugins = plugins
            .iter()
            .filter(|_| matches!(choice, Choice::Node))
            .map(|name| crate::spelling::moved(name, Span::call_site()));
        let module = choice.module();
        quote!(pub mod #module { #(#words)* #(pub mod #plugins {})* })
    });
    quote! {
        #[allow(warnings)]
        const _: () = {
            fn __editor #generics(#arguments) #bounds { #statements #afterwards }

            mod __editor {
                #(#modules)*
                pub mod labels { #(#[doc = "A label."] pub struct #labels;)* }
            }
        };
    }
}

/// Gives a path or a field access that stops short a name to end with, so that the rest still parses.
pub fn finished(tokens: Tokens<'_>) -> TokenStream {
    let is_short = match tokens {
        [.., before, last] if last.is(".") => !before.is("."),
        [.., last] => last.is(":"),
        [] => true,
    };
    let (tokens, name) = (stream(tokens), is_short.then(|| quote!(__)));
    quote!(#tokens #name)
}

impl Hints {
    pub fn write(&mut self, statement: TokenStream) {
        self.statements.extend(statement);
    }

    /// A word is a type, because no editor complains of one that it cannot find.
    pub fn choice(&mut self, choice: Choice, word: Option<&TokenTree>) {
        let word =
            word.and_then(Token::word).filter(|word| syn::parse2::<Ident>(quote!(#word)).is_ok());
        let (module, word) =
            (choice.module(), word.cloned().unwrap_or_else(|| format_ident!("__")));
        self.write(quote!(let _: __editor::#module::#word;));
    }

    /// Writes hints with the names of one of the hidden modules in scope.
    pub fn among(&mut self, module: &Ident, write: impl FnOnce(&mut Self)) {
        let inner = self.apart(write);
        self.write(quote!({ use __editor::#module::*; #inner }));
    }

    fn apart(&mut self, write: impl FnOnce(&mut Self)) -> TokenStream {
        let outer = std::mem::take(&mut self.statements);
        write(self);
        std::mem::replace(&mut self.statements, outer)
    }

    pub fn ty(&mut self, tokens: Tokens<'_>) {
        let ty = finished(tokens);
        self.write(quote!(let _: #ty;));
    }

    pub fn types(&mut self, list: Tokens<'_>) {
        for mut item in items(list) {
            self.attributes(&mut item, None);
            self.ty(item);
        }
    }

    pub fn expression(&mut self, tokens: Tokens<'_>) {
        let value = if tokens.is_empty() { quote!(()) } else { finished(tokens) };
        self.write(quote!(let _ = #value;));
    }

    /// Arguments or masks, which are expressions as they stand.
    pub fn expressions(&mut self, list: Tokens<'_>) {
        for item in items(list) {
            self.expression(item);
        }
    }

    /// Takes the attributes that come next. Those of a `use` come with the name of its plugin.
    pub fn attributes(&mut self, rest: &mut Tokens<'_>, plugin: Option<&Ident>) {
        while skip(rest, "#") {
            let attribute = group(rest, Delimiter::Bracket).unwrap_or_default();
            let hints = self.apart(|hints| hints.attribute(&attribute, plugin));
            self.afterwards.extend(hints);
        }
    }

    fn attribute(&mut self, attribute: Tokens<'_>, plugin: Option<&Ident>) {
        let name = attribute.first().map(ToString::to_string).unwrap_or_default();
        if name == "doc" {
            return;
        }
        self.choice(Choice::Attribute, attribute.first());
        let Some(list) = attribute.get(1).and_then(|it| it.inside(Delimiter::Parenthesis)) else {
            return;
        };
        match &*name {
            "hold" => self.types(&list),
            "reset" => self.expressions(&list),
            "allow" => {
                for item in items(&list) {
                    self.choice(Choice::Check, item.first());
                }
            }
            "cfg_attr" => items(&list)[1..].iter().for_each(|item| self.attribute(item, plugin)),
            "unplaced" => {
                let plugin = crate::spelling::moved(plugin, Span::call_site());
                self.statements.extend(
                    items(&list)
                        .into_iter()
                        .map(finished)
                        .map(|stage| quote!(let _: #plugin::#stage;)),
                );
            }
            _ => {}
        }
    }
}
