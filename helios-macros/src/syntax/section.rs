//! Tells the sections of a declaration apart.

use syn::parse::ParseStream;
use syn::{Ident, Token, Visibility, braced, parenthesized, token};

use super::words::{OF_LOOPS, OF_PLUGINS, SECTIONS};
use super::{
    Attributes, Declaration, Entry, Kind, Labelled, Line, Mask, Options, Parser, Position, slips,
};
use crate::errors::{error, unknown};

pub struct Hook {
    pub edge: Edge,
    pub mask: Mask,
    pub entries: Vec<Entry>,
    pub position: Position,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Enter,
    Exit,
}

impl Parser {
    pub(super) fn section(
        &self,
        input: ParseStream<'_>,
        into: &mut Declaration,
    ) -> syn::Result<()> {
        if let Some((item, error)) = slips::section::item(input, into.header.line == Line::Written)
        {
            into.misplaced.push(item);
            return Err(error);
        }
        let attributes = self.attributes(input)?;
        let ahead = input.fork();
        let vis: Visibility = ahead.parse()?;
        let is_plugin_line =
            ahead.peek2(Ident) && ahead.fork().parse::<Ident>().is_ok_and(|word| word == "plugin");
        if ahead.peek(Token![struct]) || is_plugin_line {
            match (self.kind, is_plugin_line) {
                (Kind::Loop, false) => Self::header(input, attributes, &mut into.header)?,
                (Kind::Plugin, true) => Self::plugin_line(input, attributes, &mut into.header)?,
                (Kind::Loop, true) => return Err(ahead.error(
                    "a plugin is declared by a macro of its own\nhelp: write `helios::plugin! { .. }`, and here `use Name;`")),
                (Kind::Plugin, false) => return Err(ahead.error(
                    "a plugin is not a struct\nhelp: write `pub plugin Name;`")),
            }
            return self.semicolon(input, into);
        }
        if input.peek(Token![use]) {
            into.uses.extend(self.use_line(input, attributes)?);
            return self.semicolon(input, into);
        }
        if ahead.peek(Token![fn]) {
            input.parse::<Visibility>()?;
            self.signature(input, attributes, into)?;
            return match vis {
                Visibility::Inherited | Visibility::Public(_) => self.semicolon(input, into),
                Visibility::Restricted(_) => Err(error(
                    vis,
                    "the loop's methods are as visible as the loop\nhelp: remove this",
                )),
            };
        }
        self.keyword_section(input, attributes, into)
    }

