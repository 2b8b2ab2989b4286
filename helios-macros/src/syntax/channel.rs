//! The entries of `events { .. }` and `commands { .. }`.

use syn::parse::ParseStream;
use syn::{Expr, Ident, Token, Type, bracketed, token};

use super::value::owned_type;
use super::words::{OPTIONS, SCOPES};
use super::{
    Allow, Attributes, Entry, Labelled, Mask, Options, Parser, Position, Save, expression, slips,
};
use crate::errors::{error, nearest, unknown};
use crate::spelling::{Extent, spell};

/// The room with which a channel begins if it has no capacity.
const FIRST_CAPACITY: usize = 16;

pub struct Event {
    pub external: bool,
    pub scope: Scope,
    pub ty: Type,
    pub capacity: Capacity,
    pub within: Option<Mask>,
    pub listeners: Vec<Entry>,
    pub allow: Allow,
    /// It adds to another owner's declaration. Its scope says nothing then.
    pub amends: bool,
    pub position: Position,
    pub save: Save,
}

pub struct Command {
    pub external: bool,
    pub ty: Type,
    pub capacity: Capacity,
    /// `None` for `execute`.
    pub handler: Option<Entry>,
    pub allow: Allow,
    pub options: Options,
    /// It adds to another owner's declaration.
    pub amends: bool,
    pub position: Position,
}

impl Labelled for Event {}
impl Labelled for Command {}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Pass,
    Phase,
    Frame,
    Stream,
    Immediate,
}

/// `[N, options..]`. An option keeps its word, to point at.
pub struct Capacity {
    pub count: Expr,
    /// The count was not written, so the channel starts small and grows.
    pub is_left_out: bool,
    pub hold: Option<Ident>,
    pub overflow: Option<(Overflow, Ident)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    Drop,
    Grow,
}

impl Parser {
    pub(super) fn event(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
    ) -> syn::Result<Event> {
        if amends(input)? {
            return self.amended_event(input, attributes);
        }
        let position = self.next_position();
        let external: Option<Token![extern]> = input.parse()?;
        slips::channel::before_event(input)?;
        let scope = scope(input, external.is_some())?;
        let ty = owned_type(input)?;
        let capacity = capacity(input, &ty)?;
        let crosses_frames = matches!(scope, Scope::Frame | Scope::Stream);
        if let (Some(keyword), false) = (external, crosses_frames) {
            let help = format!("help: write `extern frame {}[..]`", spell(&ty));
            return Err(error(
                keyword,
                format!(
                    "the host sends and reads events between frames, so an `extern` event must be a `frame` event, or a `stream`\n{help}"
                ),
            ));
        }
        if let (Some(word), false) = (&capacity.hold, crosses_frames) {
            let help = format!("help: write `frame {}[.., hold]`", spell(&ty));
            return Err(error(
                word,
                format!("only a `frame` event can be held, or a `stream`\n{help}"),
            ));
        }
        let within = match input.parse::<Option<Token![in]>>()? {
            None => None,
            Some(_) if crosses_frames => Some(self.mask(input)?),
            Some(keyword) => {
                let help = format!("help: write `frame {}[..] in ..`, or remove `in`", spell(&ty));
                return Err(error(
                    keyword,
                    format!("only a `frame` or `stream` event can be kept to some states\n{help}"),
                ));
            }
        };
        let listeners = match input.parse::<Option<Token![=>]>>()? {
            None => Vec::new(),
            Some(_) if scope == Scope::Immediate => self.listeners(input)?,
            Some(arrow) => {
                let help = "help: make it `immediate`, or read it in a pass with `EventReader`";
                return Err(error(
                    arrow,
                    format!("only an `immediate` event has listeners\n{help}"),
                ));
            }
        };
        let mut attributes = attributes.clone();
        Ok(Event {
            save: attributes.take_item_save()?,
            external: external.is_some(),
            scope,
            ty,
            capacity,
            within,
            listeners,
            allow: attributes.allow()?,
            amends: false,
            position,
        })
    }

