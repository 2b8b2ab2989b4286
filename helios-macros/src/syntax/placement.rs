//! The `use` of a plugin, and the placement of one of its stages in a phase.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Expr, GenericArgument, Ident, Path, PathArguments, Token, parenthesized, token};

use super::{
    Allow, Attributes, Guard, Labelled, Mask, Options, Parser, Position, Save, expression,
};
use crate::errors::error;
use crate::spelling::{Extent, spell};

/// `path::to::Plugin<arguments>`.
#[derive(Clone)]
pub struct PluginPath {
    pub module: Path,
    pub generics: Vec<GenericArgument>,
    /// The last segment of `module`.
    pub name: Ident,
}

pub struct Use {
    /// What placements call it.
    pub name: Ident,
    pub path: PluginPath,
    pub arguments: Vec<Expr>,
    pub unplaced: Vec<Ident>,
    pub save: Save,
    pub position: Position,
}

/// `Plugin::stage [(filter)] [if condition]`.
pub struct Placement {
    pub path: StagePath,
    pub filter: Vec<Mask>,
    pub guard: Option<Guard>,
    pub allow: Allow,
    pub options: Options,
    pub position: Position,
    /// How many of its phase's own nodes come before it.
    pub index: usize,
}

pub struct StagePath {
    pub plugin: Ident,
    pub stage: Ident,
}

impl Parse for PluginPath {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let malformed = |span| {
            let help = "help: name one plugin, as in `use physics::Physics;`";
            syn::Error::new(span, format!("expected the path of a plugin\n{help}"))
        };
        let start = input.span();
        let mut module: Path = input.parse().map_err(|cause| malformed(cause.span()))?;
        let last = module.segments.last_mut().ok_or_else(|| malformed(start))?;
        let generics = match std::mem::replace(&mut last.arguments, PathArguments::None) {
            PathArguments::AngleBracketed(brackets) => brackets.args.into_iter().collect(),
            _ => Vec::new(),
        };
        let name = last.ident.clone();
        if module.segments.iter().any(|segment| !segment.arguments.is_none()) {
            return Err(malformed(start));
        }
        Ok(Self { module, generics, name })
    }
}

impl PluginPath {
    pub fn extent(&self) -> Extent {
        Extent::of(&self.module)
    }
}

impl StagePath {
    pub fn name(&self) -> String {
        format!("{}::{}", spell(&self.plugin), spell(&self.stage))
    }
}

impl ToTokens for StagePath {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.plugin.to_tokens(tokens);
        self.stage.to_tokens(tokens);
    }
}

impl Labelled for Placement {
    fn labels(&self) -> Vec<String> {
        vec![self.path.name()]
    }
}

impl Parser {
    pub(super) fn use_line(
        &self,
        input: ParseStream<'_>,
        mut attributes: Attributes,
    ) -> syn::Result<Option<Use>> {
        input.parse::<Token![use]>()?;
        super::slips::section::after_use(input)?;
        let path: PluginPath = input.parse()?;
        let mut arguments = Vec::new();
        if input.peek(token::Paren) {
            let content;
            parenthesized!(content in input);
            arguments.extend(content.parse_terminated(expression, Token![,])?);
        }
        // The outline says whether `new` can fail, so this is only for the reader.
        input.parse::<Option<Token![?]>>()?;
        let name = match input.parse::<Option<Token![as]>>()? {
            Some(_) => input.parse()?,
            None => path.name.clone(),
        };
        let mut unplaced = Vec::new();
        for meta in attributes.take("unplaced") {
            let malformed = || {
                error(
                    &meta,
                    "`unplaced` needs the names of stages\nhelp: write `#[unplaced(draw)]`",
                )
            };
            let list = meta.require_list().map_err(|_| malformed())?;
            let stages = list.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated);
            unplaced.extend(stages.map_err(|_| malformed())?);
        }
        let save = attributes.take_save()?;
        attributes.expect_only_cfg()?;
        let position = self.next_position();
        Ok(attributes.enabled.then_some(Use { name, path, arguments, unplaced, save, position }))
    }

    pub(super) fn placement(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
        index: usize,
    ) -> syn::Result<Placement> {
        let plugin = input.parse()?;
        input.parse::<Token![::]>()?;
        let path = StagePath { plugin, stage: input.parse()? };
        if input.peek(Token![::]) {
            let help =
                "help: write the name of its `use` and then the stage, as in `Physics::step`";
            return Err(error(
                path,
                format!("a phase holds only passes, commit points and stages\n{help}"),
            ));
        }
        let (filter, guard) = (self.filter(input, &path.name())?, self.guard(input)?);
        let mut attributes = attributes.clone();
        let options = attributes.take_options(self)?;
        options.save.expect_no_name("a stage")?;
        let (allow, position) = (attributes.allow()?, self.next_position());
        Ok(Placement { path, filter, guard, allow, options, position, index })
    }
}
