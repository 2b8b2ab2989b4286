//! Parses a declaration. What `#[cfg]` disables is dropped here, all but its labels.

mod attributes;
mod channel;
mod entry;
mod expression;
mod fields;
mod foreign;
mod guard;
mod header;
mod lifetimes;
mod mask;
mod naming;
pub mod outline;
mod parts;
mod phase;
mod placement;
mod plugin;
mod save;
mod section;
mod slips;
mod value;
pub mod words;

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use proc_macro2::{Delimiter, Punct, Spacing, TokenStream, TokenTree};
use syn::Token;
use syn::parse::{ParseStream, Parser as _};

pub use attributes::{Allow, Options};
pub use channel::{Capacity, Command, Event, Overflow, Scope};
pub use entry::{Entry, Label, Relation, Target};
pub use fields::Field;
pub use foreign::{
    Export, ExportMark, Foreign, ForeignCrossing, GroupId, GroupSize, PluginId, Site, StageMark,
    Staged, SystemMark, UseId,
};
pub use guard::{Formula, Guard};
pub use header::{Argument, Constructor, Header, Line, Update};
pub use lifetimes::name_elided;
pub use mask::{Mask, named_state};
pub use outline::{Included, NeededPlugin, Outline, StageOutline};
pub use parts::Part;
pub use phase::{Commit, CommitFlag, Fixed, Node, Pass, Phase, Rate};
pub use placement::{Placement, PluginPath, StagePath, Use};
pub use plugin::{Form, Needs, Role, Stage};
pub use save::Save;
pub use section::{Edge, Hook};
pub use value::{Position, Value};

use crate::cfg::Config;
use crate::errors::Errors;
use crate::spelling::spell;
use crate::tokens::Token as _;
use attributes::Attributes;
use expression::{Ungroup, expression};

/// Which macro is being expanded.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Loop,
    Plugin,
}

#[derive(Default)]
pub struct Declaration {
    pub kind: Kind,
    pub header: Header,
    pub new: Option<Constructor>,
    pub update: Option<Update>,
    pub resources: Vec<Value>,
    pub states: Vec<Value>,
    pub events: Vec<Event>,
    pub commands: Vec<Command>,
    pub parts: Vec<Part>,
    pub managers: Vec<Entry>,
    pub startup: Vec<Entry>,
    /// Present if any `shutdown` section is, even an empty one.
    pub shutdown: Option<Vec<Entry>>,
    pub hooks: Vec<Hook>,
    /// In a plugin, its stages.
    pub phases: Vec<Phase>,
    pub uses: Vec<Use>,
    pub needs: Needs,
    pub disabled_labels: HashSet<String>,
    /// Rust's own items, which are refused here. The fallback keeps them for the code that names them.
    pub misplaced: Vec<syn::Item>,
}

impl Declaration {
    /// Commands are flushed at the end of a phase, so a loop that the host submits to needs one.
    pub fn imply_phase(&mut self) {
        let is_submitted_to = self.commands.iter().any(|command| command.external);
        if self.kind == Kind::Loop && self.phases.is_empty() && is_submitted_to {
            let name = syn::Ident::new("main", proc_macro2::Span::call_site());
            self.phases.push(Phase::new(name, Options::default(), Position(0)));
        }
    }

    pub fn passes(&self) -> impl Iterator<Item = &Pass> {
        self.phases.iter().flat_map(Phase::passes)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        (self.startup.iter().chain(&self.managers))
            .chain(self.shutdown.iter().flatten())
            .chain(self.hooks.iter().flat_map(|hook| &hook.entries))
            .chain(self.events.iter().flat_map(|event| &event.listeners))
            .chain(self.commands.iter().flat_map(|command| &command.handler))
            .chain(self.passes().flat_map(|pass| &pass.entries))
    }

    pub fn resets(&self) -> impl Iterator<Item = &Mask> {
        (self.phases.iter().map(|phase| &phase.options))
            .chain(self.passes().map(|pass| &pass.options))
            .chain(self.entries().map(|entry| &entry.options))
            .chain(self.commands.iter().map(|command| &command.options))
            .flat_map(|options| &options.resets)
    }

    /// Every system and condition.
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        let conditions = self.guards().flat_map(|guard| guard.formula.conditions());
        self.entries().map(|entry| &entry.target).chain(conditions)
    }

    /// The needs of a plugin, and then those of each stage.
    pub fn all_needs(&self) -> impl Iterator<Item = &Needs> {
        let stages = self.phases.iter().filter_map(|phase| phase.stage.as_ref());
        [&self.needs].into_iter().chain(stages.map(|stage| &stage.needs))
    }

    /// The plugins whose outlines it cannot do without, each once.
    pub fn requests(&self) -> Vec<&PluginPath> {
        let used = self.uses.iter().map(|used| &used.path);
        let mut seen = HashSet::new();
        used.chain(self.all_needs().flat_map(|needs| &needs.plugins))
            .filter(|path| seen.insert(spell(&path.module)))
            .collect()
    }

    pub fn guards(&self) -> impl Iterator<Item = &Guard> {
        let of_passes = self.passes().flat_map(|pass| &pass.guard);
        of_passes.chain(self.entries().flat_map(|entry| &entry.guard))
    }
}

/// `stages_with_passes` has the paths that place such a stage, as far as they are known.
pub fn parse(
    tokens: TokenStream,
    kind: Kind,
    config: &Config,
    stages_with_passes: HashSet<String>,
    errors: &mut Errors,
) -> Declaration {
    Parser { kind, config: config.clone(), stages_with_passes, ..Parser::default() }
        .declaration(tokens, errors)
}