    fn keyword_section(
        &self,
        input: ParseStream<'_>,
        mut attributes: Attributes,
        into: &mut Declaration,
    ) -> syn::Result<()> {
        let is_phase = input
            .fork()
            .parse::<Ident>()
            .is_ok_and(|word| word == "stage" || OF_LOOPS.has(&word.into()));
        let options = if is_phase { attributes.take_options(self)? } else { Options::default() };
        attributes.expect_only_cfg()?;
        let keyword: Ident = input.parse().map_err(|cause| {
            let help = "help: sections follow each other without separators, as in `events { .. } main { .. }`";
            syn::Error::new(cause.span(), format!("expected a section\n{help}"))
        })?;
        if !matches!(&*keyword.to_string(), "enter" | "exit" | "parts")
            && SECTIONS.has(&keyword.clone().into())
        {
            slips::expect_braces(input, &keyword.to_string())?;
        }
        match keyword.to_string().as_str() {
            "resources" => {
                into.resources.extend(self.block(input, &attributes, |i, a| self.resource(i, a))?);
            }
            "states" => {
                into.states.extend(self.block(input, &attributes, |i, a| self.state(i, a))?);
            }
            "events" => {
                into.events.extend(self.block(input, &attributes, |i, a| self.event(i, a))?);
            }
            "commands" => {
                into.commands.extend(self.block(input, &attributes, |i, a| self.command(i, a))?);
            }
            "parts" => into.parts.extend(self.parts(input, &keyword, &attributes)?),
            "managers" => into.managers.extend(self.plain_block(input, &attributes)?),
            "startup" => into.startup.extend(self.plain_block(input, &attributes)?),
            "shutdown" => {
                let entries = self.plain_block(input, &attributes)?;
                if attributes.enabled {
                    into.shutdown.get_or_insert_default().extend(entries);
                }
            }
            "enter" => into.hooks.extend(self.hook(input, &keyword, Edge::Enter, &attributes)?),
            "exit" => into.hooks.extend(self.hook(input, &keyword, Edge::Exit, &attributes)?),
            "needs" | "stage" if self.kind == Kind::Loop => {
                let help =
                    "help: a loop declares all its types, and has phases: `phase render { .. }`";
                return Err(error(&keyword, format!("only a plugin has `{keyword}`\n{help}")));
            }
            "needs" => self.needs(input, &attributes, &mut into.needs)?,
            "stage" => into.phases.push(self.stage(input, &attributes, options)?),
            "pre" | "main" | "post" | "phase" | "pass" | "parallel" | "commit"
                if self.kind == Kind::Plugin =>
            {
                let help = "help: write `stage step { pass { .. } }`, which a loop places in one of its phases";
                return Err(error(
                    &keyword,
                    format!("a plugin has stages, and no `{keyword}` of its own\n{help}"),
                ));
            }
            word @ ("pre" | "main" | "post" | "phase") => {
                let name = if word == "phase" { phase_name(input)? } else { keyword };
                let phase = self.phase(input, name, options)?;
                into.phases.extend(self.if_enabled(&attributes, phase));
            }
            "pass" | "parallel" | "commit" => {
                let help = "help: put it inside `pre { .. }`, `main { .. }` or `post { .. }`";
                return Err(error(&keyword, format!("`{keyword}` must be inside a phase\n{help}")));
            }
            _ => {
                let own = if self.kind == Kind::Loop { OF_LOOPS } else { OF_PLUGINS };
                let known = [SECTIONS.names(), own.names()].concat();
                let habit = slips::section::unknown(input, &keyword, self.kind);
                return Err(habit.unwrap_or_else(|| unknown("section", &keyword, &known)));
            }
        }
        Ok(())
    }

    /// Where it is missing, the next section has run into this one, and the fallback needs it.
    fn semicolon(&self, input: ParseStream<'_>, into: &mut Declaration) -> syn::Result<()> {
        if input.parse::<Option<Token![;]>>()?.is_some() {
            return Ok(());
        }
        let error =
            input.error("expected `;`\nhelp: end each `struct`, `fn` and `use` line with one");
        self.skip(input, error, |_| true);
        self.section(input, into)
    }

    pub(super) fn block<T: Labelled>(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
        item: impl FnMut(ParseStream<'_>, &Attributes) -> syn::Result<T>,
    ) -> syn::Result<Vec<T>> {
        let content;
        braced!(content in input);
        let items = self.list(&content, item);
        Ok(items.into_iter().filter_map(|item| self.if_enabled(attributes, item)).collect())
    }

    fn plain_block(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
    ) -> syn::Result<Vec<Entry>> {
        self.block(input, attributes, |input, attributes| self.plain_entry(input, attributes))
    }

    fn hook(
        &self,
        input: ParseStream<'_>,
        keyword: &Ident,
        edge: Edge,
        attributes: &Attributes,
    ) -> syn::Result<Option<Hook>> {
        if !input.peek(token::Paren) {
            let help = format!("help: write `{keyword}(Type::Variant) {{ .. }}`");
            return Err(error(keyword, format!("a hook needs a state\n{help}")));
        }
        let content;
        parenthesized!(content in input);
        slips::phase::in_filter(&content, &keyword.to_string())?;
        let (mask, position) = (self.mask(&content)?, self.next_position());
        content.parse::<Option<Token![,]>>()?;
        if !content.is_empty() {
            let help = "help: join its variants with `|`, or write a hook for each state";
            return Err(content.error(format!("a hook belongs to one state\n{help}")));
        }
        slips::expect_braces(input, &format!("{keyword}(..)"))?;
        let entries = self.plain_block(input, attributes)?;
        Ok(attributes.enabled.then_some(Hook { edge, mask, entries, position }))
    }
}

fn phase_name(input: ParseStream<'_>) -> syn::Result<Ident> {
    input.parse().map_err(|cause| {
        syn::Error::new(
            cause.span(),
            "expected the phase's name\nhelp: write `phase render { .. }`",
        )
    })
}
