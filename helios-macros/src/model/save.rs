//! The names under which a save stores things. Saves outlive releases, so these never change.

use std::collections::{BTreeSet, HashSet};

use syn::{Ident, LitStr};

use super::{Callee, Guard, Model, Node, Phase, Place, Slot, SlotKind, System, SystemId};
use crate::errors::Errors;
use crate::spelling::spell;
use crate::syntax::{Edge, Kind, PluginId, Save, Target};

impl Slot<'_> {
    pub fn save(&self) -> Option<&Save> {
        match self.kind {
            SlotKind::Resource(initial) | SlotKind::State(_, initial) => initial.save,
            SlotKind::Event(event) => Some(&event.save),
            SlotKind::Command(_, command) => Some(&command.options.save),
            SlotKind::Part(part) => Some(&part.save),
            SlotKind::Lent { .. } => None,
        }
    }

    /// The name that it has in place of its type, if any.
    pub fn stored_label(&self) -> Option<String> {
        let label = match self.kind {
            SlotKind::Resource(initial) | SlotKind::State(_, initial) => initial.name,
            _ => None,
        };
        label_of(self.save(), label)
    }
}

impl Phase<'_> {
    pub fn stored_name(&self) -> String {
        let name = self.syntax.options.save.name.as_ref();
        name.map_or_else(|| spell(&self.syntax.name), LitStr::value)
    }
}

pub(super) fn label_of(save: Option<&Save>, label: Option<&Ident>) -> Option<String> {
    save.and_then(|save| save.name.as_ref()).map(LitStr::value).or_else(|| label.map(spell))
}

impl System<'_> {
    /// Its label or its path, without its plugin and its place.
    pub fn stored_label(&self) -> String {
        let name = match self.callee {
            Callee::Written(Target::Foreign(foreign)) => {
                label_of(Some(&foreign.options.save), None)
            }
            Callee::Written(target) => self.label.clone().or_else(|| target.path().map(spell)),
            Callee::Execute(_) => None,
        };
        name.unwrap_or_else(|| "closure".into())
    }
}