/// Parses the sections of an outline, or a stage of it as a phase. Gives none if they are malformed.
pub fn parse_foreign(tokens: TokenStream, site: Site) -> Option<Declaration> {
    let mut errors = Errors::default();
    let declaration =
        Parser { site: Some(site), ..Parser::default() }.declaration(tokens, &mut errors);
    errors.is_empty().then_some(declaration)
}

/// Splits the declaration first, so that a mistake in one section leaves the others readable.
///
/// Each ends with an added `@`, which keeps an error at its end on the user's last token.
/// The first stray separator is returned apart.
fn sections(tokens: TokenStream) -> (Vec<TokenStream>, Option<TokenTree>) {
    let (mut sections, mut separator) = (Vec::new(), None);
    let (mut section, mut open_angles) = (Vec::new(), 0_usize);
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        if section.is_empty() && token.is_any(&[",", ";"]) {
            separator.get_or_insert(token);
            continue;
        }
        let ends = match &token {
            TokenTree::Group(group) => {
                group.delimiter() == Delimiter::Brace && open_angles == 0 && !continues(&section)
            }
            TokenTree::Punct(punct) => {
                match punct.as_char() {
                    '<' => open_angles += 1,
                    '>' => open_angles = open_angles.saturating_sub(1),
                    _ => {}
                }
                punct.as_char() == ';'
            }
            _ => false,
        };
        let mut end = Punct::new('@', Spacing::Alone);
        end.set_span(token.span());
        section.push(token);
        if ends || tokens.peek().is_none() {
            sections.push(section.drain(..).chain([end.into()]).collect());
            open_angles = 0;
        }
    }
    (sections, separator)
}

/// Whether braces after these tokens are the needs of a stage, or a group in a `use`.
fn continues(section: &[TokenTree]) -> bool {
    let is =
        |token: &TokenTree, word: &str| matches!(token, TokenTree::Ident(ident) if ident == word);
    match section {
        [.., keyword, last] if is(keyword, "stage") && is(last, "needs") => false,
        [before @ .., last] if is(last, "needs") => before.iter().any(|token| is(token, "stage")),
        [before @ .., TokenTree::Punct(_)] => before.iter().any(|token| is(token, "use")),
        _ => false,
    }
}

#[derive(Default)]
struct Parser {
    kind: Kind,
    stages_with_passes: HashSet<String>,
    /// Present while an outline is parsed.
    site: Option<Site>,
    config: Config,
    position: Cell<usize>,
    disabled_labels: RefCell<HashSet<String>>,
    /// The first error that parsing has skipped in this section.
    skipped: RefCell<Option<syn::Error>>,
}

impl Parser {
    fn declaration(self, tokens: TokenStream, errors: &mut Errors) -> Declaration {
        let mut declaration = Declaration { kind: self.kind, ..Declaration::default() };
        let (sections, separator) = sections(tokens);
        if let Some(sign) = separator {
            let help = format!(
                "help: remove each `{sign}` between them, as in `events {{ .. }} main {{ .. }}`"
            );
            errors.at(sign, format!("sections take no separator\n{help}"));
        }
        for tokens in sections {
            let section = |input: ParseStream<'_>| {
                self.section(input, &mut declaration)?;
                input
                    .parse::<Token![@]>()
                    .map_err(|error| syn::Error::new(error.span(), "unexpected token"))
            };
            let result = section.parse2(tokens);
            // Only the first is sure to be a mistake, and not an effect of skipping one.
            if let Some(error) = self.skipped.take().or(result.err()) {
                errors.push(error);
            }
        }
        declaration.disabled_labels = self.disabled_labels.into_inner();
        declaration
    }

    /// All of an outline stands where its `use` or placement does.
    fn next_position(&self) -> Position {
        if let Some(site) = &self.site {
            return site.position;
        }
        Position(self.position.replace(self.position.get() + 1))
    }

    /// Parses items that are separated by commas, and keeps the enabled ones.
    fn list<T: Labelled>(
        &self,
        input: ParseStream<'_>,
        mut item: impl FnMut(ParseStream<'_>, &Attributes) -> syn::Result<T>,
    ) -> Vec<T> {
        let mut items = Vec::new();
        let mut next = || {
            let attributes = self.attributes(input)?;
            let item = item(input, &attributes)?;
            items.extend(self.if_enabled(&attributes, item));
            if input.is_empty() || input.peek(Token![,]) {
                return Ok(());
            }
            Err(slips::separator(input))
        };
        while !input.is_empty() {
            if let Err(error) = next() {
                self.skip(input, error, |input| input.peek(Token![,]));
            }
            let _comma = input.parse::<Token![,]>();
        }
        items
    }

    /// Notes an error and goes on where `resumes`, so that the fallback keeps the rest of the section.
    fn skip(
        &self,
        input: ParseStream<'_>,
        error: syn::Error,
        resumes: fn(ParseStream<'_>) -> bool,
    ) {
        self.skipped.borrow_mut().get_or_insert(error);
        while !resumes(input) && input.parse::<TokenTree>().is_ok() {}
    }

    fn if_enabled<T: Labelled>(&self, attributes: &Attributes, item: T) -> Option<T> {
        if !attributes.enabled {
            self.disabled_labels.borrow_mut().extend(item.labels());
        }
        attributes.enabled.then_some(item)
    }
}

/// Something that `#[cfg]` can disable, along with the labels inside it.
pub trait Labelled {
    fn labels(&self) -> Vec<String> {
        Vec::new()
    }
}
