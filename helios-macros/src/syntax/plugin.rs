//! What only a plugin has: its line, its needs and its stages.

use proc_macro2::{Delimiter, TokenTree};
use syn::parse::ParseStream;
use syn::{GenericParam, Generics, Ident, Token, Type, TypeParam, braced, token};

use super::value::owned_type;
use super::words::{AFTER_STAGE, NEEDS};
use super::{Attributes, Header, Labelled, Line, Node, Options, Parser, Pass, Phase, PluginPath};
use crate::errors::{error, unknown};
use crate::spelling::spell;

/// What a declared type is to a loop.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// In a need, a lent value will do as well.
    Resource,
    State,
    Event,
    Command,
    Part,
}

#[derive(Default)]
pub struct Needs {
    pub types: Vec<(Role, Type)>,
    pub plugins: Vec<PluginPath>,
}

enum Need {
    Type(Role, Box<Type>),
    Plugin(PluginPath),
}

impl Labelled for Need {}

/// What a stage has beyond a phase.
pub struct Stage {
    pub form: Form,
    pub is_fixed: bool,
    pub needs: Needs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Passes,
    /// Kept as the entries of one pass.
    List,
    /// It has nothing, and so fits any place.
    Empty,
    /// `#[cfg]` has emptied it. Its users cannot know that, so they may place it or not.
    Disabled,
}

impl Role {
    pub const ALL: [Self; 5] =
        [Self::Resource, Self::State, Self::Event, Self::Command, Self::Part];

    pub fn word(self) -> &'static str {
        match self {
            Self::Resource => "resource",
            Self::State => "state",
            Self::Event => "event",
            Self::Command => "command",
            Self::Part => "part",
        }
    }
}

impl Needs {
    pub fn is_empty(&self) -> bool {
        self.types.is_empty() && self.plugins.is_empty()
    }
}

impl Parser {
    pub(super) fn plugin_line(
        input: ParseStream<'_>,
        attributes: Attributes,
        header: &mut Header,
    ) -> syn::Result<()> {
        let vis = input.parse()?;
        input.parse::<Ident>()?;
        let name: Ident = input.parse()?;
        if !attributes.enabled {
            if header.line == Line::Absent {
                header.line = Line::Disabled;
            }
            return generics(input).map(drop);
        }
        if header.line == Line::Written {
            let help = "help: remove this line, or start another `plugin!`";
            return Err(error(name, format!("the plugin already has a name\n{help}")));
        }
        *header =
            Header { line: Line::Written, docs: attributes.docs, vis, name, ..Header::default() };
        header.generics = generics(input)?;
        for meta in &attributes.others {
            if ["dynamic", "in_place", "no_alloc"].iter().any(|name| meta.path().is_ident(name)) {
                let help = "help: put it on the `struct` line of the loop that uses this plugin";
                return Err(error(meta, format!("this attribute is for a whole loop\n{help}")));
            }
            header.apply(meta)?;
        }
        if input.peek(token::Brace) || input.peek(token::Paren) {
            let help = "help: end this line with `;`, and give arguments in `fn new(..);`";
            return Err(input.error(format!("a plugin's sections follow its line\n{help}")));
        }
        Ok(())
    }

    pub(super) fn needs(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
        into: &mut Needs,
    ) -> syn::Result<()> {
        for need in self.block(input, attributes, need)? {
            match need {
                Need::Type(role, ty) => into.types.push((role, *ty)),
                Need::Plugin(path) => into.plugins.push(path),
            }
        }
        Ok(())
    }

    pub(super) fn stage(
        &self,
        input: ParseStream<'_>,
        attributes: &Attributes,
        options: Options,
    ) -> syn::Result<Phase> {
        let name = input.parse().map_err(|cause| {
            syn::Error::new(
                cause.span(),
                "expected the stage's name\nhelp: write `stage step { .. }`",
            )
        })?;
        options.save.expect_no_name("a stage")?;
        let mut phase = Phase::new(name, options, self.next_position());
        phase.filter = self.filter(input, &format!("stage {}", phase.name))?;
        let mut stage = Stage { form: Form::Passes, is_fixed: false, needs: Needs::default() };
        while let Some(word) = input.parse::<Option<Ident>>()? {
            match word.to_string().as_str() {
                "fixed" if input.peek(token::Paren) => {
                    let help = "help: write only `fixed`";
                    return Err(
                        input.error(format!("the loop that places a stage sets its rate\n{help}"))
                    );
                }
                "fixed" => stage.is_fixed = true,
                "needs" => self.needs(input, attributes, &mut stage.needs)?,
                _ => return Err(unknown("keyword", &word, &AFTER_STAGE.names())),
            }
        }
        let content;
        braced!(content in input);
        if content.is_empty() {
            stage.form = Form::Empty;
        } else if self.has_passes(&content) {
            self.nodes(&content, &mut phase);
        } else {
            if let Some(mask) = phase.filter.first() {
                let help = "help: put the systems in a pass: `pass { .. }`";
                return Err(error(mask, format!("a list of systems takes no filter\n{help}")));
            }
            let entries =
                self.list(&content, |input, attributes| self.list_entry(input, attributes));
            phase.nodes.push(Node::Pass(Box::new(Pass { entries, ..Pass::default() })));
            stage.form = Form::List;
        }
        if !attributes.enabled {
            let (name, position) = (phase.name.clone(), phase.position);
            self.if_enabled(attributes, phase);
            phase = Phase::new(name, Options::default(), position);
            stage = Stage { form: Form::Disabled, is_fixed: false, needs: Needs::default() };
        }
        Ok(Phase { stage: Some(stage), ..phase })
    }

