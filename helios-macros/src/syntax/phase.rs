//! A phase, with its passes and commit points.

use syn::parse::ParseStream;

use syn::{Expr, Ident, Token, Type, braced, parenthesized, token};

use super::naming::is_function;
use super::value::owned_type;
use super::words::{AFTER_PHASE, FLAGS, NODES, SETTINGS};
use super::{
    Allow, Attributes, Entry, Guard, Labelled, Mask, Options, Parser, Placement, Position, Stage,
    Staged, expression, slips,
};
use crate::errors::{error, nearest, unknown};
use crate::spelling::spell;

pub struct Phase {
    pub name: Ident,
    pub filter: Vec<Mask>,
    pub fixed: Option<Fixed>,
    pub nodes: Vec<Node>,
    /// Linking turns them into nodes.
    pub placements: Vec<Placement>,
    /// Present in a plugin.
    pub stage: Option<Stage>,
    pub options: Options,
    pub position: Position,
}

pub struct Fixed {
    pub rate: Rate,
    pub max_steps: Option<Expr>,
    pub pace: Option<Type>,
}

pub enum Rate {
    Hz(Expr),
    Step(Expr),
}

pub enum Node {
    Pass(Box<Pass>),
    Commit(Commit),
}

pub struct Commit {
    pub flags: Vec<CommitFlag>,
    pub staged: Option<Staged>,
}

#[derive(Default)]
pub struct Pass {
    pub parallel: bool,
    pub filter: Vec<Mask>,
    pub guard: Option<Guard>,
    pub entries: Vec<Entry>,
    /// For its condition and all its entries.
    pub allow: Allow,
    pub options: Options,
    pub staged: Option<Staged>,
}

/// A constant of `CommitPoint`.
pub struct CommitFlag(pub Ident);

impl Commit {
    pub fn swaps(&self) -> bool {
        self.flags.iter().any(|CommitFlag(flag)| flag == "PassEvents" || flag == "Structural")
    }
}

impl Node {
    pub fn staged(&self) -> Option<&Staged> {
        match self {
            Self::Pass(pass) => pass.staged.as_ref(),
            Self::Commit(commit) => commit.staged.as_ref(),
        }
    }
}

impl Phase {
    pub(super) fn new(name: Ident, options: Options, position: Position) -> Self {
        let (filter, nodes, placements) = (Vec::new(), Vec::new(), Vec::new());
        Self { name, filter, fixed: None, nodes, placements, stage: None, options, position }
    }

    pub fn passes(&self) -> impl Iterator<Item = &Pass> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Pass(pass) => Some(&**pass),
            Node::Commit(_) => None,
        })
    }
}

impl Labelled for Node {
    fn labels(&self) -> Vec<String> {
        match self {
            Self::Pass(pass) => pass.entries.iter().flat_map(Entry::labels).collect(),
            Self::Commit(_) => Vec::new(),
        }
    }
}

impl Labelled for Phase {
    fn labels(&self) -> Vec<String> {
        self.nodes
            .iter()
            .flat_map(Node::labels)
            .chain(self.placements.iter().flat_map(Placement::labels))
            .collect()
    }
}

impl Parser {
    pub(super) fn phase(
        &self,
        input: ParseStream<'_>,
        name: Ident,
        options: Options,
    ) -> syn::Result<Phase> {
        let mut phase = Phase::new(name, options, self.next_position());
        let name = &phase.name;
        let head = if ["pre", "main", "post"].iter().any(|it| name == it) {
            spell(name)
        } else {
            format!("phase {name}")
        };
        (phase.filter, phase.fixed) = (self.filter(input, &head)?, fixed(input)?);
        if input.peek(token::Paren) {
            let help = format!("help: write `{name}(Type::Variant) fixed(..)`");
            return Err(
                input.error(format!("a phase has one filter, right after its name\n{help}"))
            );
        }
        if input.peek(Token![if]) {
            return Err(
                input.error("a phase takes no condition\nhelp: put it on the phase's passes")
            );
        }
        slips::expect_braces(input, &head)?;
        let content;
        braced!(content in input);
        self.nodes(&content, &mut phase);
        Ok(phase)
    }

    pub(super) fn nodes(&self, content: ParseStream<'_>, phase: &mut Phase) {
        let mut next = || {
            let attributes = self.attributes(content)?;
            slips::phase::before_node(content)?;
            if content.peek(Ident) && content.peek2(Token![::]) {
                let placement = self.placement(content, &attributes, phase.nodes.len())?;
                phase.placements.extend(self.if_enabled(&attributes, placement));
            } else {
                let node = self.node(content, &attributes)?;
                phase.nodes.extend(self.if_enabled(&attributes, node));
            }
            if content.peek(Token![,]) || content.peek(Token![;]) {
                return Err(content.error("passes and commits take no separator\nhelp: remove it"));
            }
            Ok(())
        };
        while !content.is_empty() {
            let start = content.cursor();
            if let Err(error) = next() {
                if content.cursor() == start {
                    let _refused = content.parse::<proc_macro2::TokenTree>();
                }
                self.skip(content, error, |input| input.peek(Ident));
            }
        }
    }

