//! One listed system: `[label:] path-or-closure [= expr] [before L] [after L] [if c]`.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprClosure, Ident, Token, TypePath, bracketed, parenthesized, token};

use super::foreign::Foreign;
use super::naming::is_capitalised;
use super::words::RELATIONS;
use super::{
    Allow, Attributes, Guard, Labelled, Options, Parser, Position, Ungroup, expression, slips,
    value,
};
use crate::errors::{error, nearest, unknown};
use crate::spelling::spell;

pub struct Entry {
    pub label: Option<Ident>,
    pub target: Target,
    pub initialiser: Option<Expr>,
    pub constraints: Vec<(Relation, Label)>,
    pub guard: Option<Guard>,
    pub allow: Allow,
    pub options: Options,
    pub position: Position,
}

#[derive(Clone)]
pub enum Target {
    Function(TypePath),
    /// A type that is a resource, and whose `update` or `flush` is the system.
    Type(TypePath),
    Closure(Box<ExprClosure>),
    /// A call of a `const fn`, which returns the system.
    Call(TypePath, Arguments),
    Foreign(Box<Foreign>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Before,
    After,
}

#[derive(Clone)]
pub struct Arguments {
    pub parentheses: token::Paren,
    pub values: Punctuated<Expr, Token![,]>,
}

impl ToTokens for Arguments {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.parentheses.surround(tokens, |tokens| self.values.to_tokens(tokens));
    }
}

#[derive(Clone)]
pub struct Label(pub TypePath);

impl Entry {
    /// What errors, plans and profilers call it.
    pub fn name(&self) -> String {
        match (&self.label, &self.target) {
            (Some(label), Target::Closure(_)) => spell(label),
            (_, target) => target.name(),
        }
    }
}

impl Labelled for Entry {
    fn labels(&self) -> Vec<String> {
        let path = match &self.target {
            Target::Foreign(foreign) => foreign.placed_as.clone(),
            target => target.path().map(spell),
        };
        self.label.iter().map(spell).chain(path).collect()
    }
}

impl Target {
    pub fn path(&self) -> Option<&TypePath> {
        match self {
            Self::Function(path) | Self::Type(path) | Self::Call(path, _) => Some(path),
            Self::Closure(_) | Self::Foreign(_) => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Function(path) | Self::Type(path) => spell(path),
            Self::Call(..) => spell(self),
            Self::Foreign(foreign) => foreign.names.1.clone(),
            Self::Closure(closure) => {
                format!("|{}| ..", spell(&closure.inputs).trim_end_matches(", "))
            }
        }
    }
}

impl ToTokens for Target {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Function(path) | Self::Type(path) => path.to_tokens(tokens),
            Self::Closure(closure) => closure.to_tokens(tokens),
            Self::Foreign(foreign) => foreign.extent.to_tokens(tokens),
            Self::Call(path, arguments) => {
                path.to_tokens(tokens);
                arguments.to_tokens(tokens);
            }
        }
    }
}

impl Parse for Target {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        if input.peek(token::Paren) {
            let whole = input.fork();
            let content;
            parenthesized!(content in input);
            let target = content.parse()?;
            if content.peek(Token![,]) {
                return Err(slips::entry::grouped(&whole.parse()?));
            }
            slips::entry::after_system(&content, &target)?;
            return Ok(target);
        }
        // A `$closure:expr` ends with its invisible group, whatever follows.
        if input.peek(token::Group) && starts_closure(input) {
            let TokenTree::Group(group) = input.parse()? else {
                return Err(input.error("expected a closure"));
            };
            return syn::parse2(group.stream());
        }
        if starts_closure(input) {
            let mut closure: Box<ExprClosure> = input.parse()?;
            Ungroup.visit_expr_closure_mut(&mut closure);
            return Ok(Self::Closure(closure));
        }
        let start = input.fork();
        let path: TypePath = input.parse().map_err(|cause| {
            let help = "help: name a function, a method or a type, or write a closure";
            slips::entry::no_system(&start).unwrap_or_else(|| {
                syn::Error::new(cause.span(), format!("expected a system\n{help}"))
            })
        })?;
        let is_type = path.path.segments.last().is_some_and(|last| is_capitalised(&last.ident));
        if !input.peek(token::Paren) {
            return Ok(if is_type { Self::Type(path) } else { Self::Function(path) });
        }
        if is_type {
            let name = spell(&path);
            let help = format!(
                "help: put the type first, to declare it and run its `update`: `{name} = {name}(..)`"
            );
            return Err(error(&path, format!("`{name}(..)` is a value, not a system\n{help}")));
        }
        let content;
        let parentheses = parenthesized!(content in input);
        Ok(Self::Call(
            path,
            Arguments { parentheses, values: content.parse_terminated(expression, Token![,])? },
        ))
    }
}