    fn amended_event(&self, input: ParseStream<'_>, attributes: &Attributes) -> syn::Result<Event> {
        attributes.expect_no_save()?;
        let (position, external) =
            (self.next_position(), input.parse::<Option<Token![extern]>>()?.is_some());
        if input.peek2(Ident) && scope(&input.fork(), external).is_ok() {
            return Err(input.error("an event's owner gives its scope\nhelp: remove this word"));
        }
        let (ty, capacity) = (owned_type(input)?, amended_capacity(input)?);
        let listeners =
            input.parse::<Option<Token![=>]>>()?.map(|_| self.listeners(input)).transpose()?;
        Ok(Event {
            external,
            scope: Scope::Immediate,
            ty,
            capacity,
            within: None,
            listeners: listeners.unwrap_or_default(),
            allow: attributes.allow()?,
            amends: true,
            save: Save::default(),
            position,
        })
    }

    fn listeners(&self, input: ParseStream<'_>) -> syn::Result<Vec<Entry>> {
        if !input.peek(token::Bracket) {
            let attributes = self.attributes(input)?;
            let listener = self.plain_entry(input, &attributes)?;
            return Ok(self.if_enabled(&attributes, listener).into_iter().collect());
        }
        let content;
        bracketed!(content in input);
        Ok(self.list(&content, |input, attributes| self.plain_entry(input, attributes)))
    }

    pub(super) fn command(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
    ) -> syn::Result<Command> {
        let (amends, position) = (amends(input)?, self.next_position());
        let external = input.parse::<Option<Token![extern]>>()?.is_some();
        slips::channel::before_command(input)?;
        let (ty, mut rest) = (owned_type(input)?, attributes.clone());
        let save = rest.take_item_save()?;
        let (allow, mut options) = rest.outside_passes(self)?;
        options.save = save;
        if amends {
            attributes.expect_no_save()?;
        }
        let capacity = if amends { amended_capacity(input)? } else { capacity(input, &ty)? };
        if let Some((Overflow::Drop, word)) = &capacity.overflow {
            let help = "help: raise the capacity, use `grow`, or push with `try_push`";
            return Err(error(
                word,
                format!("a command cannot be dropped: the world would miss a change\n{help}"),
            ));
        }
        if let Some(word) = &capacity.hold {
            return Err(error(word, "a command always waits until it runs\nhelp: remove `hold`"));
        }
        let arrow: Option<Token![=>]> = input.parse()?;
        if let (Some(arrow), true) = (arrow, amends) {
            return Err(error(
                arrow,
                "a command has one handler, which is its owner's\nhelp: remove this one",
            ));
        }
        if arrow.is_some() && input.peek(token::Bracket) {
            return Err(input.error("a command has one handler\nhelp: write `=> handler`"));
        }
        // Of the command's options, only `skip` applies to its handler too.
        rest.others.extend(options.save.skip.then(|| syn::parse_quote!(save(skip))));
        let handler = arrow.map(|_| self.plain_entry(input, &rest)).transpose()?;
        Ok(Command { external, ty, capacity, handler, allow, options, amends, position })
    }
}

fn scope(input: ParseStream<'_>, external: bool) -> syn::Result<Scope> {
    let words = [SCOPES.names(), vec!["extern"]].concat();
    let help = if external {
        "an `extern` event is a `frame` or `stream` event, as in `extern frame Key[64]`"
    } else {
        "begin with `pass`, `phase`, `frame`, `stream` or `immediate`, as in `pass Hit[64]`"
    };
    let missing = input.error(format!("an event needs a scope\nhelp: {help}"));
    let Ok(word) = input.parse::<Ident>() else { return Err(missing) };
    match word.to_string().as_str() {
        "pass" => Ok(Scope::Pass),
        "phase" => Ok(Scope::Phase),
        "frame" => Ok(Scope::Frame),
        "stream" if !input.peek(Token![::]) => Ok(Scope::Stream),
        "immediate" => Ok(Scope::Immediate),
        other if input.peek(Ident) && nearest(other, words.iter().copied()).is_some() => {
            Err(unknown("scope", &word, &words))
        }
        _ => Err(missing),
    }
}

