//! Writes the code for a finished model.
//!
//! The loop's type is the only name that the user's module gains; the rest is in a `const _`. No
//! token of the user's is ever placed inside `unsafe`.

mod any_loop;
mod checks;
mod constants;
mod constructor;
mod emitter;
mod entries;
mod fallback;
mod frame;
mod imports;
mod lent;
mod lookup;
mod methods;
mod names;
mod owners;
mod parts;
mod pass;
mod plan;
mod plugin;
mod save;
mod signatures;
mod spellings;
mod storage;
mod twin;
mod warnings;

use proc_macro2::TokenStream;
use quote::quote;

pub use constants::mask;
pub use emitter::{Settings, Tracing};
pub use fallback::fallback;
pub use plugin::{Identity, outline_macro, plugin, plugin_fallback, plugin_head};

use crate::model::Model;
use emitter::Emitter;

pub fn gameloop(model: &Model<'_>, settings: &Settings) -> TokenStream {
    let helios = &settings.helios;
    let header = &model.declaration.header;
    let (vis, name) = (&header.vis, &header.name);
    let emitter = Emitter::new(model, settings);
    let docs = signatures::docs(&header.docs, "A game loop, declared with `gameloop!`.");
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