pub(super) fn starts_closure(input: ParseStream<'_>) -> bool {
    input.peek(Token![|]) || input.peek(Token![move]) || input.peek(Token![for])
}

impl Parser {
    pub(super) fn pass_entry(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
    ) -> syn::Result<Entry> {
        let mut attributes = attributes.clone();
        let options = attributes.take_options(self)?;
        let mut entry = self.entry_start(input, attributes.allow()?, options)?;
        loop {
            if input.peek(Token![if]) && entry.guard.is_some() {
                let help = "help: join them: `if a && b`";
                return Err(input.error(format!("a system takes one condition\n{help}")));
            } else if input.peek(Token![if]) {
                entry.guard = self.guard(input)?;
            } else if let Some(order) = order(input)? {
                entry
                    .constraints
                    .extend(labels(input, order)?.into_iter().map(|label| (order, label)));
            } else {
                return Ok(entry);
            }
        }
    }

    /// An entry of a stage that is a plain list, which may be placed in a pass.
    pub(super) fn list_entry(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
    ) -> syn::Result<Entry> {
        let mut attributes = attributes.clone();
        let options = attributes.take_options(self)?;
        Ok(Entry { options, ..self.plain_entry(input, &attributes)? })
    }

    /// A start-up system, a hook, a manager, a handler or a listener.
    pub(super) fn plain_entry(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
    ) -> syn::Result<Entry> {
        let (allow, options) = attributes.outside_passes(self)?;
        let entry = self.entry_start(input, allow, options)?;
        if input.peek(Token![if]) || order(&input.fork())?.is_some() {
            return Err(input.error(
                "`before`, `after` and `if` are only for the systems in a pass\n\
                 help: these run in written order; test a condition inside the system",
            ));
        }
        Ok(entry)
    }

    fn entry_start(
        &self,
        input: ParseStream<'_>,
        allow: Allow,
        options: Options,
    ) -> syn::Result<Entry> {
        let label = value::name(input)?;
        let target = match self.foreign(input)? {
            Some(foreign) => Target::Foreign(Box::new(foreign)),
            None => input.parse()?,
        };
        slips::entry::after_system(input, &target)?;
        let initialiser = value::initialiser(input)?;
        if initialiser.is_some() && !matches!(target, Target::Type(_)) {
            let help = "help: initialise the resource under `resources { .. }`";
            let message =
                format!("`{}` is not a type, so it takes no initialiser\n{help}", target.name());
            return Err(error(target, message));
        }
        let position = self.next_position();
        Ok(Entry {
            label,
            target,
            initialiser,
            constraints: Vec::new(),
            guard: None,
            allow,
            options,
            position,
        })
    }
}

fn order(input: ParseStream<'_>) -> syn::Result<Option<Relation>> {
    let ahead = input.fork();
    let Ok(word) = ahead.parse::<Ident>() else { return Ok(None) };
    let has_label = ahead.peek(Ident) || ahead.peek(token::Bracket);
    let order = match word.to_string().as_str() {
        "before" => Relation::Before,
        "after" => Relation::After,
        other if has_label && nearest(other, RELATIONS.names().into_iter()).is_some() => {
            let typo = unknown("keyword", &word, &RELATIONS.names());
            return Err(error(
                word,
                format!("{typo} If it is the next system, put a comma before it"),
            ));
        }
        // More likely the next system, after a missing comma.
        _ => return Ok(None),
    };
    input.parse::<Ident>().map(|_| Some(order))
}

fn labels(input: ParseStream<'_>, relation: Relation) -> syn::Result<Vec<Label>> {
    if !input.peek(token::Bracket) {
        let keyword = if relation == Relation::Before { "before" } else { "after" };
        let label = input.parse().map_err(|_| slips::entry::no_label(input, keyword))?;
        return Ok(vec![Label(label)]);
    }
    let content;
    bracketed!(content in input);
    Ok(Punctuated::<TypePath, Token![,]>::parse_terminated(&content)?
        .into_iter()
        .map(Label)
        .collect())
}
