//! Starts each plugin after those that it needs, and ends it before them.

use std::collections::BTreeSet;

use crate::syntax::{Declaration, Edge, Entry, Hook, Included, PluginId, Target};

/// Reorders the start-up systems, the shutdown systems and the hooks, as little as the needs allow.
pub fn order_by_needs(declaration: &mut Declaration, plugins: &[Included]) {
    if plugins.iter().all(|plugin| plugin.needs.is_empty()) {
        return;
    }
    let of_hook = |hook: &Hook| hook.entries.first().and_then(owner);
    let (mut enters, mut exits) =
        declaration.hooks.drain(..).partition(|hook| hook.edge == Edge::Enter);
    needed_first(&mut enters, plugins, of_hook);
    needed_last(&mut exits, plugins, of_hook);
    declaration.hooks.extend(enters.into_iter().chain(exits));
    needed_first(&mut declaration.startup, plugins, owner);
    if let Some(shutdown) = &mut declaration.shutdown {
        needed_last(shutdown, plugins, owner);
    }
}

fn owner(entry: &Entry) -> Option<PluginId> {
    if let Target::Foreign(foreign) = &entry.target { Some(foreign.plugin) } else { None }
}

fn needed_last<T>(
    items: &mut Vec<T>,
    plugins: &[Included],
    owner: impl Fn(&T) -> Option<PluginId>,
) {
    items.reverse();
    needed_first(items, plugins, owner);
    items.reverse();
}

/// Moves the items of each needed plugin forward, to just before the first item that needs them. So
/// whatever was written after a plugin's `use` still comes after that plugin.
fn needed_first<T>(
    items: &mut Vec<T>,
    plugins: &[Included],
    owner: impl Fn(&T) -> Option<PluginId>,
) {
    let owners: Vec<_> = items.iter().map(owner).collect();
    let mut left: Vec<_> = items.drain(..).map(Some).collect();
    let mut seen = BTreeSet::new();
    for (index, plugin) in owners.iter().enumerate() {
        let mut needed = Vec::new();
        if let Some(plugin) = plugin {
            list_needs(*plugin, plugins, &mut seen, &mut needed);
        }
        for plugin in needed {
            let own = left.iter_mut().zip(&owners).filter(|(_, owner)| **owner == Some(plugin));
            items.extend(own.filter_map(|(item, _)| item.take()));
        }
        items.extend(left[index].take());
    }
}

/// Lists all that `plugin` needs, directly or not, each after its own needs, unless it has been `seen`.
fn list_needs(
    plugin: PluginId,
    plugins: &[Included],
    seen: &mut BTreeSet<usize>,
    list: &mut Vec<PluginId>,
) {
    for (index, other) in plugins.iter().enumerate() {
        if plugins[plugin.0].needs.contains(&other.id) && seen.insert(index) {
            list_needs(PluginId(index), plugins, seen, list);
            list.push(PluginId(index));
        }
    }
}
