//! `#[derive(State)]`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Fields, Ident};

use crate::crate_path::crate_path;
use crate::errors::{Errors, error};

use crate::limits::MAX_VARIANTS;

pub fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let input: DeriveInput = syn::parse2(input)?;
    let helios = crate_path(&input, "state")?;
    if !input.generics.params.is_empty() {
        let help = "help: remove the parameters";
        return Err(error(&input.generics, format!("a state cannot be generic\n{help}")));
    }
    // After a mistake the type still becomes a state, or each of its uses would be an error too.
    let mut errors = Errors::default();
    let variants = variants(&input, &mut errors);
    let refusal = errors.into_tokens();
    let other_variants = refusal.as_ref().map(|_| quote!(_ => 0,));
    let name = &input.ident;
    let names = variants.iter().map(|variant| variant.unraw().to_string());
    let indices = (0..variants.len()).map(Literal::usize_unsuffixed);
    let mask = quote!(#helios::StateMask<Self>);
    Ok(quote! {
        #refusal

        #[automatically_derived]
        impl #helios::State for #name {
            const VARIANTS: &'static [Self] = &[#(Self::#variants),*];
            const VARIANT_NAMES: &'static [&'static ::core::primitive::str] = &[#(#names),*];

            #[inline]
            fn variant_index(self) -> ::core::primitive::u8 {
                self.__variant_index()
            }
        }

        impl #name {
            /// Every variant of this state.
            #[allow(non_upper_case_globals)]
            pub const Any: #mask = <#mask>::__ANY;

            // Positions rather than discriminants, which can be anything.
            #[inline]
            const fn __variant_index(self) -> ::core::primitive::u8 {
                match self {
                    #(Self::#variants => #indices,)*
                    #other_variants
                }
            }

            #[doc(hidden)]
            pub const fn __state_mask(self) -> #mask {
                <#mask>::__only(self.__variant_index())
            }
        }

        #[automatically_derived]
        impl<__Other: ::core::convert::Into<#mask>> ::core::ops::BitOr<__Other> for #name {
            type Output = #mask;

            fn bitor(self, __other: __Other) -> #mask {
                self.__state_mask() | __other
            }
        }

        #[automatically_derived]
        impl ::core::ops::Not for #name {
            type Output = #mask;

            fn not(self) -> #mask {
                !self.__state_mask()
            }
        }
    })
}

/// The variants that a state can have. Only the first mistake is reported.
fn variants<'a>(input: &'a DeriveInput, errors: &mut Errors) -> Vec<&'a Ident> {
    let name = &input.ident;
    let Data::Enum(data) = &input.data else {
        let help = "help: make it a fieldless enum, or list it under `resources` instead";
        errors.at(name, format!("`{name}` cannot be a state: it is not an enum\n{help}"));
        return Vec::new();
    };
    if data.variants.is_empty() {
        errors.at(name, format!("`{name}` has no variant to start in\nhelp: add one"));
    }
    let mut valid = Vec::new();
    for variant in &data.variants {
        let message = if !matches!(variant.fields, Fields::Unit) {
            "a state's variants cannot have fields\nhelp: keep the data in a resource"
        } else if variant.ident == "Any" {
            "`Any` is the mask of all of a state's variants\nhelp: give this variant another name"
        } else if valid.len() == MAX_VARIANTS {
            &format!(
                "a state can have at most {MAX_VARIANTS} variants\nhelp: split it into two states"
            )
        } else {
            valid.push(&variant.ident);
            continue;
        };
        if errors.is_empty() {
            errors.at(variant, message);
        }
    }
    valid
}
