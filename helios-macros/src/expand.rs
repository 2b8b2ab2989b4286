//! The stages of `gameloop!`, in order.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{LitBool, Token, bracketed};

use crate::cfg::{self, Resolution};
use crate::emit::Tracing;
use crate::errors::Errors;
use crate::syntax::Line;
use crate::{emit, model, syntax};

/// What the `macro_rules!` front passes on: `unsafe [$crate] [cfg answers so far] declaration`.
struct Invocation {
    keyword: Token![unsafe],
    helios: TokenStream,
    answers: Vec<bool>,
    declaration: TokenStream,
}

impl Parse for Invocation {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (helios, given);
        let keyword = input.parse()?;
        bracketed!(helios in input);
        bracketed!(given in input);
        let mut answers = Vec::new();
        while !given.is_empty() {
            answers.push(given.parse::<LitBool>()?.value);
        }
        Ok(Self { keyword, helios: helios.parse()?, answers, declaration: input.parse()? })
    }
}

pub fn gameloop(input: TokenStream, tracing: Tracing) -> TokenStream {
    let Invocation { keyword, helios, answers, declaration } = match syn::parse2(input) {
        Ok(invocation) => invocation,
        Err(error) => return error.into_compile_error(),
    };
    let mut errors = Errors::default();
    let config = match cfg::resolve(&declaration, &answers, &mut errors) {
        Resolution::Complete(config) => config,
        Resolution::Ask(predicate) => {
            let again = |answer: bool| {
                quote! {
                    #helios::__private::expand_gameloop! {
                        #keyword [#helios] [#(#answers)* #answer] #declaration
                    }
                }
            };
            let (yes, no) = (again(true), again(false));
            return quote!(#[cfg(#predicate)] #yes #[cfg(not(#predicate))] #no);
        }
    };
    let declaration = syntax::parse(declaration, config, &mut errors);
    if declaration.header.line == Line::Disabled {
        return errors.into_tokens().unwrap_or_default();
    }
    // A section that did not parse would make its names look undeclared.
    let model = errors.is_empty().then(|| model::build(&declaration, &mut errors));
    match (model, errors.into_tokens()) {
        (Some(model), None) => emit::gameloop(&model, &emit::Settings { helios, keyword, tracing }),
        (_, errors) => {
            let fallback = emit::fallback(&declaration, &helios);
            quote!(#errors #fallback)
        }
    }
}
