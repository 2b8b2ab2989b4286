//! What a declaration with an error expands to, beside the error.
//!
//! The type and its methods still exist, so the rest of the program type-checks, and the user's
//! tokens are still there for an editor to complete.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

use super::entries::expression;
use super::signatures::Signatures;
use crate::syntax::{Declaration, Target};

pub fn fallback(declaration: &Declaration, helios: &TokenStream) -> TokenStream {
    let header = &declaration.header;
    let types = [&header.name]
        .into_iter()
        .chain(&header.twin)
        .map(|name| stand_in(declaration, name, helios));

    let (misplaced, mentions) = (&declaration.misplaced, mentions(declaration));
    quote! {
        #(#types)*
        #(#misplaced)*

        const _: () = {
            #[allow(unused)]
            fn mention() { #mentions }
        };
    }
}

/// Statements that name each system and declared type.
pub fn mentions(declaration: &Declaration) -> TokenStream {
    let is_placement = |target: &Target| {
        let first = target.path().and_then(|path| path.path.segments.first());
        first.is_some_and(|first| declaration.uses.iter().any(|used| used.name == first.ident))
    };
    let mentions = declaration.targets().filter(|target| !is_placement(target)).map(|target| {
        if let Target::Type(ty) = target {
            quote!(let _: #ty;)
        } else if let Target::Call(path, _) = target {
            // Only the function is named, because the mistake may be in the arguments of the call.
            let function = expression(&Target::Function(path.clone()));
            quote!(let _ = #function;)
        } else {
            let system = expression(target);
            quote!(let _ = #system;)
        }
    });
    let values = declaration.resources.iter().chain(&declaration.states).map(|value| &value.ty);
    // An `amend` may name its type through the plugin.
    let events = declaration.events.iter().filter(|event| !event.amends).map(|event| &event.ty);
    let declared = values.chain(events).chain(
        declaration.commands.iter().filter(|command| !command.amends).map(|command| &command.ty),
    );
    let parts = declaration.parts.iter().flat_map(|part| [&part.whole, &part.ty]);
    let needed =
        declaration.all_needs().flat_map(|needs| &needs.types).map(|(_, ty)| ty).chain(parts);
    quote! {
        #(let _: #declared;)*
        #(let _: ::core::marker::PhantomData<#needed>;)*
        #(#mentions)*
    }
}

pub fn stand_in(declaration: &Declaration, name: &Ident, helios: &TokenStream) -> TokenStream {
    let Signatures { new, new_in, start, update, shutdown, .. } =
        Signatures::of(declaration, &quote!(#helios::__private));
    let vis = &declaration.header.vis;
    let clone = declaration.header.clone.then(|| quote!(#[derive(::core::clone::Clone)]));
    let never = quote!({ ::core::unreachable!() });
    let shutdown = shutdown.map(|signature| quote!(#signature #never));
    let save = super::save::stand_ins(&declaration.header, helios);
    let new_in = new_in.map(|signature| quote!(#signature #never));
    let sent = quote!(::core::result::Result<(), #helios::Full<T>>);
    quote! {
        #clone
        #vis struct #name;

        #[allow(unused)]
        impl #name {
            pub const PLAN: #helios::Plan<'static> = #helios::__private::EMPTY_PLAN;
            #new #never
            #new_in
            #start #never
            #update #never
            #shutdown
            #save
            pub fn resource<T>(&self) -> &T #never
            pub fn resource_mut<T>(&mut self) -> &mut T #never
            pub fn time(&self) -> &#helios::Time #never
            pub fn run<F: #helios::__private::Signature<P>, P>(&mut self, _: F) -> F::Output #never
            pub fn state<T>(&self) -> T #never
            pub fn set_state<T>(&mut self, _: T) #never
            pub fn send<T>(&mut self, _: T) -> #sent #never
            pub fn events<T>(&self) -> &[T] #never
            pub fn submit<T>(&mut self, _: T) -> #sent #never
            pub fn stats(&self) -> #helios::Stats<[#helios::ChannelStats; 0]> #never
        }
    }
}
