//! Merges the outlines of plugins into the declaration that uses them, which is then one flat loop.

mod amend;
mod instance;
mod merge;
mod needs;
mod order;
mod place;

use std::collections::{BTreeSet, HashMap, HashSet};

use syn::Type;

use crate::errors::Errors;
use crate::spelling::{last_name, spell};
use crate::syntax::{
    Declaration, Form, GroupId, Included, NeededPlugin, Outline, PluginId, Role, UseId,
};
use instance::Instance;
pub use instance::{malformed, plugin_type, values};

/// By the spelling of each plugin's path.
pub type Outlines = HashMap<String, Outline>;

/// What the merged declaration no longer shows.
#[derive(Default)]
pub struct Links<'a> {
    /// One for each `use`.
    pub imports: Vec<Import<'a>>,
    /// Each comes before those that it includes.
    pub plugins: Vec<Included>,
    /// By the spelling of the alias that stands for a plugin's type.
    origins: HashMap<String, Origin>,
    /// The last names of the types that plugins own or need.
    reserved: HashSet<String>,
    /// The type of each `amend`, and the declared type that has its name.
    pub amended: Vec<(Type, Type)>,
    /// For a plugin, and then for each of its stages: what `needs { plugin P }` comes to.
    pub needed: Vec<Needed>,
}

pub struct Import<'a> {
    pub outline: &'a Outline,
    /// What its systems can return.
    pub results: Vec<Type>,
    /// Those of the stages that are placed, and the common one.
    pub groups: BTreeSet<GroupId>,
    first_plugin: PluginId,
}

pub struct Origin {
    pub plugin: PluginId,
    /// As the plugin wrote it.
    pub name: String,
}

#[derive(Default)]
pub struct Needed {
    pub plugins: Vec<NeededPlugin>,
    pub types: Vec<(Role, Type, String)>,
}

impl Links<'_> {
    pub fn origin(&self, ty: &Type) -> Option<&Origin> {
        self.origins.get(&spell(ty))
    }

    /// A declared type's name, as its owner wrote it.
    pub fn name(&self, ty: &Type) -> String {
        self.origin(ty).map_or_else(|| spell(ty), |origin| origin.name.clone())
    }

    /// The same, with its plugin's name in front.
    pub fn title(&self, ty: &Type) -> String {
        match self.origin(ty) {
            Some(Origin { plugin, name }) => format!("{}::{name}", self.plugins[plugin.0].name),
            None => spell(ty),
        }
    }

    /// Whether a plugin owns or needs a type of this last name, so that nothing implies it.
    pub fn is_reserved(&self, ty: &Type) -> bool {
        !self.reserved.is_empty() && self.reserved.contains(&last_name(&spell(ty)))
    }
}

/// The paths that place a stage of passes, which the parser cannot tell from a method's.
pub fn stages_with_passes(declaration: &Declaration, outlines: &Outlines) -> HashSet<String> {
    let mut paths = HashSet::new();
    for used in &declaration.uses {
        let stages = outlines.get(&spell(&used.path.module)).map_or(&[][..], |it| &it.stages);
        let with_passes = stages.iter().filter(|stage| stage.form != Form::List);
        paths.extend(with_passes.map(|stage| format!("{}::{}", spell(&used.name), stage.name)));
    }
    paths
}

/// Each step would mislead if the one before it has failed.
pub fn link<'a>(
    declaration: &mut Declaration,
    outlines: &'a Outlines,
    errors: &mut Errors,
) -> Links<'a> {
    let mut linker = Linker { declaration, outlines, links: Links::default(), errors };
    let steps: [fn(&mut _); 5] = [
        Linker::import_all,
        Linker::place_all,
        Linker::resolve_needs,
        Linker::merge_all,
        Linker::amend_all,
    ];
    for step in steps {
        if linker.errors.is_empty() {
            step(&mut linker);
        }
    }
    linker.links
}

struct Linker<'d, 'a> {
    declaration: &'d mut Declaration,
    outlines: &'a Outlines,
    links: Links<'a>,
    errors: &'d mut Errors,
}

impl<'a> Linker<'_, 'a> {
    fn uses(&self) -> impl Iterator<Item = UseId> + use<> {
        (0..self.declaration.uses.len()).map(UseId)
    }

    fn instance(&self, id: UseId) -> Instance<'a> {
        let (used, import) = (&self.declaration.uses[id.0], &self.links.imports[id.0]);
        let ids = (import.first_plugin.0..).take(import.outline.plugins.len());
        Instance {
            outline: import.outline,
            path: used.path.clone(),
            id,
            plugins: ids.map(|id| (PluginId(id), self.links.plugins[id].name.clone())).collect(),
        }
    }
}
