//! Checks each `use`, and merges its plugin's sections into the declaration's.

use std::collections::BTreeSet;

use super::instance::{Instance, count, malformed};
use super::order::order_by_needs;
use super::{Import, Linker, Origin};
use crate::errors::error;
use crate::spelling::{last_name, spell, unqualified};
use crate::syntax::{Declaration, Edge, GroupId, Included, Kind, PluginId, Use, UseId};

impl Linker<'_, '_> {
    pub(super) fn import_all(&mut self) {
        for id in self.uses() {
            if let Err(error) = self.import(id) {
                // The later ones would be numbered wrongly.
                return self.errors.push(error);
            }
        }
    }

    fn import(&mut self, id: UseId) -> syn::Result<()> {
        let used = &self.declaration.uses[id.0];
        let outline =
            self.outlines.get(&spell(&used.path.module)).ok_or_else(|| malformed(&used.path))?;
        let instance = Instance { outline, path: used.path.clone(), id, plugins: Vec::new() };
        instance.check_generics()?;
        self.check_arguments(used, &instance)?;

        let first = self.links.plugins.len();
        for (index, plugin) in outline.plugins.iter().enumerate() {
            let plugin = Included {
                id: plugin.id.clone(),
                name: if index == 0 { spell(&used.name) } else { plugin.name.clone() },
                stored_name: match &used.save.name {
                    _ if index > 0 => plugin.stored_name.clone(),
                    Some(name) => name.value(),
                    None => spell(&used.name),
                },
                is_saved: !used.save.skip,
                generics: unqualified(&instance.name(&plugin.generics)),
                parent: plugin.parent.map(|parent| first + parent),
                needs: plugin.needs.clone(),
            };
            self.check_is_new(used, &plugin, first)?;
            self.links.plugins.push(plugin);
        }
        if self.declaration.uses[..id.0]
            .iter()
            .any(|earlier| spell(&earlier.name) == spell(&used.name))
        {
            let help = "help: give one another name: `use .. as Other;`";
            return Err(error(
                &used.name,
                format!("two plugins are named `{}`\n{help}", used.name),
            ));
        }

        for declared in &outline.types {
            let origin = Origin {
                plugin: PluginId(first + declared.plugin),
                name: instance.name(&declared.name),
            };
            let alias = instance.alias(&declared.alias)?;
            if let Some(earlier) = self.links.origin(&alias).filter(|_| declared.is_owned) {
                let (name, owners) =
                    (&origin.name, [earlier.plugin, origin.plugin].map(|id| self.describe(id.0)));
                let help =
                    "help: use the plugin once, or with arguments that make its types differ";
                let message =
                    format!("`{name}` has two owners, {} and {}\n{help}", owners[0], owners[1]);
                return Err(error(&used.path.module, message));
            }
            self.links.reserved.insert(last_name(&origin.name));
            self.links.origins.insert(spell(alias), origin);
        }
        let results = outline
            .results
            .iter()
            .map(|result| instance.alias(result))
            .collect::<syn::Result<_>>()?;
        let groups = BTreeSet::from([GroupId::COMMON]);
        self.links.imports.push(Import { outline, results, groups, first_plugin: PluginId(first) });
        Ok(())
    }

    fn check_arguments(&self, used: &Use, instance: &Instance<'_>) -> syn::Result<()> {
        let (name, wanted, given) =
            (&used.path.name, &instance.outline.arguments, used.arguments.len());
        if given != wanted.len() {
            let help =
                format!("help: its constructor is `fn new({})`", instance.name(&wanted.join(", ")));
            let wanted = count(wanted.len(), "argument");
            return Err(error(
                &used.path.module,
                format!("the plugin `{name}` takes {wanted}, not {given}\n{help}"),
            ));
        }
        let Declaration { new, header, kind, .. } = &*self.declaration;
        if instance.outline.can_fail
            && new.as_ref().is_none_or(|new| new.result(&header.name).is_none())
        {
            let owner = if *kind == Kind::Loop { "loop" } else { "plugin" };
            let help = format!(
                "help: pass its error on: give this {owner} `fn new(..) -> Result<Self, E>;`"
            );
            return Err(error(
                &used.path.module,
                format!("building the plugin `{name}` can fail\n{help}"),
            ));
        }
        Ok(())
    }

    fn check_is_new(&self, used: &Use, plugin: &Included, among: usize) -> syn::Result<()> {
        let is_same =
            |earlier: &Included| earlier.id == plugin.id && earlier.generics == plugin.generics;
        let Some(earlier) = self.links.plugins[..among].iter().position(is_same) else {
            return Ok(());
        };
        let place = |parent: Option<usize>| {
            parent
                .map_or_else(|| "here".to_owned(), |parent| format!("in {}", self.describe(parent)))
        };
        let places = match [self.links.plugins[earlier].parent, plugin.parent] {
            [None, None] => String::new(),
            [first, second] => format!(", {} and {}", place(first), place(second)),
        };
        let name =
            if plugin.parent.is_none() { spell(&used.path.name) } else { plugin.name.clone() };
        let help = format!(
            "help: use it once; a plugin that only builds on it says `needs {{ plugin {name} }}`"
        );
        Err(error(&used.path.module, format!("the plugin `{name}` is used twice{places}\n{help}")))
    }

    pub(super) fn describe(&self, plugin: usize) -> String {
        format!("`{}`", self.links.plugins[plugin].name)
    }

    pub(super) fn merge_all(&mut self) {
        let (mut exits, mut shutdowns) = (Vec::new(), Vec::new());
        for id in self.uses() {
            let (instance, used) = (self.instance(id), &self.declaration.uses[id.0]);
            let plugin = match instance.parse(
                instance.outline.sections.clone(),
                used.path.extent(),
                used.position,
            ) {
                Ok(plugin) => plugin,
                Err(error) => return self.errors.push(error),
            };
            let into = &mut *self.declaration;
            into.resources.extend(plugin.resources);
            into.states.extend(plugin.states);
            into.events.extend(plugin.events);
            into.commands.extend(plugin.commands);
            into.parts.extend(plugin.parts);
            into.managers.extend(plugin.managers);
            into.startup.extend(plugin.startup);
            let (enters, leaves): (Vec<_>, Vec<_>) =
                plugin.hooks.into_iter().partition(|hook| hook.edge == Edge::Enter);
            into.hooks.extend(enters);
            exits.push(leaves);
            shutdowns.extend(plugin.shutdown);
        }
        let into = &mut *self.declaration;
        into.resources.sort_by_key(|value| value.position);
        into.states.sort_by_key(|value| value.position);
        into.events.sort_by_key(|event| event.position);
        into.commands.sort_by_key(|command| command.position);
        into.parts.sort_by_key(|part| part.position);
        into.managers.sort_by_key(|entry| entry.position);
        into.startup.sort_by_key(|entry| entry.position);
        into.hooks.sort_by_key(|hook| hook.position);
        // What is set up first is taken down last.
        into.hooks.extend(exits.into_iter().rev().flatten());
        for entries in shutdowns.into_iter().rev() {
            into.shutdown.get_or_insert_default().extend(entries);
        }
        order_by_needs(into, &self.links.plugins);
    }
}