fn capacity(input: ParseStream<'_>, ty: &Type) -> syn::Result<Capacity> {
    if !input.peek(token::Bracket) {
        let name = spell(ty);
        if let Some(line) = slips::channel::capacity(input, &name) {
            return Err(error(
                ty,
                format!("a capacity goes in square brackets\nhelp: write `{line}`"),
            ));
        }
        slips::channel::after_capacity(input, &name)?;
        return growing(
            ty,
            Capacity { count: first_capacity(), is_left_out: true, hold: None, overflow: None },
        );
    }
    let content;
    bracketed!(content in input);
    if content.is_empty() {
        let name = spell(ty);
        let help = format!("help: write `{name}[64]`, or just `{name}` for a channel that grows");
        return Err(error(ty, format!("the brackets after `{name}` are empty\n{help}")));
    }
    let capacity = if begins_with_option(&content) {
        growing(ty, options(&content, first_capacity(), false)?)?
    } else {
        options(&content, expression(&content)?, true)?
    };
    slips::channel::after_capacity(input, &spell(ty))?;
    Ok(capacity)
}

fn first_capacity() -> Expr {
    syn::parse_quote!(#FIRST_CAPACITY)
}

/// Completes the options of a channel whose count is left out.
fn growing(ty: &Type, capacity: Capacity) -> syn::Result<Capacity> {
    if let Some((Overflow::Drop, word)) = &capacity.overflow {
        let help = format!("help: say how many are kept, as in `{}[64, drop]`", spell(ty));
        return Err(error(
            word,
            format!("a channel without a capacity grows, and is never full\n{help}"),
        ));
    }
    let grow = (Overflow::Grow, Ident::new("grow", Extent::of(ty).last));
    Ok(Capacity { is_left_out: true, overflow: capacity.overflow.or(Some(grow)), ..capacity })
}

/// `drop::ROOM` and the like are counts.
fn begins_with_option(content: ParseStream<'_>) -> bool {
    let ahead = content.fork();
    ahead.parse().is_ok_and(|word| OPTIONS.has(&word))
        && (ahead.is_empty() || ahead.peek(Token![,]))
}

/// `amend`, if it comes next as a keyword.
fn amends(input: ParseStream<'_>) -> syn::Result<bool> {
    let ahead = input.fork();
    let is_keyword = ahead.parse::<Ident>().is_ok_and(|word| word == "amend")
        && !(ahead.peek(Token![::]) || ahead.peek(Token![<]) || ahead.peek(token::Bracket));
    is_keyword.then(|| input.parse::<Ident>()).transpose().map(|word| word.is_some())
}

/// The count may be left out, or the whole.
fn amended_capacity(input: ParseStream<'_>) -> syn::Result<Capacity> {
    let nothing = syn::parse_quote!(0);
    if !input.peek(token::Bracket) {
        return Ok(Capacity { count: nothing, is_left_out: false, hold: None, overflow: None });
    }
    let content;
    bracketed!(content in input);
    if begins_with_option(&content) {
        options(&content, nothing, false)
    } else {
        let count = expression(&content)?;
        options(&content, count, true)
    }
}

fn options(content: ParseStream<'_>, count: Expr, mut needs_comma: bool) -> syn::Result<Capacity> {
    let mut capacity = Capacity { count, is_left_out: false, hold: None, overflow: None };
    while (!std::mem::replace(&mut needs_comma, true)
        || content.parse::<Option<Token![,]>>()?.is_some())
        && !content.is_empty()
    {
        let word: Ident = content.parse()?;
        let earlier = match word.to_string().as_str() {
            "hold" => capacity.hold.replace(word.clone()),
            "drop" => {
                capacity.overflow.replace((Overflow::Drop, word.clone())).map(|(_, word)| word)
            }
            "grow" => {
                capacity.overflow.replace((Overflow::Grow, word.clone())).map(|(_, word)| word)
            }
            _ => return Err(unknown("option", &word, &OPTIONS.names())),
        };
        if let Some(earlier) = earlier {
            return Err(error(
                &word,
                format!("`{word}` cannot follow `{earlier}`\nhelp: keep one of them"),
            ));
        }
    }
    if content.is_empty() { Ok(capacity) } else { Err(slips::channel::in_capacity(content)) }
}
