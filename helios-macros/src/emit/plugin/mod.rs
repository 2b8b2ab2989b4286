//! What `plugin!` expands to. It has no `unsafe`, and no loop trusts it.
//!
//! A plugin is a module, so that an ordinary path finds it:
//!
//! - `__uses` says at once which plugins it names, for the search for cycles.
//! - `__plugin` comes once those have answered. It has an alias for each type, the macro `outline!`, and the
//!   type `Plugin` with the constructor, the capacities, and a `const fn` for each group of entries.
//!
//! All that names the user's items stands beside the module, where those names resolve.

mod bounds;
mod groups;
mod modules;
mod names;
mod outline;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{GenericParam, Generics};

use super::emitter::{Emitter, Settings};
use super::names::value;
use super::signatures::Signatures;
use crate::model::{Model, Slot, SlotKind};
use crate::syntax::Declaration;
use crate::syntax::Field;
pub use modules::{Identity, outline_macro, plugin_head};
use names::{capacity_constant, hidden, initial_function, mentioned, parameter_name};
use outline::Writer;

pub fn plugin(model: &Model<'_>, settings: &Settings, identity: &Identity) -> TokenStream {
    let (declaration, helios, emitter) =
        (model.declaration, &settings.helios, Emitter::new(model, settings));
    let (vis, name) = (&declaration.header.vis, &declaration.header.name);
    let generics = generics(declaration);
    let (parameters, arguments, bounds) = generics.split_for_impl();

    let mut writer = Writer::new(&emitter);
    let outline = writer.outline(identity).write();
    let Writer { groups, aliases, .. } = writer;
    let (needs, functions) = groups.functions(&emitter);

    let plugin = hidden(name, "Plugin");
    let mut members = vec![(plugin.clone(), format_ident!("Plugin"))];
    let mut definitions = TokenStream::new();
    for (index, ty) in aliases.iter().enumerate() {
        let (alias, used) = (hidden(name, &format!("Type{index}")), mentioned(&generics, ty));
        let used = used.map(|(_, parameter)| match parameter {
            GenericParam::Const(syn::ConstParam { ident, ty, .. }) => quote!(const #ident: #ty),
            other => parameter_name(other).to_token_stream(),
        });
        definitions.extend(quote!(#[doc(hidden)] #vis type #alias<#(#used),*> = #ty;));
        members.push((alias, format_ident!("Type{index}")));
    }
    let module = modules::body(declaration, identity, &members, &outline);

    let values: Vec<_> = values(model).collect();
    let (types, variables) =
        (values.iter().map(|slot| &slot.ty), values.iter().map(|slot| value(slot)));
    let markers = generics.type_params().map(|parameter| &parameter.ident);
    let signatures = Signatures::of(declaration, &quote!(__helios));
    let (new, initialisers) = (&signatures.new, emitter.initialisers());
    let built = signatures.built(quote!(Self(#(#variables,)* ::core::marker::PhantomData)));
    let capacities = model.slots.iter().filter_map(|slot| {
        let (constant, count) = (capacity_constant(slot), &slot.capacity()?.count);
        Some(quote!(pub const #constant: ::core::primitive::usize = #count;))
    });
    let initials = model.slots.iter().filter(|slot| model.is_saved(slot)).filter_map(|slot| {
        let (function, ty, initialiser) = (initial_function(slot), &slot.ty, emitter.repeated_initialiser(slot)?);
        Some(quote!(#[inline] pub fn #function() -> #ty { let __make: fn() -> #ty = #initialiser; __make() }))
    });
    let owned = model.slots.iter().map(|slot| &slot.ty);
    let owned = quote_spanned!(name.span()=> type Types = (#(#owned,)*););
    let kept = emitter.kept();
    let saving_lister = declaration.header.save.then(|| {
        quote!(type __HeliosSavingLister<'w, L, X, O> = __helios::Lister<'w, L, X, O, __helios::Saved<#kept>>;)
    });
    quote! {
        #definitions
        #module

        #[doc(hidden)]
        #vis struct #plugin #parameters(#(pub #types,)* ::core::marker::PhantomData<fn() -> (#(*const #markers,)*)>) #bounds;

        const _: () = {
            use #helios::__private as __helios;

            type __HeliosLister<'w, L, X, O> = __helios::Lister<'w, L, X, O, #kept>;
            #saving_lister
            #needs

            impl #parameters __helios::OwnsTypes for #plugin #arguments #bounds { #owned }

            impl #parameters #plugin #arguments #bounds {
                #(#capacities)*
                #(#initials)*

                #[inline]
                #new {
                    #initialisers
                    #built
                }

                #functions
            }
        };
    }
}

/// What a plugin with an error expands to, beside the error. Its users then report nothing more.
pub fn plugin_fallback(declaration: &Declaration, identity: &Identity) -> TokenStream {
    let module = modules::body(declaration, identity, &[], &TokenStream::new());
    let (generics, mentions) = (generics(declaration), super::fallback::mentions(declaration));
    let ((parameters, _, bounds), misplaced) = (generics.split_for_impl(), &declaration.misplaced);
    quote! {
        #module
        #(#misplaced)*
        const _: () = {
            #[allow(unused)]
            fn mention #parameters() #bounds { #mentions }
        };
    }
}

/// The plugin's generics, with each type bound by `'static`, since a loop keeps what it owns for ever.
fn generics(declaration: &Declaration) -> Generics {
    let mut generics = declaration.header.generics.clone();
    let names: Vec<_> = generics.type_params().map(|parameter| parameter.ident.clone()).collect();
    for name in names {
        generics.make_where_clause().predicates.push(syn::parse_quote!(#name: 'static));
    }
    generics
}

/// The resources and states, which are the fields of `Plugin`.
fn values<'m, 'a>(model: &'m Model<'a>) -> impl Iterator<Item = &'m Slot<'a>> {
    model
        .slots
        .iter()
        .filter(|slot| matches!(slot.kind, SlotKind::Resource(_) | SlotKind::State(..)))
}
