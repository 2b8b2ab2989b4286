//! A plan as an indented outline.

use core::fmt::{self, Display, Formatter};

use super::Plan;
use super::words::join;
use crate::blueprint::{
    HookId, Kind, NodeId, NodeKind, Pass, Phase, Place, PluginId, Scope, SlotId, SystemId,
};

impl Display for Plan<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.analysis.blueprint.name)?;
        let plugins = (0..self.analysis.blueprint.plugins.list.len()).map(PluginId);
        write_line(f, "\n  ", "plugins", plugins.map(|id| self.plugin(id)))?;
        for ((name, _), &mask) in
            self.sub_states().zip(self.analysis.blueprint.parents.iter().flatten())
        {
            write!(f, "\n  state {name} in {}", self.mask(mask))?;
        }
        self.write_list(f, "\n  ", "startup", self.analysis.blueprint.systems_in(Place::Startup))?;
        for (id, hook) in self.analysis.blueprint.hooks.iter().enumerate() {
            self.write_list(
                f,
                "\n  ",
                self.hook_heading(hook),
                self.analysis.blueprint.systems_in(Place::Hook(HookId(id))),
            )?;
        }
        for phase in self.analysis.blueprint.phases {
            self.write_phase(f, phase)?;
        }
        self.write_list(
            f,
            "\n  ",
            "shutdown",
            self.analysis.blueprint.systems_in(Place::Shutdown),
        )?;
        self.write_list(f, "\n  ", "managers", self.analysis.blueprint.systems_in(Place::Manager))?;
        self.write_parts(f)?;
        self.write_locals(f)?;
        self.channel_slots().try_for_each(|slot| self.write_channel(f, slot))
    }
}

impl Plan<'_> {
    fn write_parts(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let slots = self.analysis.blueprint.slots;
        let parts = &slots[slots.partition_point(|slot| !matches!(slot.kind, Kind::Part(_)))..];
        slots.iter().enumerate().try_for_each(|(id, whole)| {
            let own = parts.iter().filter(|slot| matches!(slot.kind, Kind::Part(of) if of.0 == id));
            let heading = super::words::phrase(|f| write!(f, "parts of {}", whole.name));
            write_line(f, "\n  ", heading, own.map(|slot| slot.name))
        })
    }

    /// A line for each listing that keeps a `Local`, conditions and handlers among them.
    fn write_locals(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let systems = self.analysis.blueprint.systems.iter().enumerate();
        let mut heading = "\n  Locals";
        systems.filter(|(_, system)| system.locals > 0).try_for_each(|(id, system)| {
            f.write_str(core::mem::take(&mut heading))?;
            write!(f, "\n    {} keeps {}", self.listing(SystemId(id)), system.locals)?;
            write_line(f, ", ", "reset on entering", system.resets.iter().map(|&it| self.mask(it)))
        })
    }

    fn write_phase(&self, f: &mut Formatter<'_>, phase: &Phase<'_>) -> fmt::Result {
        write!(f, "\n  {}", self.phase_heading(phase))?;
        (phase.start.0..phase.end.0).map(NodeId).try_for_each(|node| {
            match self.analysis.blueprint.nodes[node.0].kind {
                NodeKind::Pass(pass) => self.write_pass(f, node, &pass),
                NodeKind::Commit(flags) => write!(f, "\n    {}", self.commit(node, flags)),
                _ => Ok(()),
            }
        })
    }

    fn write_pass(&self, f: &mut Formatter<'_>, node: NodeId, pass: &Pass<'_>) -> fmt::Result {
        write!(f, "\n    {}", self.pass_heading(node, pass))?;
        if pass.parallel {
            (0..self.analysis.group_count(pass)).try_for_each(|group| {
                let heading = super::words::phrase(|f| write!(f, "group {}", group + 1));
                self.write_list(f, "\n      ", heading, self.group(pass, group))
            })
        } else {
            pass.systems().try_for_each(|id| write!(f, "\n      {}", self.entry(SystemId(id))))
        }
    }

    fn write_channel(&self, f: &mut Formatter<'_>, slot: SlotId) -> fmt::Result {
        write!(f, "\n  {}", self.declaration(slot))?;
        let (pushed, received) = match self.analysis.blueprint.slots[slot.0].kind {
            Kind::Event(event) if event.scope == Scope::Immediate => ("written by", "heard by"),
            Kind::Event(_) => ("written by", "read by"),
            _ => ("pushed by", "handled by"),
        };
        let name = |id: SystemId| self.analysis.blueprint.systems[id.0].name;
        write_line(f, "\n    ", pushed, self.writers(slot).map(name))?;
        write_line(f, "\n    ", received, self.receivers(slot).map(name))?;
        self.write_reach(f, slot)
    }

    /// Says which writers reach each reader of an event, unless all do.
    fn write_reach(&self, f: &mut Formatter<'_>, slot: SlotId) -> fmt::Result {
        let Some(event) = self.analysis.blueprint.event(slot) else { return Ok(()) };
        let systems = self.analysis.blueprint.systems;
        let mut readers = self.receivers(slot).filter(|id| systems[id.0].place.pass().is_some());
        let reaches = |writer, reader| self.analysis.reaches(slot, writer, reader);
        if readers.clone().all(|reader| self.writers(slot).all(|writer| reaches(writer, reader))) {
            return Ok(());
        }
        readers.try_for_each(|reader| {
            write!(f, "\n      {} gets it from: ", self.listing(reader))?;
            let writers = self.writers(slot).filter(|&writer| reaches(writer, reader));
            let rest = match (writers.clone().next(), event.external) {
                (Some(_), true) => ", the host",
                (None, true) => "the host",
                (Some(_), false) => "",
                (None, false) => "nothing",
            };
            write!(f, "{}{rest}", join(writers.map(|writer| self.listing(writer)), ", "))
        })
    }

    fn write_list(
        &self,
        f: &mut Formatter<'_>,
        indent: &str,
        heading: impl Display,
        systems: impl Iterator<Item = SystemId> + Clone,
    ) -> fmt::Result {
        write_line(f, indent, heading, systems.map(|id| self.entry(id)))
    }
}

/// Writes nothing for an empty list.
fn write_line(
    f: &mut Formatter<'_>,
    indent: &str,
    heading: impl Display,
    items: impl Iterator<Item: Display> + Clone,
) -> fmt::Result {
    match items.clone().next() {
        Some(_) => write!(f, "{indent}{heading}: {}", join(items, ", ")),
        None => Ok(()),
    }
}
