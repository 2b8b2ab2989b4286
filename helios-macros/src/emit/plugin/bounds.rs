//! What a plugin asks of a loop, as the `where` clauses of its groups.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::{Lifetime, Type, TypeParamBound};

use crate::spelling::{Extent, moved, spell};
use crate::syntax::{Role, name_elided};

#[derive(Clone)]
pub struct Bounds {
    /// The type parameter that stands for the loop. It has the plugin's name, which errors then show.
    host: Ident,
    pub lifetimes: Vec<Lifetime>,
    pub clauses: Vec<TokenStream>,
    /// The traits that the bounds name: one for each role among the needs, and `None` for the trait of an error
    /// type.
    pub traits: BTreeSet<Option<Role>>,
}

impl Bounds {
    pub fn new(host: Ident) -> Self {
        Self { host, lifetimes: Vec::new(), clauses: Vec::new(), traits: BTreeSet::new() }
    }

    pub fn own(&mut self, role: Role, ty: &Type) {
        let lookups = lookups(role, &self.host);
        self.clauses.push(quote!(#ty: #lookups));
    }

    pub fn need(&mut self, role: Role, ty: &Type) {
        let mut ty = ty.clone();
        name_elided(&mut ty, |_| {
            let lifetime =
                Lifetime::new(&format!("'lent{}", self.lifetimes.len()), Span::call_site());
            self.lifetimes.push(lifetime.clone());
            lifetime
        });
        // A system's `&mut dyn Trait` has the lifetime of the borrow as the object's lifetime, so the bound must
        // have that too.
        if let Type::TraitObject(object) = &mut ty
            && !object.bounds.iter().any(|bound| matches!(bound, TypeParamBound::Lifetime(_)))
        {
            object.bounds.push(syn::parse_quote!('__frame));
        }
        let (host, name) = (&self.host, trait_name(Some(role)));
        let lent = matches!(role, Role::Resource | Role::State).then(|| quote!(__Lent));
        let bound = moved(quote!(#name<#host, #lent>), Extent::of(&ty).last);
        self.clauses.push(quote!(#ty: #bound));
        self.traits.insert(Some(role));
    }

    /// Adds the bound that the loop can take this `Result` from a system.
    pub fn result(&mut self, ty: &Type) {
        let (mut name, span) = (trait_name(None), Extent::of(ty).last);
        name.set_span(span);
        self.clauses.push(quote_spanned!(span=> #ty: #name<__Outcome>));
        self.traits.insert(None);
    }
}

fn lookups(role: Role, host: &Ident) -> TokenStream {
    match role {
        Role::Resource => quote!(__helios::Resource<#host, __Lent>),
        Role::State => quote!(__helios::Resource<#host, __Lent> + __helios::TrackedState<#host>),
        Role::Event => quote!(__helios::Event<#host>),
        Role::Command => quote!(__helios::Command<#host>),
        Role::Part => quote!(__helios::Part<#host>),
    }
}

fn trait_name(role: Option<Role>) -> Ident {
    let name = match role {
        Some(Role::Resource) => "NeededResource",
        Some(Role::State) => "NeededState",
        Some(Role::Event) => "NeededEvent",
        Some(Role::Command) => "NeededCommand",
        Some(Role::Part) => "NeededPart",
        None => "PassedOn",
    };
    format_ident!("__{name}")
}

/// The trait of one kind of need. Each plugin has its own, so that the error can name the plugin.
pub fn definition(plugin: &Ident, role: Option<Role>) -> TokenStream {
    let (name, plugin, host) = (trait_name(role), spell(plugin), format_ident!("L"));
    let (parameters, supertraits, message, note) = match role {
        None => (
            quote!(O),
            quote!(__helios::Returns<O>),
            format!("the systems of the plugin `{plugin}` return `{{Self}}`, but the loop's `update` returns `{{O}}`"),
            "give the loop `fn update(..) -> Result<(), E>;`, with an `E` that the plugin's error converts into".into(),
        ),
        Some(role) => {
            let (word, is_lent) = (role.word(), matches!(role, Role::Resource | Role::State));
            let (declare, repeat) = match role {
                Role::Resource => ("add it to `resources {{ .. }}`, or lend it in `fn update(..);`", ""),
                Role::State => ("add it to `states {{ .. }}`", "state "),
                Role::Event => ("declare it, as in `events {{ stream {Self}[64] }}`", "event "),
                Role::Command => ("declare it, as in `commands {{ {Self}[64] }}`", "command "),
                Role::Part => ("list it under its resource, as in `parts(World) {{ {Self} }}`", "part "),
            };
            (
                if is_lent { quote!(L, __Lent) } else { quote!(L) },
                lookups(role, &host),
                format!("the plugin `{plugin}` needs the {word} `{{Self}}`, which `{{L}}` does not have"),
                format!("{declare}; a plugin may instead repeat the need: `needs {{{{ {repeat}{{Self}} }}}}`"),
            )
        }
    };
    let label = format!("`{plugin}` is used here");
    let sized = (role == Some(Role::Resource)).then(|| quote!(?::core::marker::Sized+));
    quote! {
        #[doc(hidden)]
        #[diagnostic::on_unimplemented(message = #message, label = #label, note = #note)]
        pub trait #name<#parameters>: #supertraits {}

        #[diagnostic::do_not_recommend]
        impl<T: #sized #supertraits, #parameters> #name<#parameters> for T {}
    }
}
