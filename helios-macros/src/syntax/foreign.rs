//! The marks by which an outline names what stays in its plugin. Each is `@(..)`.

use syn::parse::ParseStream;
use syn::{LitBool, LitStr, Token, parenthesized};

use super::outline::{each, index, text};
use super::{Allow, Options, Parser, Position};
use crate::spelling::Extent;

/// A `use`, by its position among those of the declaration.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UseId(pub usize);

/// A plugin, by its position among all that the declaration has, the included ones too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PluginId(pub usize);

/// A part of a plugin with needs of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(pub usize);

impl GroupId {
    /// All but the stages that have needs.
    pub const COMMON: Self = Self(0);
}

/// An entry or a mask among those that a plugin exports.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Export {
    pub from: UseId,
    pub group: GroupId,
    pub index: usize,
}

/// A plugin's system or condition.
#[derive(Clone)]
pub struct Foreign {
    pub export: Export,
    /// The same for all the listings of one function in its `use`.
    pub function: usize,
    pub plugin: PluginId,
    /// As the plugin wrote it, and with the plugin's name in front.
    pub names: (String, String),
    /// For an entry of a list: the path that placed it, which is its label.
    pub placed_as: Option<String>,
    pub allow: Allow,
    pub options: Options,
    pub extent: Extent,
}

/// Where a pass or a commit point comes from.
pub struct Staged {
    pub plugin: PluginId,
    pub stage: String,
    /// It is an empty pass that holds the condition of a placement.
    pub is_gate: bool,
    /// How many nodes back the gate is that it waits for.
    pub gate: Option<usize>,
    /// The constraints that only the loop can judge.
    pub crossings: Vec<ForeignCrossing>,
    pub extent: Extent,
}

pub struct ForeignCrossing {
    /// Its pass and those with the label, counted from the start of the stage.
    pub pass: usize,
    pub others: Vec<usize>,
    pub error: String,
}

/// Where an outline is being read into.
pub struct Site {
    pub from: UseId,
    /// The outline's plugins, in its own order.
    pub plugins: Vec<(PluginId, String)>,
    /// The name of each generic parameter, and its argument.
    pub generics: Vec<(String, String)>,
    pub groups: Vec<GroupSize>,
    pub extent: Extent,
    pub position: Position,
}

#[derive(Clone, Copy)]
pub struct GroupSize {
    pub entries: usize,
    pub masks: usize,
}

impl Site {
    /// Puts the generic arguments into a name from the outline.
    pub fn name(&self, written: &str) -> String {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let mut name = String::new();
        for piece in written.split_inclusive(|c| !is_in_word(c)) {
            let word = piece.trim_end_matches(|c| !is_in_word(c));
            let argument = self.generics.iter().find(|(parameter, _)| parameter == word);
            let is_member = name.ends_with("::");
            name.push_str(argument.filter(|_| !is_member).map_or(word, |(_, argument)| argument));
            name.push_str(&piece[word.len()..]);
        }
        name
    }

    fn plugin(&self, input: ParseStream<'_>) -> syn::Result<&(PluginId, String)> {
        self.plugins.get(index(input)?).ok_or_else(|| input.error("no such plugin"))
    }

    fn export(&self, input: ParseStream<'_>, len: fn(&GroupSize) -> usize) -> syn::Result<Export> {
        let (group, index) = (index(input)?, index(input)?);
        if self.groups.get(group).is_none_or(|size| index >= len(size)) {
            return Err(input.error("no such export"));
        }
        Ok(Export { from: self.from, group: GroupId(group), index })
    }
}

impl Parser {
    /// Parses the inside of a mark, if one comes next in an outline.
    fn mark<T>(
        &self,
        input: ParseStream<'_>,
        inside: impl FnOnce(&Site, ParseStream<'_>) -> syn::Result<T>,
    ) -> syn::Result<Option<T>> {
        let Some(site) = self.site.as_ref().filter(|_| input.peek(Token![@])) else {
            return Ok(None);
        };
        input.parse::<Token![@]>()?;
        let content;
        parenthesized!(content in input);
        inside(site, &content).map(Some)
    }

    /// `@(group index function plugin "name" #[attributes])`.
    pub(super) fn foreign(&self, input: ParseStream<'_>) -> syn::Result<Option<Foreign>> {
        self.mark(input, |site, input| {
            let (export, function) = (site.export(input, |size| size.entries)?, index(input)?);
            let ((plugin, owner), name) = (site.plugin(input)?, site.name(&text(input)?));
            let mut attributes = self.attributes(input)?;
            let mut options = attributes.take_options(self)?;
            if let Some(label) = &mut options.save.name {
                *label = LitStr::new(&site.name(&label.value()), label.span());
            }
            Ok(Foreign {
                export,
                function,
                plugin: *plugin,
                names: (name.clone(), format!("{owner}::{name}")),
                placed_as: None,
                options,
                allow: attributes.allow()?,
                extent: site.extent,
            })
        })
    }

    /// `@(group index)`.
    pub(super) fn foreign_mask(
        &self,
        input: ParseStream<'_>,
    ) -> syn::Result<Option<(Export, Extent)>> {
        self.mark(input, |site, input| Ok((site.export(input, |size| size.masks)?, site.extent)))
    }

    /// `@(plugin "stage" is_gate gate [pass [others] "error" ..])`, where a gate of 0 is none.
    pub(super) fn staged(&self, input: ParseStream<'_>) -> syn::Result<Option<Staged>> {
        self.mark(input, |site, input| {
            Ok(Staged {
                plugin: site.plugin(input)?.0,
                stage: text(input)?,
                is_gate: input.parse::<LitBool>()?.value,
                gate: Some(index(input)?).filter(|&distance| distance > 0),
                crossings: each(input, |input| {
                    Ok(ForeignCrossing {
                        pass: index(input)?,
                        others: each(input, index)?,
                        error: text(input)?,
                    })
                })?,
                extent: site.extent,
            })
        })
    }
}
