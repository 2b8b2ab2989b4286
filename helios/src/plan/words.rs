//! The phrases that the text and the diagram of a plan have in common.

use core::fmt::{self, Display, Formatter, Write};

use super::Plan;
use crate::blueprint::CommitPoint;
use crate::blueprint::{
    Edge, EventSpec, Guard, Hook, Kind, Mask, NodeId, NodeKind, Overflow, Pass, Phase, Place,
    PluginId, Scope, SlotId, Staged, SystemId, Term,
};

/// Displays whatever the closure writes.
pub(super) fn phrase(write: impl Fn(&mut Formatter<'_>) -> fmt::Result) -> impl Display {
    struct Phrase<F>(F);

    impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Display for Phrase<F> {
        fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }

    Phrase(write)
}

pub(super) fn join(
    items: impl Iterator<Item: Display> + Clone,
    separator: &'static str,
) -> impl Display {
    phrase(move |f| {
        items.clone().enumerate().try_for_each(|(index, item)| {
            write!(f, "{}{item}", if index == 0 { "" } else { separator })
        })
    })
}

fn commit(flags: CommitPoint) -> impl Display {
    phrase(move |f| {
        let (structural, rest) = if flags.contains(CommitPoint::Structural) {
            (Some("Structural"), flags - CommitPoint::Structural)
        } else {
            (None, flags)
        };
        f.write_str("commit(")?;
        let mut separator = "";
        for name in structural.into_iter().chain(rest.iter_names().map(|(name, _)| name)) {
            write!(f, "{}{name}", core::mem::replace(&mut separator, " | "))?;
        }
        f.write_char(')')
    })
}

impl<'a> Plan<'a> {
    pub(super) fn channel_slots(&self) -> impl Iterator<Item = SlotId> + Clone {
        let slots = self.analysis.blueprint.slots;
        let of = move |wanted: fn(&Kind) -> bool| {
            (0..slots.len()).filter(move |&slot| wanted(&slots[slot].kind)).map(SlotId)
        };
        of(|kind| matches!(kind, Kind::Event(_))).chain(of(|kind| matches!(kind, Kind::Command(_))))
    }

    /// A system's name and its condition.
    pub(super) fn entry(&self, id: SystemId) -> impl Display {
        let system = self.analysis.blueprint.systems[id.0];
        phrase(move |f| {
            let held = system.uses.iter().filter(|used| {
                used.access == crate::blueprint::Access::Read && system.holds.contains(&used.slot)
            });
            let mut names =
                held.map(|used| self.analysis.blueprint.slots[used.slot.0].name).peekable();
            if names.peek().is_some() {
                write!(f, "#[hold({})] ", join(names, ", "))?;
            }
            write!(f, "{}{}", system.name, self.guard(system.guard))
        })
    }

    /// A system's name, and the pass that tells it from other listings.
    pub(super) fn listing(&self, id: SystemId) -> impl Display {
        let blueprint = &self.analysis.blueprint;
        phrase(move |f| {
            f.write_str(blueprint.systems[id.0].name)?;
            match blueprint.systems[id.0]
                .place
                .pass()
                .map(|node| (blueprint.nodes[node.0].kind, node))
            {
                Some((NodeKind::Pass(pass), node)) => {
                    write!(f, " (pass {} of {})", pass.number, blueprint.phase_of(node).name)
                }
                _ => Ok(()),
            }
        })
    }

    pub(crate) fn guard(&self, guard: Option<Guard<'_>>) -> impl Display {
        phrase(move |f| {
            let Some(Guard(terms)) = guard else { return Ok(()) };
            f.write_str(" if ")?;
            self.formula(f, &mut terms.iter().copied(), Term::Or)
        })
    }

    /// Writes one whole expression from `terms`, as an operand of `outer`.
    fn formula(
        &self,
        f: &mut Formatter<'_>,
        terms: &mut impl Iterator<Item = Term>,
        outer: Term,
    ) -> fmt::Result {
        let (operator, sign) = match terms.next().ok_or(fmt::Error)? {
            Term::Condition(id) => return f.write_str(self.analysis.blueprint.systems[id.0].name),
            Term::Not => return f.write_char('!').and_then(|()| self.formula(f, terms, Term::Not)),
            Term::And => (Term::And, " && "),
            Term::Or => (Term::Or, " || "),
        };
        let (open, close) =
            if outer == Term::Or || outer == operator { ("", "") } else { ("(", ")") };
        f.write_str(open)?;
        self.formula(f, terms, operator)?;
        f.write_str(sign)?;
        self.formula(f, terms, operator)?;
        f.write_str(close)
    }

    pub(super) fn phase_heading(&self, phase: &Phase<'_>) -> impl Display {
        phrase(move |f| {
            write!(f, "{}{}", phase.name, self.filter(phase.filter))?;
            let Some(steps) = phase.max_steps else { return Ok(()) };
            write!(f, " fixed(max_steps = {steps})")?;
            phase.pace.map_or(Ok(()), |pace| {
                write!(f, " with {}", self.analysis.blueprint.slots[pace.0].name)
            })
        })
    }

    pub(super) fn pass_heading(&self, node: NodeId, pass: &Pass<'_>) -> impl Display {
        phrase(move |f| {
            let parallel = if pass.parallel { "parallel " } else { "" };
            let gap = if pass.filter.is_empty() { "" } else { " " };
            let (filter, guard) = (self.filter(pass.filter), self.guard(pass.guard));
            write!(f, "{parallel}pass {}{gap}{filter}{guard}", pass.number)?;
            let blueprint = &self.analysis.blueprint;
            let Some(staged) = blueprint.plugins.of_node(node) else { return Ok(()) };
            write!(f, " of {}", staged.stage)?;
            match staged.gate.map(|gate| blueprint.nodes[gate.0].kind) {
                Some(NodeKind::Pass(gate)) => write!(f, ", if pass {} ran", gate.number),
                _ => Ok(()),
            }
        })
    }

    pub(super) fn commit(&self, node: NodeId, flags: CommitPoint) -> impl Display {
        phrase(move |f| match self.analysis.blueprint.plugins.of_node(node) {
            Some(Staged { stage, swaps: true, .. }) => {
                write!(
                    f,
                    "{} of {stage}, for its plugin's events",
                    commit(flags | CommitPoint::PassEvents)
                )
            }
            Some(Staged { stage, .. }) => write!(f, "{} of {stage}", commit(flags)),
            None => commit(flags).fmt(f),
        })
    }

    /// A plugin's name, and that of the one that includes it.
    pub(super) fn plugin(&self, id: PluginId) -> impl Display {
        let plugins = self.analysis.blueprint.plugins.list;
        phrase(move |f| {
            f.write_str(plugins[id.0].name)?;
            plugins[id.0]
                .parent
                .map_or(Ok(()), |parent| write!(f, " (in {})", plugins[parent.0].name))
        })
    }

    pub(crate) fn hook_heading(&self, hook: &Hook) -> impl Display {
        let edge = if hook.edge == Edge::Enter { "enter" } else { "exit" };
        phrase(move |f| write!(f, "{edge}({})", self.mask(hook.mask)))
    }

    /// The systems of one group of a parallel pass.
    pub(super) fn group(
        &self,
        pass: &Pass<'_>,
        group: usize,
    ) -> impl Iterator<Item = SystemId> + Clone {
        pass.systems().filter(move |&id| self.analysis.systems[id].group == group).map(SystemId)
    }

    fn filter(&self, masks: &[Mask]) -> impl Display {
        phrase(move |f| match masks {
            [] => Ok(()),
            _ => write!(f, "({})", join(masks.iter().map(|&mask| self.mask(mask)), ", ")),
        })
    }

    pub(crate) fn mask(&self, mask: Mask) -> impl Display {
        let slot = self.analysis.blueprint.slots[self.analysis.blueprint.state_slot(mask.state).0];
        phrase(move |f| {
            let (name, Kind::State(state)) = (slot.name, slot.kind) else { return Ok(()) };
            let variants = |inside: bool| {
                let all = state.variants.iter().enumerate();
                all.filter(move |(bit, _)| (mask.bits >> bit & 1 == 1) == inside)
                    .map(move |(_, variant)| phrase(move |f| write!(f, "{name}::{variant}")))
            };
            match (variants(true).count(), variants(false).count()) {
                (_, 0) => write!(f, "{name}::Any"),
                (0, _) => write!(f, "!{name}::Any"),
                (2.., 1) => write!(f, "!{}", join(variants(false), "")),
                _ => join(variants(true), " | ").fmt(f),
            }
        })
    }

    /// An event or a command, much as it was declared.
    pub(super) fn declaration(&self, slot: SlotId) -> impl Display {
        let slot = self.analysis.blueprint.slots[slot.0];
        phrase(move |f| {
            let (external, kind, capacity, hold, overflow) = match slot.kind {
                Kind::Event(event) => {
                    (event.external, scope(event.scope), event.capacity, event.hold, event.overflow)
                }
                Kind::Command(command) => {
                    (command.external, "command", command.capacity, false, command.overflow)
                }
                _ => return f.write_str(slot.name),
            };
            let external = if external { "extern " } else { "" };
            let hold = if hold { ", hold" } else { "" };
            let overflow = match overflow {
                Overflow::Panic => "",
                Overflow::Drop => ", drop",
                Overflow::Grow => ", grow",
            };
            write!(f, "{external}{kind} {}[{capacity}{hold}{overflow}]", slot.name)?;
            match slot.kind {
                Kind::Event(EventSpec { within: Some(mask), .. }) => {
                    write!(f, " in {}", self.mask(mask))
                }
                _ => Ok(()),
            }
        })
    }

    /// The systems that push to a channel.
    pub(super) fn writers(&self, slot: SlotId) -> impl Iterator<Item = SystemId> + Clone + use<'a> {
        self.users(slot, true)
    }

    /// The systems that read an event, listen to it, or handle a command.
    pub(super) fn receivers(
        &self,
        slot: SlotId,
    ) -> impl Iterator<Item = SystemId> + Clone + use<'a> {
        let called = self
            .analysis
            .blueprint
            .systems_in(Place::Listener(slot))
            .chain(self.analysis.blueprint.systems_in(Place::Handler(slot)));
        self.users(slot, false).chain(called)
    }

    fn users(
        &self,
        slot: SlotId,
        writes: bool,
    ) -> impl Iterator<Item = SystemId> + Clone + use<'a> {
        let systems = self.analysis.blueprint.systems;
        (0..systems.len()).map(SystemId).filter(move |id| {
            let mut uses = systems[id.0].uses.iter();
            uses.any(|used| {
                used.slot == slot
                    && !used.access.is_fact()
                    && (used.access != crate::blueprint::Access::Read) == writes
            })
        })
    }
}

fn scope(scope: Scope) -> &'static str {
    match scope {
        Scope::Pass => "pass",
        Scope::Phase => "phase",
        Scope::Frame => "frame",
        Scope::Stream => "stream",
        Scope::Immediate => "immediate",
    }
}
