//! Runs a macro on source text, and finds the errors in what it answers.

use std::ops::Range;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use proc_macro2::{Span, TokenStream, TokenTree};
use proptest::test_runner::{Config, RngSeed};
use quote::quote;
use syn::{File, Item, Macro};

use crate::emit::Tracing;
use crate::{derive_param, derive_state, expand};

/// `PROPTEST_CASES` sets the number of cases.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The `compile_error!`s of an expansion, which must consist of items.
fn refusals(expansion: TokenStream) -> Vec<Macro> {
    let file: File = syn::parse2(expansion.clone())
        .unwrap_or_else(|error| panic!("the expansion is not Rust: {error}\n{expansion}"));
    let macros = file.items.into_iter().filter_map(|item| match item {
        Item::Macro(item) => Some(item.mac),
        _ => None,
    });
    let follow = |call: Macro| match call.path.segments.last().unwrap().ident.to_string().as_str() {
        "compile_error" => vec![call],
        // Both answers to a `#[cfg]`.
        "expand_gameloop" => refusals(expand::gameloop(call.tokens, Tracing::On)),
        "expand_plugin" => refusals(expand::plugin(call.tokens)),
        _ => Vec::new(),
    };
    macros.flat_map(follow).collect()
}

pub fn gameloop(declaration: TokenStream) -> TokenStream {
    expand::gameloop(quote!(unsafe [helios] [] #declaration), Tracing::Off)
}

pub fn plugin(declaration: TokenStream) -> TokenStream {
    expand::plugin(quote!(unsafe [helios] [] #declaration))
}

/// What a plugin's macro would answer with. `outlines` are those of the plugins that it names.
pub fn outline(source: &str, outlines: &TokenStream) -> TokenStream {
    let declaration: TokenStream = source.parse().unwrap();
    let file: File =
        syn::parse2(expand::plugin(quote!(unsafe [helios] [#outlines] #declaration))).unwrap();
    let rules = file.items.into_iter().find_map(|item| match item {
        Item::Macro(item) if item.ident.as_ref()?.to_string().contains("outline") => {
            Some(item.mac.tokens)
        }
        _ => None,
    });
    let last_group = |tokens: TokenStream| {
        let groups = tokens.into_iter().filter_map(|token| {
            if let TokenTree::Group(group) = token { Some(group.stream()) } else { None }
        });
        groups.last().unwrap()
    };
    last_group(last_group(last_group(rules.unwrap())))
}

pub fn state(item: TokenStream) -> TokenStream {
    derive_state::expand(item).unwrap_or_else(syn::Error::into_compile_error)
}

pub fn bundle(item: TokenStream) -> TokenStream {
    derive_param::expand(quote!(unsafe [helios] #item))
        .unwrap_or_else(syn::Error::into_compile_error)
}

/// Each refusal of `source`, with the bytes that it begins and ends at.
pub fn answer(
    expand: fn(TokenStream) -> TokenStream,
    source: &str,
) -> Vec<(String, [Range<usize>; 2])> {
    /// Not a goal for speed: only a macro that never ends comes near it.
    const PATIENCE: Duration = Duration::from_secs(60);

    let (source, (sender, receiver)) = (source.to_owned(), mpsc::channel());
    thread::spawn(move || {
        let tokens: TokenStream = source.parse().unwrap();
        let start = tokens.clone().into_iter().next().unwrap().span();
        // Only spans of one source can be joined.
        let bytes = |span: Span| span.join(start).map_or(0..0, |_| span.byte_range());
        let describe = |call: Macro| {
            let ends = [call.bang_token.span, call.delimiter.span().join()];
            (call.tokens.to_string(), ends.map(bytes))
        };
        sender.send(refusals(expand(tokens)).into_iter().map(describe).collect())
    });
    receiver.recv_timeout(PATIENCE).expect("the macro panicked or hangs")
}

pub fn assert_answers_well(expand: fn(TokenStream) -> TokenStream, source: &str) {
    for (message, ends) in answer(expand, source) {
        assert!(!ends.iter().any(Range::is_empty), "{message} points at none of the user's tokens");
    }
}

#[test]
fn a_refusal_is_found_behind_a_cfg_and_located() {
    let [(message, ends)] = &answer(gameloop, "#[cfg(unix)] struct A; struct B;")[..] else {
        panic!("only one of the two answers has a mistake")
    };
    assert!(message.contains("already has a name"));
    assert_eq!(*ends, [30..31, 30..31]);
}
