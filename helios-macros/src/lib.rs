//! The procedural macros of helios. Depend on `helios`, which re-exports and documents them.
//!
//! A `gameloop!` or a `plugin!` goes through five stages: `cfg` has the compiler decide every `#[cfg]`,
//! `syntax` parses, `link` merges plugins in, `model` resolves names and order, and `emit` writes code
//! and cannot fail. What depends on the systems' signatures is left to the checker in `helios`.

mod cfg;
mod crate_path;
mod cycle;
mod derive_param;
mod derive_state;
mod editor;
mod emit;
mod errors;
mod expand;
mod guide;
mod invocation;
mod limits;
mod link;
mod model;
mod shared;
mod spelling;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod warnings;

use emit::Tracing;
use proc_macro::TokenStream;

/// Makes a fieldless enum of up to 64 variants a `State`.
///
/// If the `helios` crate has another name and its prelude is not in scope, give its path with
/// `#[state(crate = path)]`.
#[proc_macro_derive(State, attributes(state))]
pub fn derive_state(input: TokenStream) -> TokenStream {
    derive_state::expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes a struct of parameters a parameter. It nests, may be generic, and may have private fields.
///
/// The checker sees through it, so two fields alias or conflict just as two parameters would. If the
/// `helios` crate has another name and its prelude is not in scope, give its path with
/// `#[param(crate = path)]`.
///
/// ```
/// use helios::Param;
/// use helios::prelude::*;
///
/// struct Ammo(u32);
/// struct Shot;
///
/// #[derive(Param)]
/// pub struct Weapon<'w> {
///     ammo: &'w mut Ammo,
///     shots: EventWriter<'w, Shot>,
/// }
///
/// impl Weapon<'_> {
///     pub fn fire(&mut self) {
///         if let Some(left) = self.ammo.0.checked_sub(1) {
///             self.ammo.0 = left;
///             self.shots.push(Shot);
///         }
///     }
/// }
///
/// gameloop! {
///     resources { Ammo = Ammo(1) }
///     events { extern frame Shot[4] }
///     main { pass { |mut weapon: Weapon| { weapon.fire(); weapon.fire() } } }
/// }
///
/// let mut game = GameLoop::new();
/// game.update(Duration::ZERO);
/// assert_eq!(game.events::<Shot>().len(), 1);
/// ```
///
/// A field with `#[param(default)]` is no parameter: it starts as `Default::default()` in each call.
#[proc_macro_derive(Param, attributes(param))]
pub fn derive_param(input: TokenStream) -> TokenStream {
    derive_param::forward(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn expand_bundle(input: TokenStream) -> TokenStream {
    derive_param::expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn expand_gameloop(input: TokenStream) -> TokenStream {
    expand::gameloop(input.into(), Tracing::Off).into()
}

// A macro of its own rather than a feature, which a build script's copy of helios could switch on.
#[doc(hidden)]
#[proc_macro]
pub fn expand_traced_gameloop(input: TokenStream) -> TokenStream {
    expand::gameloop(input.into(), Tracing::On).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn expand_plugin(input: TokenStream) -> TokenStream {
    expand::plugin(input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn expand_mask(input: TokenStream) -> TokenStream {
    syn::parse::<syntax::Mask>(input)
        .map_or_else(syn::Error::into_compile_error, |mask| emit::mask(&mask))
        .into()
}

#[doc(hidden)]
#[proc_macro]
pub fn define_limits(_: TokenStream) -> TokenStream {
    limits::source().into()
}

#[doc(hidden)]
#[proc_macro]
pub fn define_warnings(_: TokenStream) -> TokenStream {
    warnings::source().into()
}

#[doc(hidden)]
#[proc_macro]
pub fn guide_page(input: TokenStream) -> TokenStream {
    syn::parse(input)
        .and_then(|name| guide::page(&name))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
