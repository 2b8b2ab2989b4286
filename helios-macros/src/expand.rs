//! The stages of `gameloop!` and `plugin!`, in order.

use std::collections::HashSet;

use proc_macro2::{Group, TokenStream};
use quote::quote;

use crate::cfg::{self, Config, Resolution};
use crate::emit::{Identity, Tracing};
use crate::errors::Errors;
use crate::invocation::Invocation;
use crate::limits::MAX_NESTING;
use crate::link::{self, Outlines};
use crate::spelling::spell;
use crate::syntax::{Declaration, Kind, Line, PluginPath};
use crate::{cycle, editor, emit, model, syntax};

pub fn gameloop(input: TokenStream, tracing: Tracing) -> TokenStream {
    expand(input, Kind::Loop, tracing)
}

pub fn plugin(input: TokenStream) -> TokenStream {
    expand(input, Kind::Plugin, Tracing::Off)
}

fn expand(input: TokenStream, kind: Kind, tracing: Tracing) -> TokenStream {
    let invocation = match Invocation::parse(input, kind) {
        Ok(invocation) => invocation,
        Err(error) => return error.into_compile_error(),
    };
    let is_for_editor = editor::is_running();
    let hints = (is_for_editor && invocation.is_first() && invocation.answers.is_empty())
        .then(|| editor::hints(&invocation.declaration, kind));
    let rest = run_stages(&invocation, tracing, is_for_editor);
    quote!(#hints #rest)
}

fn run_stages(invocation: &Invocation, tracing: Tracing, is_for_editor: bool) -> TokenStream {
    let (kind, mut errors) = (invocation.kind, Errors::default());
    let config = match cfg::resolve(&invocation.declaration, &invocation.answers, &mut errors) {
        Resolution::Complete(config) => config,
        Resolution::Ask(predicate) => return invocation.ask_compiler(&predicate),
    };
    let mut expansion = Expansion { invocation, config, errors, tracing, is_for_editor };
    let mut mistakes = Errors::default();
    let declaration = expansion.parse(HashSet::new(), &mut mistakes);
    if declaration.header.line == Line::Disabled {
        return expansion.errors.join(mistakes).into_tokens().unwrap_or_default();
    }
    if kind == Kind::Plugin && declaration.header.line == Line::Absent {
        if mistakes.is_empty() {
            mistakes.at(
                &invocation.declaration,
                "a plugin needs a name\nhelp: begin with `pub plugin Name;`",
            );
        }
        return mistakes.into_tokens().unwrap_or_default();
    }
    let head = (kind == Kind::Plugin && invocation.is_first()).then(|| {
        let stages = if is_for_editor { editor::stages(&declaration) } else { TokenStream::new() };
        expansion.code(emit::plugin_head(&declaration, &expansion.identity(&declaration), &stages))
    });
    let rest = if declaration.requests().is_empty() {
        expansion.errors = expansion.errors.join(mistakes);
        expansion.finish(declaration, &Outlines::new())
    } else {
        // Some of the mistakes may be only for want of the outlines.
        expansion.gather(&declaration)
    };
    quote!(#head #rest)
}

struct Expansion<'a> {
    invocation: &'a Invocation,
    config: Config,
    errors: Errors,
    tracing: Tracing,
    is_for_editor: bool,
}

impl Expansion<'_> {
    fn parse(&self, stages_with_passes: HashSet<String>, errors: &mut Errors) -> Declaration {
        let Invocation { declaration, kind, .. } = self.invocation;
        syntax::parse(declaration.clone(), *kind, &self.config, stages_with_passes, errors)
    }

    fn identity(&self, declaration: &Declaration) -> Identity {
        Identity::of(&declaration.header.name, &self.invocation.declaration)
    }

    /// All that is generated goes through here, but for errors and the declaration that is passed on.
    fn code(&self, tokens: TokenStream) -> TokenStream {
        if self.is_for_editor { editor::bare(tokens) } else { tokens }
    }

    fn ask_plugins(&self, macros: impl IntoIterator<Item = TokenStream>) -> TokenStream {
        self.invocation
            .ask_plugins(&macros.into_iter().map(|path| self.code(path)).collect::<Vec<_>>())
    }

    /// Asks each plugin for its outline, and goes on once they have all answered.
    fn gather(mut self, declaration: &Declaration) -> TokenStream {
        let (invocation, requests) = (self.invocation, declaration.requests());
        let room = MAX_NESTING.saturating_sub(invocation.answers.len());
        if let Some(excess) = requests.get(room) {
            let help = "help: gather some of them in a plugin of their own";
            let limit = format!(
                "one declaration can name at most {MAX_NESTING} plugins and `cfg` predicates together"
            );
            self.errors.at(&excess.module, format!("{limit}\n{help}"));
            return self.fall_back(declaration);
        }
        if invocation.outlines.is_empty() {
            if invocation.kind == Kind::Plugin {
                match cycle::walk(
                    &self.identity(declaration),
                    &requests,
                    &invocation.uses,
                    room - requests.len(),
                ) {
                    cycle::Walk::Ask(macros) => return self.ask_plugins(macros),
                    cycle::Walk::Cycle(error) => {
                        if let Some(error) = error {
                            self.errors.push(error);
                        }
                        return self.fall_back(declaration);
                    }
                    cycle::Walk::Clear => {}
                }
            }
            return self.ask_plugins(requests.iter().map(|path| emit::outline_macro(path)));
        }
        let Some(outlines) = self.read(&requests, &invocation.outlines) else {
            return self.fall_back(declaration);
        };
        let mut mistakes = Errors::default();
        let declaration =
            self.parse(link::stages_with_passes(declaration, &outlines), &mut mistakes);
        self.errors = self.errors.join(mistakes);
        self.finish(declaration, &outlines)
    }

    fn read(&mut self, requests: &[&PluginPath], replies: &[Group]) -> Option<Outlines> {
        let mut outlines = Outlines::new();
        for (path, reply) in requests.iter().zip(replies) {
            // A plugin that has reported an error of its own answers with nothing.
            if reply.stream().is_empty() {
                return None;
            }
            let outline =
                syn::parse2(reply.stream()).map_err(|_| self.errors.push(link::malformed(path)));
            outlines.insert(spell(&path.module), outline.ok()?);
        }
        Some(outlines)
    }

    fn finish(mut self, mut declaration: Declaration, outlines: &Outlines) -> TokenStream {
        let links = link::link(&mut declaration, outlines, &mut self.errors);
        declaration.imply_phase();
        // A section that did not parse would make its names look undeclared.
        let model =
            self.errors.is_empty().then(|| model::build(&declaration, &links, &mut self.errors));
        let Some(model) = model.filter(|_| self.errors.is_empty()) else {
            return self.fall_back(&declaration);
        };
        let Invocation { helios, keyword, kind, .. } = self.invocation;
        let settings =
            emit::Settings { helios: helios.clone(), keyword: *keyword, tracing: self.tracing };
        self.code(match kind {
            Kind::Loop => emit::gameloop(&model, &settings),
            Kind::Plugin => emit::plugin(&model, &settings, &self.identity(&declaration)),
        })
    }

    fn fall_back(self, declaration: &Declaration) -> TokenStream {
        let fallback = self.code(match declaration.kind {
            Kind::Loop => emit::fallback(declaration, &self.invocation.helios),
            Kind::Plugin => emit::plugin_fallback(declaration, &self.identity(declaration)),
        });
        let errors = self.errors.into_tokens();
        quote!(#errors #fallback)
    }
}
