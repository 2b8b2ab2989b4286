//! Which plugin each part of a loop comes from.

use super::{NodeId, PluginId, SlotId, SystemId};
use crate::util::each;

/// In a loop without plugins, all the tables are empty.
#[derive(Clone, Copy)]
pub struct Plugins<'a> {
    /// Each plugin comes before those that it includes.
    pub list: &'a [Plugin<'a>],
    pub slots: &'a [Option<PluginId>],
    pub systems: &'a [Option<PluginId>],
    pub nodes: &'a [Option<Staged>],
}

#[derive(Clone, Copy)]
pub struct Plugin<'a> {
    /// As its `use` calls it.
    pub name: &'static str,
    /// The plugin that includes it.
    pub parent: Option<PluginId>,
    /// The commit points, of its own and of the plugins around it, that swap its pass events. In order.
    pub swaps: &'a [NodeId],
}

/// A pass or a commit point that a stage has brought.
#[derive(Clone, Copy)]
pub struct Staged {
    pub plugin: PluginId,
    /// With the plugin's name in front.
    pub stage: &'static str,
    /// For a commit point: whether it swaps the plugin's pass events. Its flags never say so.
    pub swaps: bool,
    /// For a pass: an earlier one that holds the condition of its placement, and must have run.
    pub gate: Option<NodeId>,
}

impl Plugin<'_> {
    pub(crate) const fn swaps_at(&self, commit: NodeId) -> bool {
        each!(node in self.swaps => {
            if node.0 == commit.0 {
                return true;
            }
        });
        false
    }
}

impl Plugins<'_> {
    pub const NONE: Self = Self { list: &[], slots: &[], systems: &[], nodes: &[] };

    pub(crate) const fn of_slot(&self, slot: SlotId) -> Option<PluginId> {
        if slot.0 < self.slots.len() { self.slots[slot.0] } else { None }
    }

    pub(crate) const fn of_system(&self, system: SystemId) -> Option<PluginId> {
        if system.0 < self.systems.len() { self.systems[system.0] } else { None }
    }

    pub(crate) const fn of_node(&self, node: NodeId) -> Option<Staged> {
        if node.0 < self.nodes.len() { self.nodes[node.0] } else { None }
    }

    /// The commit points of plugins that swap this pass event.
    pub(crate) const fn swaps_of(&self, event: SlotId) -> &[NodeId] {
        match self.of_slot(event) {
            Some(plugin) => self.list[plugin.0].swaps,
            None => &[],
        }
    }

    pub(crate) const fn gate_of(&self, pass: NodeId) -> Option<NodeId> {
        match self.of_node(pass) {
            Some(staged) => staged.gate,
            None => None,
        }
    }

    /// The plugin, itself or one around it, that the loop uses directly.
    pub(crate) fn outermost(&self, plugin: PluginId) -> PluginId {
        self.list[plugin.0].parent.map_or(plugin, |parent| self.outermost(parent))
    }
}
