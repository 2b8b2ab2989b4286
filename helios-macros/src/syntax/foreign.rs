//! The marks by which an outline names what stays in its plugin. Each is `@(..)`.

use proc_macro2::TokenStream;
use syn::parse::ParseStream;
use syn::{LitStr, Token, parenthesized};

use super::fields::{Field, records};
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

records! {
    /// What an outline says of a [`Staged`].
    pub struct StageMark {
        /// The position of the plugin in the outline's list.
        pub plugin: usize,
        pub stage: String,
        pub is_gate: bool,
        pub gate: Option<usize>,
        pub crossings: Vec<ForeignCrossing>,
    }

    pub struct ForeignCrossing {
        /// The constraint's pass, counted from the start of the stage.
        pub pass: usize,
        /// The passes that have the constraint's label, counted likewise.
        pub others: Vec<usize>,
        pub error: String,
    }

    /// What an outline says of a [`Foreign`]. The entry's attributes follow it.
    pub struct SystemMark {
        pub export: ExportMark,
        pub function: usize,
        /// The position of the plugin in the outline's list.
        pub plugin: usize,
        pub name: String,
    }

    /// What an outline says of an [`Export`].
    pub struct ExportMark {
        pub group: GroupId,
        pub index: usize,
    }

    /// How many entries and masks a group exports.
    #[derive(Clone, Copy)]
    pub struct GroupSize {
        pub entries: usize,
        pub masks: usize,
    }
}

impl Field for GroupId {
    fn write(&self) -> TokenStream {
        self.0.write()
    }

    fn read(input: ParseStream<'_>) -> syn::Result<Self> {
        usize::read(input).map(Self)
    }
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

    fn plugin(&self, index: usize, input: ParseStream<'_>) -> syn::Result<&(PluginId, String)> {
        self.plugins.get(index).ok_or_else(|| input.error("no such plugin"))
    }

    fn export(
        &self,
        ExportMark { group, index }: ExportMark,
        len: fn(&GroupSize) -> usize,
        input: ParseStream<'_>,
    ) -> syn::Result<Export> {
        if self.groups.get(group.0).is_none_or(|size| index >= len(size)) {
            return Err(input.error("no such export"));
        }
        Ok(Export { from: self.from, group, index })
    }
}

impl Parser {
    /// Reads a mark, if one comes next in an outline. `inside` resolves it, and parses the rest of its parentheses.
    fn mark<M: Field, T>(
        &self,
        input: ParseStream<'_>,
        inside: impl FnOnce(&Site, M, ParseStream<'_>) -> syn::Result<T>,
    ) -> syn::Result<Option<T>> {
        let Some(site) = self.site.as_ref().filter(|_| input.peek(Token![@])) else {
            return Ok(None);
        };
        input.parse::<Token![@]>()?;
        let content;
        parenthesized!(content in input);
        inside(site, M::read(&content)?, &content).map(Some)
    }

    pub(super) fn foreign(&self, input: ParseStream<'_>) -> syn::Result<Option<Foreign>> {
        self.mark(input, |site, SystemMark { export, function, plugin, name }, input| {
            let export = site.export(export, |size| size.entries, input)?;
            let ((plugin, owner), name) = (site.plugin(plugin, input)?, site.name(&name));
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

    pub(super) fn foreign_mask(
        &self,
        input: ParseStream<'_>,
    ) -> syn::Result<Option<(Export, Extent)>> {
        self.mark(input, |site, mark, input| {
            Ok((site.export(mark, |size| size.masks, input)?, site.extent))
        })
    }

    pub(super) fn staged(&self, input: ParseStream<'_>) -> syn::Result<Option<Staged>> {
        self.mark(input, |site, StageMark { plugin, stage, is_gate, gate, crossings }, input| {
            let plugin = site.plugin(plugin, input)?.0;
            Ok(Staged { plugin, stage, is_gate, gate, crossings, extent: site.extent })
        })
    }
}
