//! A plan as a Mermaid flowchart.
//!
//! Each phase is a column of its passes and commit points. What a system reads and pushes stands
//! beside its name: an arrow for each would bury a real game's order under its wiring.

use core::fmt::{self, Display, Formatter, Write};

use super::Plan;
use super::escape::Escaped;
use super::words::{join, phrase};
use crate::blueprint::{
    Access, HookId, Kind, NodeId, NodeKind, Pass, Phase, Place, PluginId, SlotId, SystemId,
};

/// Mermaid draws nothing beyond these, unless it is configured to.
const MAX_EDGES: usize = 500;
const MAX_CHARACTERS: usize = 50_000;

/// How much of a loop is shown, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Systems,
    /// What one plugin has in a row is one box or one line.
    FoldedPlugins,
    /// Each phase is one box.
    Phases,
}

pub(super) struct Mermaid<'a>(Plan<'a>, Detail);

impl<'a> Mermaid<'a> {
    /// With as much detail as fits the limits.
    pub(super) fn new(&plan: &Plan<'a>) -> Self {
        let fits = |&detail: &Detail| write!(Size::default(), "{}", Self(plan, detail)).is_ok();
        let detail = [Detail::Systems, Detail::FoldedPlugins].into_iter().find(fits);
        Self(plan, detail.unwrap_or(Detail::Phases))
    }
}

/// Fails once what is written passes a limit.
#[derive(Default)]
struct Size {
    characters: usize,
    edges: usize,
}

impl Write for Size {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // Names are escaped, so each of these is an edge.
        self.edges += ["-->", "==>", "~~~"].iter().filter(|arrow| text.contains(**arrow)).count();
        self.characters += text.len();
        if self.edges < MAX_EDGES && self.characters < MAX_CHARACTERS {
            Ok(())
        } else {
            Err(fmt::Error)
        }
    }
}

impl Display for Mermaid<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let phases = self.0.analysis.blueprint.phases;
        writeln!(
            f,
            "%%{{init: {{\"flowchart\": {{\"wrappingWidth\": 640, \"rankSpacing\": 24}}}}}}%%"
        )?;
        writeln!(f, "flowchart LR")?;
        for (index, phase) in phases.iter().enumerate() {
            self.phase(f, index, phase)?;
        }
        for index in 1..phases.len() {
            writeln!(f, "  phase{} ==> phase{index}", index - 1)?;
        }
        if self.1 < Detail::Phases && self.outside_passes(f)? && !phases.is_empty() {
            writeln!(f, "  phase{} ~~~ outside", phases.len() - 1)?;
        }
        writeln!(f, "  classDef commit fill:#ffe8b3,stroke:#b8860b,color:#000")
    }
}

