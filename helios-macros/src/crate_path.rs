use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{DeriveInput, Path};

/// A derive has no `$crate`. The plain name `helios` is either the dependency or, where that is
/// renamed, the alias that the prelude brings.
pub fn crate_path(input: &DeriveInput, name: &str) -> syn::Result<TokenStream> {
    let mut path = quote!(helios);
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident(name)) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("crate") {
                return Err(meta.error(format!("expected `#[{name}(crate = path)]`")));
            }
            path = meta.value()?.parse::<Path>()?.into_token_stream();
            Ok(())
        })?;
    }
    Ok(path)
}
