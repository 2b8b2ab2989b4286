//! The modules of a plugin, and the macros through which it answers a declaration that names it.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Visibility;

use super::names::hidden;
use crate::emit::constants::number;
use crate::emit::signatures::docs;
use crate::spelling::spell;
use crate::syntax::{Declaration, PluginPath};

/// Tells one `plugin!` from every other.
#[derive(Clone)]
pub struct Identity {
    pub id: String,
    pub krate: String,
    pub name: String,
}

impl Identity {
    /// The name under which the plugin imports the module `__uses` of one that it names.
    pub fn import(&self, index: usize) -> Ident {
        format_ident!("__{}Use{index}", self.name)
    }

    pub fn of(name: &Ident, source: &TokenStream) -> Self {
        let krate = ["CARGO_PKG_NAME", "CARGO_PKG_VERSION", "CARGO_CRATE_NAME"]
            .map(|variable| std::env::var(variable).unwrap_or_default())
            .join(" ");
        let place = proc_macro::is_available()
            .then(|| name.span().unwrap())
            .map(|at| (at.file(), at.line(), at.column()));
        let mut hasher = DefaultHasher::new();
        (&krate, place, spell(source)).hash(&mut hasher);
        Self { id: format!("{:016x}", hasher.finish()), krate, name: spell(name) }
    }
}

/// The macro that answers with a plugin's outline.
pub fn outline_macro(path: &PluginPath) -> TokenStream {
    let module = &path.module;
    quote_spanned!(path.extent().last=> #module::__plugin::outline)
}

/// The module that has the plugin's name. It needs no other plugin's answer.
pub fn plugin_head(
    declaration: &Declaration,
    identity: &Identity,
    for_editors: &TokenStream,
) -> TokenStream {
    let (vis, name, requests) =
        (&declaration.header.vis, &declaration.header.name, declaration.requests());
    let (Identity { id, krate, name: title }, count) = (identity, number(requests.len()));
    let (definition, reply) =
        answering(vis, &format!("uses_{id}"), &quote!((#id #krate #title #count)));
    let imports: Vec<_> = (0..requests.len()).map(|index| identity.import(index)).collect();
    let named = requests.iter().map(|path| {
        let module = &path.module;
        quote_spanned!(path.extent().last=> #module::__uses)
    });
    let members = (0..requests.len()).map(|index| format_ident!("use{index}"));
    let (docs, body) =
        (docs(&declaration.header.docs, "A plugin, declared with `plugin!`."), hidden(name, ""));
    let (inside, shared) = (one_deeper(vis), shared(vis));
    quote! {
        #definition
        #(#[doc(hidden)] pub(crate) use #named as #imports;)*

        #docs
        #[allow(non_snake_case)]
        #vis mod #name {
            #for_editors

            #[doc(hidden)]
            #inside use super::#body as __plugin;

            #[doc(hidden)]
            pub mod __uses {
                #shared use #reply as reply;
                #(pub(crate) use super::super::#imports as #members;)*
            }
        }
    }
}

/// The module `__plugin`. `members` has the name of each item beside it, and its name inside.
pub fn body(
    declaration: &Declaration,
    identity: &Identity,
    members: &[(Ident, Ident)],
    outline: &TokenStream,
) -> TokenStream {
    let vis = &declaration.header.vis;
    let (definition, reply) =
        answering(vis, &format!("outline_{}", identity.id), &quote!({ #outline }));
    let (name, inside, shared) =
        (hidden(&declaration.header.name, ""), one_deeper(vis), shared(vis));
    let members =
        members.iter().map(|(outside, name)| quote!(#inside use super::#outside as #name;));
    quote! {
        #definition

        #[doc(hidden)]
        #[allow(non_snake_case)]
        #vis mod #name {
            #shared use #reply as outline;
            #(#members)*
        }
    }
}

/// A macro that adds `answer` to its input and invokes the next macro of a chain, and its name.
///
/// Only `#[macro_export]` lets a macro leave its crate, and puts it in the root, where the name must be unique.
fn answering(vis: &Visibility, name: &str, answer: &TokenStream) -> (TokenStream, Ident) {
    let (name, export) = (
        format_ident!("__helios_{name}"),
        matches!(vis, Visibility::Public(_)).then(|| quote!(#[macro_export])),
    );
    let definition = quote! {
        #[doc(hidden)]
        #export
        macro_rules! #name {
            ([[$($next:tt)*] $($rest:tt)*] $($so_far:tt)*) => { $($next)*! { [$($rest)*] $($so_far)* #answer } };
        }
    };
    (definition, name)
}

/// The visibility with which a macro from [`answering`] is imported into the plugin's module.
fn shared(vis: &Visibility) -> TokenStream {
    if let Visibility::Public(_) = vis { quote!(pub) } else { quote!(pub(crate)) }
}

/// How `vis` is written in a child module, so that it reaches as far.
fn one_deeper(vis: &Visibility) -> TokenStream {
    let Visibility::Restricted(restricted) = vis else {
        return if let Visibility::Public(_) = vis { quote!(pub) } else { quote!(pub(super)) };
    };
    let mut segments = restricted.path.segments.iter().peekable();
    segments.next_if(|first| first.ident == "self");
    match segments.peek() {
        Some(first) if first.ident != "super" => quote!(#vis),
        _ => quote!(pub(in super #(::#segments)*)),
    }
}
