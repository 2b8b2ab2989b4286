//! `#[derive(Param)]`: a struct is the tuple of its fields, under other names.
//!
//! The derive only forwards the struct to a `macro_rules!` of helios, which adds the true path of
//! the crate and the word `unsafe`. What is generated then is sound for any input: each field's type
//! is written once, and the tuple's own impls do all the work.

use std::collections::HashSet;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::VisitMut;
use syn::{
    Data, DeriveInput, GenericArgument, GenericParam, Generics, Ident, Lifetime, PathArguments,
    Token, Type, bracketed,
};

use crate::crate_path::crate_path;
use crate::errors::error;
use crate::spelling::{Extent, spell};

/// The most parts that a tuple of parameters has.
const TUPLE: usize = 16;

pub fn forward(item: TokenStream) -> syn::Result<TokenStream> {
    let helios = crate_path(&syn::parse2(item.clone())?, "param")?;
    Ok(quote!(#helios::__private::bundle! { #item }))
}

pub fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let invocation = |input: ParseStream<'_>| {
        let keyword: Token![unsafe] = input.parse()?;
        let helios;
        bracketed!(helios in input);
        Ok((keyword, helios.parse::<TokenStream>()?, input.parse::<DeriveInput>()?))
    };
    let (keyword, helios, item) = invocation.parse2(input)?;
    let Data::Struct(data) = &item.data else {
        let help = "help: put the parameters in a struct";
        return Err(error(
            &item.ident,
            format!("`{}` cannot be a parameter: it is not a struct\n{help}", item.ident),
        ));
    };
    let (mut types, mut variables, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let mut checks = TokenStream::new();
    for (index, (field, member)) in data.fields.iter().zip(data.fields.members()).enumerate() {
        let (ty, variable) = (&field.ty, format_ident!("__field_{index}"));
        if is_default(field)? {
            values.push(
                quote_spanned!(Extent::of(ty).last=> #member: ::core::default::Default::default()),
            );
            continue;
        }
        if can_be_judged_alone(ty, &item.generics) {
            let verdict = format_ident!("__IS_PARAM_{index}");
            checks.extend(check(ty, &verdict, &item.generics));
            types.push(quote!(<#ty as __helios::Checked<#verdict>>::Param));
            values.push(quote!(#member: __helios::Checked::<#verdict>::from_param(#variable)));
        } else {
            types.push(ty.to_token_stream());
            values.push(quote!(#member: #variable));
        }
        variables.push(variable.into_token_stream());
    }
    let (name, types, variables) = (&item.ident, nest(&types), nest(&variables));
    let fetched = data.fields.iter().filter(|field| matches!(is_default(field), Ok(false)));
    let borrows = fetched.flat_map(|field| borrow_lifetimes(&field.ty)).collect();
    let Lifetimes { written, as_written, fetched, as_fetched, bounds, fetched_bounds } =
        Lifetimes::of(&item.generics, borrows);
    // `?Sized` may be said only once.
    let other_bounds = fetched_bounds
        .iter()
        .filter(|it| bounds.iter().all(|bound| bound.to_string() != it.to_string()));
    let where_clause = &item.generics.where_clause;
    Ok(quote! {
        const _: () = {
            use #helios::__private as __helios;

            #checks

            #[allow(type_alias_bounds)]
            type __Fields<#(#written),*> #where_clause = #types;

            #[automatically_derived]
            #keyword impl<'__call, #(#written,)* __L, __X, __K> __helios::Param<'__call, __L, __X, __K> for #name<#as_written>
            where
                __Fields<#as_written>: __helios::AllParams<'__call, __L, __X, __K, __Fields<#as_fetched>>,
                #(#bounds,)*
                #(#other_bounds,)*
            {
                type Item = #name<#as_fetched>;

                const NEEDS: &'static __helios::Needs =
                    <__Fields<#as_written> as __helios::Param<'__call, __L, __X, __K>>::NEEDS;

                #[inline(always)]
                #keyword fn fetch<__S: __helios::Source<__L, __X>>(__source: &mut __S) -> Self::Item {
                    let #variables = #keyword {
                        <__Fields<#as_written> as __helios::Param<'__call, __L, __X, __K>>::fetch(__source)
                    };
                    #name { #(#values),* }
                }
            }

            #[automatically_derived]
            impl<#(#written),*> __helios::MayBeParam for #name<#as_written> where #(#bounds,)* {}

            #[automatically_derived]
            #keyword impl<#(#written),*> __helios::CrossesThreads for #name<#as_written>
            where
                __Fields<#as_written>: __helios::AllCrossThreads,
                #(#bounds,)*
            {}

            #[automatically_derived]
            #keyword impl<'__call, #(#fetched,)* __L, __Call> __helios::HostParam<'__call, __L, __Call> for #name<#as_fetched>
            where
                __Fields<#as_fetched>: __helios::HostParam<'__call, __L, __Call>
                    + __helios::AllParams<'__call, __L, __helios::NothingLent, (), __Fields<#as_fetched>>,
                #(#fetched_bounds,)*
            {}
        };
    })
}

/// Whether the field has `#[param(default)]`, and so is made anew for each call.
fn is_default(field: &syn::Field) -> syn::Result<bool> {
    let mut is_default = false;
    for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("param")) {
        attribute.parse_nested_meta(|meta| {
            is_default = meta.path.is_ident("default");
            if is_default { Ok(()) } else { Err(meta.error("expected `#[param(default)]`")) }
        })?;
    }
    Ok(is_default)
}

/// A tuple of any number of parts.
fn nest(parts: &[TokenStream]) -> TokenStream {
    if parts.len() <= TUPLE {
        return quote!((#(#parts,)*));
    }
    nest(&parts.chunks(TUPLE).map(nest).collect::<Vec<_>>())
}

/// Whether the type has no lifetime or generic parameter, so that it is a parameter in every loop or
/// in none. Other mistakes show where the struct is used.
fn can_be_judged_alone(ty: &Type, generics: &Generics) -> bool {
    // The compiler asks for these types' lifetimes, which is the better advice.
    const BORROWING: [&str; 6] =
        ["EventReader", "EventWriter", "CommandWriter", "NextState", "Local", "Self"];
    let constants = generics.const_params().map(|it| &it.ident);
    let names: Vec<_> = generics.type_params().map(|it| &it.ident).chain(constants).collect();
    !has_token(ty.to_token_stream(), &|token| match token {
        TokenTree::Punct(punct) => matches!(punct.as_char(), '\'' | '&'),
        TokenTree::Ident(word) => names.contains(&word) || BORROWING.iter().any(|it| word == it),
        TokenTree::Group(_) | TokenTree::Literal(_) => false,
    })
}

fn has_token(tokens: TokenStream, is_wanted: &impl Fn(&TokenTree) -> bool) -> bool {
    tokens.into_iter().any(|token| match &token {
        TokenTree::Group(group) => has_token(group.stream(), is_wanted),
        other => is_wanted(other),
    })
}

/// Defines `verdict`, and fails at the type unless it is true.
fn check(ty: &Type, verdict: &Ident, generics: &Generics) -> TokenStream {
    let lifetime =
        generics.lifetimes().next().map_or("'w".into(), |first| first.lifetime.to_string());
    let name = spell(ty);
    let message = format!(
        "`{name}` is not a parameter, and every field of a `Param` must be one\n\
         help:  borrow a resource, `&{lifetime} {name}` or `&{lifetime} mut {name}`; or keep a value of \
         the system's own, `Local<{lifetime}, {name}>`"
    );
    let Extent { first, last } = Extent::of(ty);
    let (function, arguments) =
        (quote_spanned!(first=> __helios::require), quote_spanned!(last=> (#verdict, #message)));
    quote! {
        const #verdict: ::core::primitive::bool = {
            #[allow(unused_imports)]
            use __helios::Otherwise as _;
            __helios::Probe::<#ty>::__IS_PARAM
        };
        const _: () = #function #arguments;
    }
}

/// The lifetimes for which a field borrows from the loop, unlike the `'c` of `&'w mut Canvas<'c>`.
fn borrow_lifetimes(ty: &Type) -> Vec<&Ident> {
    match ty {
        Type::Reference(reference) => reference.lifetime.iter().map(|it| &it.ident).collect(),
        Type::Tuple(tuple) => tuple.elems.iter().flat_map(borrow_lifetimes).collect(),
        Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) => {
            borrow_lifetimes(elem)
        }
        Type::Path(ty) => match ty.path.segments.last().map(|last| &last.arguments) {
            Some(PathArguments::AngleBracketed(list)) => match list.args.first() {
                Some(GenericArgument::Lifetime(lifetime)) => vec![&lifetime.ident],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// The struct's generics as written, and as fetched: with `'__call` for each lifetime of a borrow.
struct Lifetimes {
    /// Without bounds or defaults.
    written: Vec<TokenStream>,
    as_written: TokenStream,
    fetched: Vec<TokenStream>,
    as_fetched: TokenStream,
    bounds: Vec<TokenStream>,
    fetched_bounds: Vec<TokenStream>,
}

struct ToCall<'a>(HashSet<&'a Ident>);

impl VisitMut for ToCall<'_> {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if self.0.contains(&lifetime.ident) && lifetime.ident != "static" {
            *lifetime = Lifetime::new("'__call", Span::call_site());
        }
    }
}

impl Lifetimes {
    fn of(generics: &Generics, borrows: HashSet<&Ident>) -> Self {
        let is_borrow = |parameter: &GenericParam| matches!(parameter, GenericParam::Lifetime(it) if borrows.contains(&it.lifetime.ident));
        let kept: Vec<_> = generics.params.iter().map(|parameter| !is_borrow(parameter)).collect();
        let mut fetched = generics.clone();
        ToCall(borrows).visit_generics_mut(&mut fetched);
        let outlives = fetched.params.iter().filter_map(|parameter| match parameter {
            GenericParam::Const(_) => None,
            _ => Some(argument(parameter)),
        });
        let written: Vec<_> = generics.params.iter().map(declaration).collect();
        Self {
            fetched: written
                .iter()
                .zip(kept)
                .filter(|(_, kept)| *kept)
                .map(|(it, _)| it.clone())
                .collect(),
            written,
            as_written: arguments(generics),
            as_fetched: arguments(&fetched),
            bounds: bounds(generics),

            fetched_bounds: bounds(&fetched)
                .into_iter()
                .chain(outlives.map(|it| quote!(#it: '__call)))
                .collect(),
        }
    }
}

fn argument(parameter: &GenericParam) -> TokenStream {
    match parameter {
        GenericParam::Lifetime(it) => it.lifetime.to_token_stream(),
        GenericParam::Type(it) => it.ident.to_token_stream(),
        GenericParam::Const(it) => it.ident.to_token_stream(),
    }
}

fn arguments(generics: &Generics) -> TokenStream {
    let arguments = generics.params.iter().map(argument);
    quote!(#(#arguments),*)
}

/// A type parameter keeps its bounds, without which an alias could not name `T::Item`.
fn declaration(parameter: &GenericParam) -> TokenStream {
    match parameter {
        GenericParam::Lifetime(it) => it.lifetime.to_token_stream(),
        GenericParam::Type(syn::TypeParam { ident, bounds, .. }) => quote!(#ident: #bounds),
        GenericParam::Const(syn::ConstParam { ident, ty, .. }) => quote!(const #ident: #ty),
    }
}

fn bounds(generics: &Generics) -> Vec<TokenStream> {
    let outlives = generics
        .lifetimes()
        .map(|syn::LifetimeParam { lifetime, bounds, .. }| quote!(#lifetime: #bounds));
    let clauses = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    outlives.chain(clauses.map(ToTokens::to_token_stream)).collect()
}
