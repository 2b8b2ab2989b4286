//! Writes the code for a finished model.
//!
//! The loop's type is the only name that the user's module gains; the rest is in a `const _`. No
//! token of the user's is ever placed inside `unsafe`.

mod any_loop;
mod checks;
mod constructor;
mod entries;
mod fallback;
mod frame;
mod imports;
mod lent;
mod lookup;
mod methods;
mod owners;
mod parts;
mod pass;
mod plan;
mod plugin;
mod save;
mod spellings;
mod storage;
mod twin;
mod warnings;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, Token};

pub use fallback::fallback;
pub use plugin::{Identity, outline_macro, plugin, plugin_fallback, plugin_head};

use crate::model::{HoldId, MaskId, Model, SlotId};
use crate::spelling::Extent;
use crate::syntax::{Mask, named_state};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tracing {
    Off,
    On,
}

pub struct Settings {
    /// The path of the `helios` crate.
    pub helios: TokenStream,
    /// The keyword that the front macro passed in, so that a direct caller must write it too.
    pub keyword: Token![unsafe],
    pub tracing: Tracing,
}

struct Emitter<'a> {
    model: &'a Model<'a>,
    name: &'a Ident,
    keyword: Token![unsafe],
    tracing: Tracing,
    lent: lent::LentTypes,
}

pub fn gameloop(model: &Model<'_>, settings: &Settings) -> TokenStream {
    let helios = &settings.helios;
    let header = &model.declaration.header;
    let (vis, name) = (&header.vis, &header.name);
    let emitter = Emitter::new(model, settings);
    let docs = methods::docs(&header.docs, "A game loop, declared with `gameloop!`.");
    let (twin_type, twin_impl) = emitter.twin(helios);
    let parts = [
        emitter.storage(),
        emitter.spellings(),
        emitter.lookups(),
        emitter.imports(),
        emitter.entries(),
        emitter.plan(),
        emitter.checks(),
        emitter.frame(),
        emitter.methods(),
        emitter.any_loop(),
        emitter.save(),
        twin_impl,
    ];
    quote! {
        #docs
        #[repr(transparent)]
        #vis struct #name(#helios::__private::Engine<#name>);

        #twin_type

        const _: () = {
            use #helios::__private as __helios;
            #(#parts)*
        };
    }
}

/// A mask as a constant expression. Operators are not `const`, so they become hidden methods.
pub fn mask(written: &Mask) -> TokenStream {
    match written {
        Mask::Path(path) => {
            let (extent, variant) = (Extent::of(path), path.path.segments.last());
            // As a type, a misspelt state gets the same error here as elsewhere, and so only one.
            let value = named_state(path).map_or_else(
                || quote!(#path),
                |state| quote_spanned!(extent.first=> <#state>::#variant),
            );
            quote_spanned!(extent.last=> #value.__state_mask())
        }
        // It is a value already, and never a part of another.
        Mask::Foreign(..) => TokenStream::new(),
        Mask::Not(inner) => {
            let inner = mask(inner);
            quote!(#inner.__not())
        }
        Mask::Or(first, others) => {
            let (first, others) = (mask(first), others.iter().map(mask));
            quote!(#first #(.__or(#others))*)
        }
    }
}

/// The name of a slot's field in the storage, and of its variable in `new`.
fn field(slot: SlotId) -> Ident {
    format_ident!("__slot_{}", slot)
}

fn mask_constant(mask: MaskId) -> Ident {
    format_ident!("__HELIOS_MASK_{}", mask)
}

fn hold_constant(hold: HoldId) -> Ident {
    format_ident!("__HELIOS_HOLD_{}", hold)
}

fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// `__helios::#path`, spanning the user's tokens, so that an error in it underlines them.
fn support_at(extent: Extent, path: &[&str]) -> TokenStream {
    let start = quote_spanned!(extent.first=> __helios);
    let segments = path.iter().map(|segment| Ident::new(segment, extent.last));
    quote_spanned!(extent.last=> #start #(::#segments)*)
}

impl<'a> Emitter<'a> {
    fn new(model: &'a Model<'a>, settings: &Settings) -> Self {
        let (name, lent) = (&model.declaration.header.name, lent::LentTypes::new(model));
        Self { model, name, keyword: settings.keyword, tracing: settings.tracing, lent }
    }

    /// The loop's name, for use inside an expression that has the user's spans.
    fn name_at(&self, extent: Extent) -> Ident {
        let mut name = self.name.clone();
        name.set_span(name.span().located_at(extent.last));
        name
    }

    /// A statement that opens a profiler's span until the end of the block.
    fn span(&self, target: &str, name: &str) -> Option<TokenStream> {
        (self.tracing == Tracing::On).then(|| {
            let target = format!("helios::{target}");
            quote!(let _span = __helios::tracing::info_span!(target: #target, #name).entered();)
        })
    }
}