impl Mermaid<'_> {
    fn phase(&self, f: &mut Formatter<'_>, index: usize, phase: &Phase<'_>) -> fmt::Result {
        let plan = &self.0;
        writeln!(f, "  subgraph phase{index}[\" \"]\n    direction TB")?;
        let mut previous = phase.start.0;
        writeln!(f, "    step{previous}[[\"<b>{}</b>\"]]", Escaped(plan.phase_heading(phase)))?;
        let mut nodes = (phase.start.0..phase.end.0).peekable();
        while let Some(node) = nodes.next().filter(|_| self.1 < Detail::Phases) {
            if let Some(plugin) = self.folded_node(node) {
                let mut last = node;
                while let Some(next) = nodes.next_if(|&next| self.folded_node(next) == Some(plugin))
                {
                    last = next;
                }
                let count =
                    (node..=last).map(|node| match plan.analysis.blueprint.nodes[node].kind {
                        NodeKind::Pass(pass) => pass.count,
                        _ => 0,
                    });
                writeln!(f, "    step{node}[\"{}\"]", self.folded(plugin, count.sum()))?;
                writeln!(f, "    step{} --> step{node}", core::mem::replace(&mut previous, node))?;
                continue;
            }
            match plan.analysis.blueprint.nodes[node].kind {
                NodeKind::Pass(pass) => {
                    writeln!(f, "    step{node}[\"{}\"]", self.pass(NodeId(node), &pass))?;
                }
                NodeKind::Commit(flags) => {
                    writeln!(
                        f,
                        "    step{node}([\"{}\"]):::commit",
                        Escaped(plan.commit(NodeId(node), flags))
                    )?;
                }
                _ => continue,
            }
            writeln!(f, "    step{} --> step{node}", core::mem::replace(&mut previous, node))?;
        }
        writeln!(f, "  end")
    }

    fn folded_node(&self, node: usize) -> Option<PluginId> {
        self.fold(
            self.0.analysis.blueprint.plugins.of_node(NodeId(node)).map(|staged| staged.plugin),
        )
    }

    /// The plugin that stands for a part of this one, if plugins are folded.
    fn fold(&self, plugin: Option<PluginId>) -> Option<PluginId> {
        let plugins = &self.0.analysis.blueprint.plugins;
        plugin.filter(|_| self.1 == Detail::FoldedPlugins).map(|plugin| plugins.outermost(plugin))
    }

    fn folded(&self, plugin: PluginId, systems: usize) -> impl Display {
        let name = Escaped(self.0.analysis.blueprint.plugins.list[plugin.0].name);
        phrase(move |f| {
            write!(f, "<b>{name}</b>: {systems} system{}", if systems == 1 { "" } else { "s" })
        })
    }

    fn pass(&self, node: NodeId, pass: &Pass<'_>) -> impl Display {
        let plan = &self.0;
        phrase(move |f| {
            write!(f, "<b>{}</b>", Escaped(plan.pass_heading(node, pass)))?;
            if !pass.parallel {
                return self.lines(pass.systems().map(SystemId)).fmt(f);
            }
            (0..plan.analysis.group_count(pass)).try_for_each(|group| {
                write!(f, "<br><b>group {}</b>{}", group + 1, self.lines(plan.group(pass, group)))
            })
        })
    }

    /// One more column, for the systems that flushes and state changes run. Returns whether there
    /// are any.
    fn outside_passes(&self, f: &mut Formatter<'_>) -> Result<bool, fmt::Error> {
        let plan = &self.0;
        let mut count = 0;
        let mut node = |heading: &dyn Display, belongs: &dyn Fn(Place) -> bool| {
            let all = (0..plan.analysis.blueprint.systems.len()).map(SystemId);
            let systems = all.filter(|id| belongs(plan.analysis.blueprint.systems[id.0].place));
            if systems.clone().next().is_none() {
                return Ok(());
            }
            if count == 0 {
                writeln!(f, "  subgraph outside[\" \"]\n    direction TB")?;
            }
            let (heading, lines) = (Escaped(heading), self.lines(systems));
            writeln!(f, "    outside{count}[\"<b>{heading}</b>{lines}\"]")?;
            count += 1;
            if count > 1 {
                writeln!(f, "    outside{} ~~~ outside{}", count - 2, count - 1)?;
            }
            Ok(())
        };
        node(&"startup", &|place| place == Place::Startup)?;
        for (id, hook) in plan.analysis.blueprint.hooks.iter().enumerate() {
            node(&plan.hook_heading(hook), &|place| place == Place::Hook(HookId(id)))?;
        }
        node(&"shutdown", &|place| place == Place::Shutdown)?;
        node(&"in a flush: handlers", &|place| matches!(place, Place::Handler(_)))?;
        node(&"then managers", &|place| place == Place::Manager)?;
        node(&"then listeners", &|place| matches!(place, Place::Listener(_)))?;
        if count > 0 {
            writeln!(f, "  end")?;
        }
        Ok(count > 0)
    }

    /// A line for each system, with what it receives and what it pushes.
    fn lines(&self, systems: impl Iterator<Item = SystemId> + Clone) -> impl Display {
        let line = move |id: SystemId| {
            phrase(move |f| {
                let system = &self.0.analysis.blueprint.systems[id.0];
                let with = |accesses: &'static [Access]| {
                    let uses = system.uses.iter().filter(|used| accesses.contains(&used.access));
                    uses.map(|used| used.slot)
                };
                let payload = match system.place {
                    Place::Handler(slot) | Place::Listener(slot) => Some(slot),
                    _ => None,
                };
                write!(f, "<br>{}", Escaped(self.0.entry(id)))?;
                self.traffic(f, '←', payload.into_iter().chain(with(&[Access::Read])))?;
                self.traffic(f, '→', with(&[Access::Write, Access::Command, Access::Request]))
            })
        };
        let owner =
            move |id: &SystemId| self.fold(self.0.analysis.blueprint.plugins.of_system(*id));
        phrase(move |f| {
            let mut systems = systems.clone().peekable();
            while let Some(id) = systems.next() {
                let Some(plugin) = owner(&id) else {
                    line(id).fmt(f)?;
                    continue;
                };
                let more =
                    core::iter::from_fn(|| systems.next_if(|next| owner(next) == Some(plugin)));
                write!(f, "<br>{}", self.folded(plugin, 1 + more.count()))?;
            }
            Ok(())
        })
    }

    fn traffic(
        &self,
        f: &mut Formatter<'_>,
        arrow: char,
        slots: impl Iterator<Item = SlotId> + Clone,
    ) -> fmt::Result {
        if slots.clone().next().is_none() {
            return Ok(());
        }
        let names = slots.map(|slot| {
            let slot = self.0.analysis.blueprint.slots[slot.0];
            let prefix = if let Kind::State(_) = slot.kind { "next " } else { "" };
            phrase(move |f| write!(f, "{prefix}{}", slot.name))
        });
        write!(f, " <i>{arrow} {}</i>", Escaped(join(names, ", ")))
    }
}
