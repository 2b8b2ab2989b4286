//! An outline, with the path and the generic arguments that one declaration gives it.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote_spanned};
use syn::{GenericArgument, Type};

use crate::errors::error;
use crate::spelling::{Extent, moved, spell};
use crate::syntax::{self, Declaration, Outline, PluginId, PluginPath, Position, Site, UseId};

pub struct Instance<'a> {
    pub outline: &'a Outline,
    pub path: PluginPath,
    pub id: UseId,
    pub plugins: Vec<(PluginId, String)>,
}

/// The type that has a plugin's constructor, capacities and entries.
pub fn plugin_type(path: &PluginPath) -> TokenStream {
    let (module, generics, Extent { first, last }) = (&path.module, &path.generics, path.extent());
    let open = quote_spanned!(first=> <);
    quote_spanned!(last=> #open #module::__plugin::Plugin<#(#generics),*>>)
}

/// The variable that holds what a plugin's `new` has built.
pub fn values(id: UseId) -> Ident {
    format_ident!("__use_{}", id.0, span = Span::call_site())
}

impl Instance<'_> {
    pub fn check_generics(&self) -> syn::Result<()> {
        let (PluginPath { module, generics: given, name }, wanted) =
            (&self.path, &self.outline.generics);
        let names: Vec<_> = wanted.iter().map(|parameter| &*parameter.name).collect();
        let help = match &*names {
            [] => format!("help: write `{}`", spell(module)),
            names => format!("help: write `{}<{}>`", spell(module), names.join(", ")),
        };
        if given.len() != wanted.len() {
            let (wanted, given) = (count(wanted.len(), "generic argument"), given.len());
            return Err(error(
                module,
                format!("the plugin `{name}` takes {wanted}, not {given}\n{help}"),
            ));
        }
        for (argument, parameter) in given.iter().zip(wanted) {
            let fits = match argument {
                GenericArgument::Const(_) => parameter.is_const,
                GenericArgument::Type(Type::Path(_) | Type::Group(_)) => true,
                GenericArgument::Type(_) => !parameter.is_const,
                _ => false,
            };
            if !fits {
                let kind = if parameter.is_const { "a constant" } else { "a type" };
                return Err(error(
                    argument,
                    format!("`{}` of the plugin `{name}` is {kind}\n{help}", parameter.name),
                ));
            }
        }
        Ok(())
    }

    pub fn site(&self, extent: Extent, position: Position) -> Site {
        let parameters = self.outline.generics.iter().map(|parameter| parameter.name.clone());
        Site {
            from: self.id,
            plugins: self.plugins.clone(),
            generics: parameters.zip(self.path.generics.iter().map(spell)).collect(),
            groups: self.outline.groups.iter().map(|group| group.size).collect(),
            extent,
            position,
        }
    }

    /// Puts the generic arguments into a name from the outline.
    pub fn name(&self, written: &str) -> String {
        self.site(self.path.extent(), Position(0)).name(written)
    }

    pub fn alias(&self, tokens: &TokenStream) -> syn::Result<Type> {
        let tokens = self.fill(tokens.clone(), self.path.extent().last, Position(0));
        syn::parse2(tokens).map_err(|_| self.malformed())
    }

    /// Parses sections of the outline as if they were written at `extent`.
    pub fn parse(
        &self,
        tokens: TokenStream,
        extent: Extent,
        position: Position,
    ) -> syn::Result<Declaration> {
        syntax::parse_foreign(self.fill(tokens, extent.last, position), self.site(extent, position))
            .ok_or_else(|| self.malformed())
    }

    pub fn malformed(&self) -> syn::Error {
        malformed(&self.path)
    }

    /// Each stream costs a call to the compiler, so only groups and placeholders get one.
    fn fill(&self, tokens: TokenStream, span: Span, position: Position) -> TokenStream {
        let mut filled = Vec::new();
        for mut token in tokens {
            match &token {
                TokenTree::Group(group) => {
                    let inside = self.fill(group.stream(), span, position);
                    token = Group::new(group.delimiter(), inside).into();
                }
                TokenTree::Ident(word) => {
                    if let Some(tokens) = self.replacement(word, span, position) {
                        filled.extend(tokens);
                        continue;
                    }
                }
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
            token.set_span(span);
            filled.push(token);
        }
        filled.into_iter().collect()
    }

    fn replacement(&self, word: &Ident, span: Span, position: Position) -> Option<TokenStream> {
        let (name, module) = (word.to_string(), &self.path.module);
        Some(match name.as_str() {
            "$crate" => moved(word, span),
            "__P" => quote_spanned!(span=> #module::__plugin),
            "__I" => plugin_type(&self.path),
            "__V" => values(self.id).into_token_stream(),
            // The labels of one placement must not be those of the next.
            _ if name.starts_with("__l") => {
                format_ident!("{name}_{}", position.0).into_token_stream()
            }
            _ => {
                let index: usize = name.strip_prefix("__G")?.parse().ok()?;
                self.path.generics.get(index)?.to_token_stream()
            }
        })
    }
}

pub fn malformed(path: &PluginPath) -> syn::Error {
    let help = "help: build the plugin and this crate with the same version of helios";
    error(
        &path.module,
        format!("`{}` was not declared by this version's `plugin!`\n{help}", path.name),
    )
}

/// `no arguments`, `1 argument`, `2 arguments`.
pub fn count(number: usize, noun: &str) -> String {
    match number {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{number} {noun}s"),
    }
}
