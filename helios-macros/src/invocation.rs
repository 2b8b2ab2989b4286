//! What a macro is invoked with, and how it has itself invoked again with an answer to a question.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Token, bracketed};

use crate::syntax::Kind;

/// What the `macro_rules!` front passes on: `unsafe [$crate] [answers so far] declaration`.
pub struct Invocation {
    pub kind: Kind,
    pub keyword: Token![unsafe],
    pub helios: TokenStream,
    /// The compiler's, to `cfg` predicates.
    pub answers: Vec<bool>,
    /// What plugins have said of their own `use`s, each in parentheses.
    pub uses: Vec<Group>,
    /// Each in braces.
    pub outlines: Vec<Group>,
    pub declaration: TokenStream,
}

impl Invocation {
    pub fn parse(input: TokenStream, kind: Kind) -> syn::Result<Self> {
        let parse = |input: ParseStream<'_>| {
            let (helios, given);
            let keyword = input.parse()?;
            bracketed!(helios in input);
            bracketed!(given in input);
            let (mut answers, mut uses, mut outlines) = (Vec::new(), Vec::new(), Vec::new());
            for token in given.parse::<TokenStream>()? {
                match token {
                    TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                        outlines.push(group);
                    }
                    TokenTree::Group(group) => uses.push(group),
                    answer => answers.push(answer.to_string() == "true"),
                }
            }
            Ok(Self {
                kind,
                keyword,
                helios: helios.parse()?,
                answers,
                uses,
                outlines,
                declaration: input.parse()?,
            })
        };
        parse.parse2(input)
    }

    /// Whether no plugin has been asked anything yet.
    pub fn is_first(&self) -> bool {
        self.uses.is_empty() && self.outlines.is_empty()
    }

    pub fn ask_compiler(&self, predicate: &TokenStream) -> TokenStream {
        let Self { keyword, helios, answers, declaration, .. } = self;
        let name = match self.kind {
            Kind::Loop => quote!(expand_gameloop),
            Kind::Plugin => quote!(expand_plugin),
        };
        let [yes, no] = [true, false].map(|answer| {
            quote!(#helios::__private::#name! { #keyword [#helios] [#(#answers)* #answer] #declaration })
        });
        quote!(#[cfg(#predicate)] #yes #[cfg(not(#predicate))] #no)
    }

    /// Each of the macros adds its answer, and invokes the next. The last is one of helios's own, which
    /// brings the keyword again: a plugin must not get hold of that.
    pub fn ask_plugins(&self, macros: &[TokenStream]) -> TokenStream {
        let Self { helios, answers, uses, declaration, .. } = self;
        let resume = match self.kind {
            Kind::Loop => quote!(#helios::__private::resume_gameloop),
            Kind::Plugin => quote!(#helios::__private::resume_plugin),
        };
        let mut chain = macros.iter().chain([&resume]);
        let first = chain.next();
        quote!(#first! { [#([#chain])*] { #declaration } #(#answers)* #(#uses)* })
    }
}