    /// Tells a stage of passes from a list of systems.
    fn has_passes(&self, content: ParseStream<'_>) -> bool {
        let ahead = content.fork();
        let _attributes = self.attributes(&ahead);
        let tokens: Vec<_> = std::iter::from_fn(|| ahead.parse::<TokenTree>().ok()).collect();
        let is_sign = |token: Option<&TokenTree>, signs: &str| matches!(token, Some(TokenTree::Punct(punct)) if signs.contains(punct.as_char()));
        let is_keyword = |index: usize| {
            matches!(&tokens[index], TokenTree::Ident(word) if ["pass", "parallel", "commit"].iter().any(|it| word == it))
                && !is_sign(tokens.get(index + 1), ":,")
                && !is_sign(index.checked_sub(1).map(|before| &tokens[before]), ":.")
        };
        let is_pass = |index: usize| {
            is_keyword(index)
                && matches!(tokens.get(index + 1), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace)
        };
        let first_path =
            spell(tokens.iter().take(4).cloned().collect::<proc_macro2::TokenStream>());
        !tokens.is_empty() && is_keyword(0)
            || (0..tokens.len()).any(is_pass)
            || self.stages_with_passes.contains(&first_path)
    }
}

fn generics(input: ParseStream<'_>) -> syn::Result<Generics> {
    let generics = Generics { where_clause: None, ..input.parse()? };
    for parameter in &generics.params {
        match parameter {
            GenericParam::Lifetime(_) => {
                let help = "help: own the data; or name a lent type under `needs`, with `'_`";
                return Err(error(parameter, format!("a plugin cannot have a lifetime\n{help}")));
            }
            GenericParam::Type(TypeParam { default: Some(_), .. })
            | GenericParam::Const(syn::ConstParam { default: Some(_), .. }) => {
                let help = "help: remove it; each `use` gives every argument";
                return Err(error(
                    parameter,
                    format!("a plugin's parameters have no defaults\n{help}"),
                ));
            }
            GenericParam::Type(_) | GenericParam::Const(_) => {}
        }
    }
    Ok(Generics { where_clause: input.parse()?, ..generics })
}

fn need(input: ParseStream<'_>, attributes: &Attributes) -> syn::Result<Need> {
    attributes.expect_only_cfg()?;
    if input.peek(Token![&]) {
        return Err(
            input.error("a need is a type, however systems borrow it\nhelp: remove the `&`")
        );
    }
    let ahead = input.fork();
    let word = ahead.parse::<Ident>().ok().filter(|word| {
        let is_known = NEEDS.has(&word.clone().into());
        let begins_type = !ahead.is_empty() && !ahead.peek(Token![::]) && !ahead.peek(Token![,]);
        begins_type
            && (is_known || word.to_string().starts_with(char::is_lowercase) && ahead.peek(Ident))
    });
    let Some(word) = word else { return Ok(Need::Type(Role::Resource, input.parse()?)) };
    input.parse::<Ident>()?;
    let role = match word.to_string().as_str() {
        "plugin" => return input.parse().map(Need::Plugin),
        "event" => Role::Event,
        "command" => Role::Command,
        "state" => Role::State,
        "part" => Role::Part,
        "resource" => return Ok(Need::Type(Role::Resource, input.parse()?)),
        _ => return Err(unknown("kind of need", &word, &NEEDS.names())),
    };
    let ty = owned_type(input)?;
    if input.peek(token::Bracket) {
        let help =
            "help: remove it; to ask for more room, write `amend` under `events` or `commands`";
        return Err(input.error(format!("a need has no capacity\n{help}")));
    }
    Ok(Need::Type(role, Box::new(ty)))
}
