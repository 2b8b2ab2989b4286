//! What the macros expand to inside rust-analyzer, which follows each token to every place that has its span.
//!
//! For the compiler, much generated code borrows the user's spans, so that errors point there. An editor would
//! offer all of it as the token's meaning. So it gets [`hints`], which have each of the user's names once, and the
//! usual items [`bare`] of spans and bodies. A build never sees either.

mod hints;
mod lists;
mod scan;
mod sections;
mod systems;

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::quote;

use crate::spelling::moved;
use crate::syntax::Declaration;
use crate::tokens::Token;
pub use hints::hints;

/// Whether the macro runs in rust-analyzer's server.
///
/// Emitting both expansions under `cfg(rust_analyzer)` does not work. The compiler reports that name as an
/// `unexpected_cfgs` in the user's crate, and only an `allow` on an enclosing item silences it, while the loop's
/// type and a plugin's module must stand in the user's module itself. rust-analyzer also sets the name only for
/// local crates, so the stages of a plugin from a dependency could not be completed.
pub fn is_running() -> bool {
    let program = std::env::current_exe().unwrap_or_default();
    program.file_name().is_some_and(|name| name.to_string_lossy().starts_with("rust-analyzer"))
}

/// The same items with empty functions. Only the names of types and modules keep their spans.
pub fn bare(items: TokenStream) -> TokenStream {
    let items: Vec<_> = items.into_iter().collect();
    let mut is_in_signature = false;
    let tokens = items.iter().enumerate().map(|(index, token)| {
        let follows = |words| index > 0 && items[index - 1].is_any(words) && token.word().is_some();
        is_in_signature = (is_in_signature || follows(&["fn"])) && !token.is(";");
        let is_generic_argument = items.get(index + 1).is_some_and(|next| next.is_any(&[">", ","]));
        match token {
            _ if follows(&["struct", "mod"]) => token.clone().into(),
            _ if is_in_signature && token.is_in(Delimiter::Brace) && !is_generic_argument => {
                is_in_signature = false;
                quote!({ ::core::unreachable!() })
            }
            TokenTree::Group(group) => {
                TokenTree::from(Group::new(group.delimiter(), bare(group.stream()))).into()
            }
            _ => moved(token, Span::call_site()),
        }
    });
    tokens.collect()
}

/// Items for a plugin's module, to which the path of a placement leads.
pub fn stages(declaration: &Declaration) -> TokenStream {
    let names = declaration.phases.iter().map(|stage| &stage.name);
    quote!(#(#[doc = "A stage of this plugin."] #[allow(warnings)] pub struct #names;)*)
}
