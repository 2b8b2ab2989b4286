//! Resolves `needs { plugin P }`, and checks that each needed plugin is there.
//!
//! The compiler checks the needs for types, as bounds on what a plugin exports.

use super::instance::{Instance, malformed};
use super::{Linker, Needed};
use crate::spelling::{last_name, spell};
use crate::syntax::{Kind, NeededPlugin, Needs, UseId};

impl Linker<'_, '_> {
    pub(super) fn resolve_needs(&mut self) {
        let needed: syn::Result<Vec<_>> =
            self.declaration.all_needs().map(|needs| self.resolve(needs)).collect();
        match needed {
            Ok(needed) => self.links.needed = needed,
            Err(error) => return self.errors.push(error),
        }
        let written =
            self.declaration.all_needs().flat_map(|needs| &needs.types).map(|(_, ty)| spell(ty));
        let owned = self
            .links
            .needed
            .iter()
            .flat_map(|needed| &needed.types)
            .map(|(.., name)| name.clone());
        self.links.reserved.extend(written.chain(owned).map(|name| last_name(&name)));
        for id in self.uses() {
            self.meet_needs(id);
        }
    }

    fn resolve(&self, needs: &Needs) -> syn::Result<Needed> {
        let mut needed = Needed::default();
        for path in &needs.plugins {
            let outline = self.outlines.get(&spell(&path.module)).ok_or_else(|| malformed(path))?;
            let instance =
                Instance { outline, path: path.clone(), id: UseId(0), plugins: Vec::new() };
            instance.check_generics()?;
            let plugins = outline.plugins.iter();
            needed.plugins.extend(
                plugins.map(|it| NeededPlugin { id: it.id.clone(), name: it.name.clone() }),
            );
            for declared in outline.types.iter().filter(|declared| declared.is_owned) {
                needed.types.push((
                    declared.role,
                    instance.alias(&declared.alias)?,
                    instance.name(&declared.name),
                ));
            }
        }
        Ok(needed)
    }

    fn meet_needs(&mut self, id: UseId) {
        let (instance, used) = (self.instance(id), &self.declaration.uses[id.0]);
        let groups = || {
            self.links.imports[id.0].groups.iter().map(|group| &instance.outline.groups[group.0])
        };
        let repeated =
            self.links.needed.iter().flat_map(|needed| &needed.plugins).map(|plugin| &plugin.id);
        let present: Vec<_> =
            self.links.plugins.iter().map(|plugin| &plugin.id).chain(repeated).collect();
        if let Some(NeededPlugin { name, .. }) = groups()
            .flat_map(|group| &group.needed_plugins)
            .find(|plugin| !present.contains(&&plugin.id))
        {
            let help = match self.declaration.kind {
                Kind::Loop => format!("help: add `use {name};`, by its path, and place its stages"),
                Kind::Plugin => format!(
                    "help: repeat the need, as `needs {{ plugin {name} }}`, or add `use {name};`"
                ),
            };
            self.errors.at(
                &used.path.module,
                format!("the plugin `{}` needs the plugin `{name}`\n{help}", used.name),
            );
        }
        let names: Vec<_> = groups()
            .flat_map(|group| &group.needed_names)
            .map(|name| last_name(&instance.name(name)))
            .collect();
        self.links.reserved.extend(names);
    }
}