impl Model<'_> {
    pub fn is_saved(&self, slot: &Slot<'_>) -> bool {
        let plugin = self.links.origin(&slot.ty).map(|origin| &self.links.plugins[origin.plugin.0]);
        !matches!(slot.kind, SlotKind::Lent { .. })
            && slot.save().is_none_or(|save| !save.skip)
            && plugin.is_none_or(|plugin| plugin.is_saved)
    }

    pub fn saves_locals_of(&self, system: &System<'_>) -> bool {
        let plugin = system.foreign().map(|foreign| &self.links.plugins[foreign.plugin.0]);
        !system.options.is_unsaved && plugin.is_none_or(|plugin| plugin.is_saved)
    }

    pub fn stored_name(&self, slot: &Slot<'_>) -> String {
        let origin = self.links.origin(&slot.ty);
        let ty = origin.map_or(&slot.name, |origin| &origin.name);
        let name = slot.stored_label().unwrap_or_else(|| without_modules(ty));
        self.with_plugin(origin.map(|origin| origin.plugin), name)
    }

    /// A name that begins with `::` is whole, so that an item can move into a plugin.
    fn with_plugin(&self, plugin: Option<PluginId>, name: String) -> String {
        match (name.strip_prefix("::"), plugin) {
            (Some(whole), _) => whole.into(),
            (None, Some(plugin)) => format!("{}::{name}", self.links.plugins[plugin.0].stored_name),
            (None, None) => name,
        }
    }

    /// Where a system is listed, and as what. The runtime numbers those that are equal.
    pub fn stored_name_of(&self, system: &System<'_>) -> (String, String) {
        let place = match system.place {
            Place::Pass { node, .. } | Place::Condition(node) => {
                let phase = self.phases.iter().find(|phase| node.0 < phase.end.0);
                phase.map(Phase::stored_name).unwrap_or_default()
            }
            Place::Startup => "startup".into(),
            Place::Shutdown => "shutdown".into(),
            Place::Manager => "managers".into(),
            Place::Hook(hook) => match self.declaration.hooks[hook.0].edge {
                Edge::Enter => "enter".into(),
                Edge::Exit => "exit".into(),
            },
            // A command has one handler, whatever that is called.
            Place::Handler(slot) => {
                return (self.stored_name(self.slot(slot)), "handler".into());
            }
            Place::Listener(slot) => self.stored_name(self.slot(slot)),
        };
        let name = self.with_plugin(system.foreign().map(|it| it.plugin), system.stored_label());
        (place, name)
    }

    /// The sorted names of the systems that a condition guards, or nothing for another listing.
    pub fn guarded_by(&self, id: SystemId) -> BTreeSet<String> {
        let Place::Condition(node) = self.systems[id.0].place else { return BTreeSet::new() };
        let names = |guard: &Option<Guard>| {
            guard.as_ref().is_some_and(|guard| guard.conditions().contains(&&id))
        };
        let passes = self.phases.iter().flat_map(|phase| &phase.nodes).filter_map(|(node, it)| {
            if let Node::Pass(pass) = it { Some((*node, pass)) } else { None }
        });
        let Some((_, own)) = passes.clone().find(|&(it, _)| it == node) else {
            return BTreeSet::new();
        };
        let passes = passes.filter(|&(it, pass)| it == node || pass.gate == Some(node));
        let systems =
            passes.flat_map(|(_, pass)| &pass.systems).map(|system| &self.systems[system.0]);
        let guarded = systems.filter(|system| names(&own.guard) || names(&system.guard));
        guarded.map(|system| self.stored_name_of(system).1).collect()
    }

    pub(super) fn check_stored_names(&self, errors: &mut Errors) {
        for (slot, save) in self.slots.iter().filter_map(|slot| Some((slot, slot.save()?))) {
            let checked = match slot.kind {
                SlotKind::Resource(_) => Ok(()),
                SlotKind::State(..) => save.expect_no_item_options(),
                _ => save.expect_no_resource_options(),
            };
            checked.unwrap_or_else(|error| errors.push(error));
        }
        if !self.declaration.header.save || self.declaration.kind == Kind::Plugin {
            return;
        }
        let mut refuse = |at: &dyn quote::ToTokens, what: &str, name: String| {
            let help = "help: give one of them another, with `#[save(name = \"..\")]`";
            errors.at(at, format!("two {what} have the name `{name}` in a save\n{help}"));
        };
        let (mut items, mut phases) = (HashSet::new(), HashSet::new());
        // A recording names what the host sends, even if a save leaves it out.
        let is_named = |slot: &&Slot<'_>| match slot.kind {
            SlotKind::Resource(_) | SlotKind::Lent { .. } => self.is_saved(slot),
            SlotKind::Event(event) => self.is_saved(slot) || event.external,
            SlotKind::Command(_, command) => self.is_saved(slot) || command.external,
            SlotKind::State(..) | SlotKind::Part(_) => true,
        };
        for slot in self.slots.iter().filter(is_named) {
            if !items.insert(self.stored_name(slot)) {
                refuse(&slot.ty, "items", self.stored_name(slot));
            }
        }
        for phase in &self.phases {
            if !phases.insert(phase.stored_name()) {
                refuse(&phase.syntax.name, "phases", phase.stored_name());
            }
        }
    }
}

/// `spawn::Pool<crate::game::Enemy>` becomes `Pool<Enemy>`, so that a type can move.
fn without_modules(ty: &str) -> String {
    let mut pieces = ty.split("::");
    let mut name = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let word = name.trim_end_matches(|c: char| c.is_alphanumeric() || "_$".contains(c)).len();
        if name[word..].starts_with(char::is_uppercase) || name.ends_with('>') {
            name.push_str("::");
        } else {
            name.truncate(word);
        }
        name.push_str(piece);
    }
    name
}

#[test]
fn a_stored_name_has_no_modules() {
    for (written, stored) in [
        ("Score", "Score"),
        ("::std::string::String", "String"),
        ("spawn::Pool<$crate::Enemy>", "Pool<Enemy>"),
        ("(a::B, [c::D; 4])", "(B, [D; 4])"),
        ("<a::B as c::D>::Output", "<B as D>::Output"),
    ] {
        assert_eq!(without_modules(written), stored);
    }
}