    fn node(&self, input: ParseStream<'_>, attributes: &Attributes) -> syn::Result<Node> {
        let staged = self.staged(input)?;
        let stray = slips::phase::stray(input);
        let Ok(word) = input.parse::<Ident>() else { return Err(stray) };
        match word.to_string().as_str() {
            "commit" => {
                attributes.expect_only_cfg()?;
                Ok(Node::Commit(Commit { flags: commit(input, &word)?, staged }))
            }
            "pass" => self.pass(input, false, attributes, staged),
            "parallel" => match input.parse::<Ident>() {
                Ok(next) if next == "pass" => self.pass(input, true, attributes, staged),
                _ => Err(error(
                    word,
                    "expected `pass` after `parallel`\nhelp: write `parallel pass { .. }`",
                )),
            },
            other if nearest(other, NODES.names().into_iter()).is_some() => {
                Err(unknown("keyword", &word, &NODES.names()))
            }
            _ => Err(stray),
        }
    }

    fn pass(
        &self,
        input: ParseStream<'_>,
        parallel: bool,
        attributes: &Attributes,
        staged: Option<Staged>,
    ) -> syn::Result<Node> {
        slips::phase::after_pass(input)?;
        let (filter, guard) = (self.filter(input, "pass")?, self.guard(input)?);
        slips::expect_braces(
            input,
            if filter.is_empty() && guard.is_none() { "pass" } else { "pass .." },
        )?;
        let content;
        braced!(content in input);
        let entries = self.list(&content, |input, attributes| self.pass_entry(input, attributes));
        let mut attributes = attributes.clone();
        let options = attributes.take_options(self)?;
        options.save.expect_no_name("a pass")?;
        Ok(Node::Pass(Box::new(Pass {
            options,
            parallel,
            filter,
            guard,
            entries,
            allow: attributes.allow()?,
            staged,
        })))
    }

    /// `head` is what it follows.
    pub(super) fn filter(&self, input: ParseStream<'_>, head: &str) -> syn::Result<Vec<Mask>> {
        if !input.peek(token::Paren) {
            return Ok(Vec::new());
        }
        let content;
        parenthesized!(content in input);
        slips::phase::in_filter(&content, head)?;
        let masks = self.masks(&content)?;
        if let Some(path) = masks.iter().flat_map(Mask::paths).find(|path| is_function(&path.path))
        {
            let name = spell(path);
            let help =
                format!("help: to guard a pass with a condition, write `pass if {name} {{ .. }}`");
            return Err(error(
                path,
                format!("a filter takes states, and `{name}` is not one\n{help}"),
            ));
        }
        Ok(masks)
    }
}

fn fixed(input: ParseStream<'_>) -> syn::Result<Option<Fixed>> {
    let Some(keyword) = input.parse::<Option<Ident>>()? else { return Ok(None) };
    if keyword != "fixed" {
        return Err(unknown("keyword", &keyword, &AFTER_PHASE.names()));
    }
    let no_rate = || {
        let help = "help: write `fixed(hz = 60)`, or `fixed(step = Duration::from_secs(10))`";
        error(&keyword, format!("a fixed phase needs a rate\n{help}"))
    };
    if !input.peek(token::Paren) {
        return Err(no_rate());
    }
    let content;
    parenthesized!(content in input);
    let (mut rate, mut max_steps, mut pace) = (None, None, None);
    while !content.is_empty() {
        let name: Ident = content
            .parse()
            .map_err(|_| slips::phase::unnamed_rate(&content).unwrap_or_else(no_rate))?;
        if !SETTINGS.has(&name.clone().into()) {
            return Err(unknown("setting", &name, &SETTINGS.names()));
        }
        slips::phase::equals(&content, &name)?;
        let earlier = match name.to_string().as_str() {
            "hz" => {
                rate.replace((name.clone(), Rate::Hz(expression(&content)?))).map(|(word, _)| word)
            }
            "step" => rate
                .replace((name.clone(), Rate::Step(expression(&content)?)))
                .map(|(word, _)| word),
            "max_steps" => max_steps.replace(expression(&content)?).map(|_| name.clone()),
            _ if content.peek(syn::Lit) => {
                let help = "help: declare one, as in `struct Sim;`, and write `pace = Sim`; its speed is set through `Pace<Sim>`";
                return Err(content.error(format!("a pace is named by a type\n{help}")));
            }
            _ => pace.replace(owned_type(&content)?).map(|_| name.clone()),
        };
        match earlier {
            Some(earlier) if earlier == name => {
                return Err(error(&name, format!("`{name}` is given twice\nhelp: keep one")));
            }
            Some(_) => {
                return Err(error(
                    &name,
                    "`hz` and `step` both give the length of a step\nhelp: keep one",
                ));
            }
            None if content.is_empty() => {}
            None => _ = content.parse::<Token![,]>().map_err(|_| slips::separator(&content))?,
        }
    }
    Ok(Some(Fixed { rate: rate.ok_or_else(no_rate)?.1, max_steps, pace }))
}

fn commit(input: ParseStream<'_>, keyword: &Ident) -> syn::Result<Vec<CommitFlag>> {
    if !input.peek(token::Paren) {
        return Ok(vec![CommitFlag(Ident::new("PassEvents", keyword.span()))]);
    }
    let group = input.fork().parse()?;
    let content;
    parenthesized!(content in input);
    let mut flags = Vec::new();
    loop {
        let malformed = content.error(
            "expected a commit flag\nhelp: write bare names joined by `|`, as in `commit(Structural | ApplyStates)`",
        );
        let malformed = || slips::phase::flags(&group).unwrap_or(malformed);
        let Ok(flag) = content.parse::<Ident>() else { return Err(malformed()) };
        if !content.is_empty() && content.parse::<Option<Token![|]>>()?.is_none() {
            return Err(malformed());
        }
        if !FLAGS.has(&flag.clone().into()) {
            return Err(unknown("commit flag", &flag, &FLAGS.names()));
        }
        flags.push(CommitFlag(flag));
        if content.is_empty() {
            return Ok(flags);
        }
    }
}
