//! Finds a cycle among plugins before they wait for each other's outlines, which would never come.
//!
//! Each plugin says at once who it is and how many others it names, and re-exports those. The walk follows
//! them breadth first, and is made again from the replies each time that the macro is invoked.

use std::collections::HashSet;

use proc_macro2::{Group, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::parse::{ParseStream, Parser};
use syn::{LitInt, LitStr};

use crate::emit::Identity;
use crate::errors::error;
use crate::syntax::PluginPath;

pub enum Walk {
    /// The macros whose replies come next.
    Ask(Vec<TokenStream>),
    /// Only one of its plugins has the error.
    Cycle(Option<syn::Error>),
    Clear,
}

struct Visit<'a> {
    module: TokenStream,
    /// The request of the walk's own plugin that leads here, and the plugins on the way.
    request: &'a PluginPath,
    trail: Vec<Identity>,
}

/// `room` is how much deeper the expansion may nest. A walk that needs more is given up.
pub fn walk(own: &Identity, requests: &[&PluginPath], replies: &[Group], room: usize) -> Walk {
    // Through the plugin's own imports, so that a path which is no plugin is not reported again.
    let start = |(index, request)| Visit {
        module: own.import(index).into_token_stream(),
        request,
        trail: Vec::new(),
    };
    let mut visits: Vec<_> = requests.iter().copied().enumerate().map(start).collect();
    let (mut seen, mut depth) = (HashSet::new(), 0);
    for (index, reply) in replies.iter().enumerate() {
        let (Some(visit), Ok((plugin, count))) = (visits.get(index), read.parse2(reply.stream()))
        else {
            return Walk::Clear;
        };
        if plugin.id == own.id {
            return Walk::Cycle(report(own, visit));
        }
        // Crates cannot form a cycle.
        if plugin.krate == own.krate && seen.insert(plugin.id.clone()) {
            let (module, request) = (visit.module.clone(), visit.request);
            let trail: Vec<_> = visit.trail.iter().cloned().chain([plugin]).collect();
            depth = trail.len();
            visits.extend((0..count).map(|index| {
                let next = format_ident!("use{index}");
                Visit { module: quote!(#module::#next), request, trail: trail.clone() }
            }));
        }
    }
    match visits.get(replies.len()..) {
        Some(open @ [_, ..]) if visits.len() + 2 * (depth + 1) <= room => {
            Walk::Ask(open.iter().map(|Visit { module, .. }| quote!(#module::reply)).collect())
        }
        _ => Walk::Clear,
    }
}

/// `"id" "crate" "name" count`.
fn read(input: ParseStream<'_>) -> syn::Result<(Identity, u8)> {
    let text = || input.parse::<LitStr>().map(|text| text.value());
    Ok((
        Identity { id: text()?, krate: text()?, name: text()? },
        input.parse::<LitInt>()?.base10_parse()?,
    ))
}

fn report(own: &Identity, Visit { request, trail, .. }: &Visit<'_>) -> Option<syn::Error> {
    let names: Vec<_> =
        [own].into_iter().chain(trail).chain([own]).map(|it| format!("`{}`", it.name)).collect();
    let help = "help: move what they share to a plugin of its own; or have one list the other's types under `needs`";
    let message = format!("a cycle of plugins: {}\n{help}", names.join(" depends on "));
    trail
        .iter()
        .all(|other| (&own.name, &own.id) < (&other.name, &other.id))
        .then(|| error(&request.module, message))
}
