//! What follows an `if`: conditions joined by `&&`, `||`, `!` and parentheses.

use syn::parse::ParseStream;
use syn::{Token, TypePath, parenthesized, token};

use super::entry::starts_closure;
use super::naming::split_variant;
use super::{Parser, Position, Target};
use crate::errors::error;
use crate::spelling::spell;

#[derive(Clone)]
pub struct Guard {
    pub formula: Formula<Target>,
    /// It guards a stage, so it returns `bool`, and its copies in a pass are evaluated once for all.
    pub is_on_stage: bool,
    pub position: Position,
}

/// Lists rather than pairs, so that a long one nests nothing.
#[derive(Clone)]
pub enum Formula<C> {
    Condition(C),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl<C> Formula<C> {
    /// In written order.
    pub fn conditions(&self) -> Vec<&C> {
        match self {
            Self::Condition(condition) => vec![condition],
            Self::Not(inner) => inner.conditions(),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().flat_map(Self::conditions).collect()
            }
        }
    }

    /// If it has no `&&` or `||`: the condition, and the answer that makes the whole true.
    pub fn lone(&self) -> Option<(&C, bool)> {
        match self {
            Self::Condition(condition) => Some((condition, true)),
            Self::Not(inner) => inner.lone().map(|(condition, expects)| (condition, !expects)),
            Self::All(_) | Self::Any(_) => None,
        }
    }

    pub fn map<'a, D>(&'a self, map: &mut impl FnMut(&'a C) -> D) -> Formula<D> {
        match self {
            Self::Condition(condition) => Formula::Condition(map(condition)),
            Self::Not(inner) => Formula::Not(Box::new(inner.map(map))),
            Self::All(parts) => Formula::All(parts.iter().map(|part| part.map(map)).collect()),
            Self::Any(parts) => Formula::Any(parts.iter().map(|part| part.map(map)).collect()),
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }
}

impl Parser {
    /// An optional `if ..`.
    pub(super) fn guard(&self, input: ParseStream<'_>) -> syn::Result<Option<Guard>> {
        if input.parse::<Option<Token![if]>>()?.is_none() {
            return Ok(None);
        }
        Ok(Some(Guard {
            formula: any(self, input)?,
            is_on_stage: false,
            position: self.next_position(),
        }))
    }
}

fn any(parser: &Parser, input: ParseStream<'_>) -> syn::Result<Formula<Target>> {
    let mut parts = vec![all(parser, input)?];
    while input.parse::<Option<Token![||]>>()?.is_some() {
        parts.push(all(parser, input)?);
    }
    Ok(if parts.len() == 1 { parts.remove(0) } else { Formula::Any(parts) })
}

fn all(parser: &Parser, input: ParseStream<'_>) -> syn::Result<Formula<Target>> {
    let mut parts = vec![operand(parser, input)?];
    while input.parse::<Option<Token![&&]>>()?.is_some() {
        parts.push(operand(parser, input)?);
    }
    Ok(if parts.len() == 1 { parts.remove(0) } else { Formula::All(parts) })
}

fn operand(parser: &Parser, input: ParseStream<'_>) -> syn::Result<Formula<Target>> {
    let mut is_negated = false;
    while input.parse::<Option<Token![!]>>()?.is_some() {
        is_negated = !is_negated;
    }
    let formula = if let Some(foreign) = parser.foreign(input)? {
        Formula::Condition(Target::Foreign(Box::new(foreign)))
    } else if input.peek(token::Paren) {
        let content;
        parenthesized!(content in input);
        if starts_closure(&content) {
            Formula::Condition(content.parse()?)
        } else {
            any(parser, &content)?
        }
    } else if starts_closure(input) && !input.peek(token::Group) {
        return Err(input.error("a closure needs parentheses here\nhelp: write `if (|..| ..)`"));
    } else {
        Formula::Condition(condition(input)?)
    };
    super::slips::entry::after_condition(input)?;
    if input.peek(Token![&]) && !input.peek(Token![&&])
        || input.peek(Token![|]) && !input.peek(Token![||])
    {
        return Err(input.error("conditions are joined by `&&` and `||`\nhelp: double the sign"));
    }
    let compares = input.peek(Token![==])
        || input.peek(Token![!=])
        || input.peek(Token![<])
        || input.peek(Token![>]);
    if compares || input.peek(Token![.]) {
        let help = "help: write a closure that tests it, as in `if (|score: &Score| ..)`";
        return Err(input.error(format!("a condition is a system, not an expression\n{help}")));
    }
    Ok(if is_negated { formula.negated() } else { formula })
}

fn condition(input: ParseStream<'_>) -> syn::Result<Target> {
    let condition = input.parse()?;
    if let Target::Type(TypePath { qself: None, path, .. }) = &condition
        && split_variant(path).is_some()
    {
        let name = spell(path);
        let help = format!(
            "help: filter the pass, as in `pass({name}) {{ .. }}`, or write `if in_state({name})`"
        );
        return Err(error(path, format!("`{name}` is a value, not a condition\n{help}")));
    }
    Ok(condition)
}
