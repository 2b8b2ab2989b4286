//! Puts findings into words. The compile errors and the dynamic loop's errors are these texts.

mod templates;

use super::finding::{Finding, Miss, Pair, Side};
use super::message::Message;
use crate::analysis::Analysis;

use crate::blueprint::{
    Dialect, Edge, Kind, NodeId, NodeKind, Place, Scope, SlotId, StateId, SystemId,
};
use crate::util::each;

/// The error at one listed system, if it has one.
pub(crate) const fn explain(
    analysis: &Analysis<'_>,
    system: SystemId,
    dialect: Dialect,
) -> Option<Message> {
    let Some(finding) = analysis.systems[system.0].finding else { return None };
    let mut facts = Facts::about(analysis, SlotId::TIME, system, dialect);
    match finding {
        Finding::Parameter(misuse, slot) => {
            facts.pair.event = slot;
            facts.write(templates::misuse(misuse));
        }
        Finding::Unwritten(event) => {
            facts.pair.event = event;
            facts.write(templates::headline(Side::Reader));
            facts.write(templates::UNWRITTEN);
            facts.write(templates::ALLOW_READER);
        }
        Finding::WriterNeverRuns(event, writer) => {
            (facts.pair.event, facts.pair.writer) = (event, writer);
            facts.write(templates::headline(Side::Reader));
            facts.write(match analysis.blueprint.systems[writer.0].place {
                Place::Shutdown => templates::WRITER_IN_SHUTDOWN,
                _ => templates::WRITER_NEVER_RUNS,
            });
            facts.write(templates::ALLOW_READER);
        }
        Finding::Missed(side, pair, miss) => {
            (facts.pair, facts.miss) = (pair, miss);
            let scope = match analysis.blueprint.event(pair.event) {
                Some(event) => event.scope,
                None => Scope::Pass,
            };
            facts.write(templates::headline(side));
            facts.write(templates::whereabouts(side));
            facts.write(templates::miss(miss, scope));
            facts.write(templates::escape(side));
        }
    }
    Some(facts.message)
}

/// The error in one channel's declaration, if it has one.
pub(crate) const fn explain_declaration(
    analysis: &Analysis<'_>,
    slot: SlotId,
    dialect: Dialect,
) -> Option<Message> {
    let (Kind::Event(_) | Kind::Command(_)) = analysis.blueprint.slots[slot.0].kind else {
        return None;
    };
    let facts = &analysis.slots[slot.0];
    let template = match (facts.shape.capacity, facts.is_too_large, facts.shape.counts_steps) {
        (0, ..) => templates::ZERO_CAPACITY,
        (_, true, false) => templates::IMPOSSIBLE_CAPACITY,
        (_, true, true) => templates::IMPOSSIBLE_STEPS,
        (_, false, _) => return None,
    };
    Some(about_slot(analysis, slot, template, dialect))
}

/// The error in a `#[hold(..)]` of this event, if it has one.
pub(crate) const fn explain_hold(
    analysis: &Analysis<'_>,
    slot: SlotId,
    dialect: Dialect,
) -> Option<Message> {
    match analysis.blueprint.event(slot) {
        Some(event) if !event.scope.crosses_frames() => {
            Some(about_slot(analysis, slot, templates::CANNOT_HOLD, dialect))
        }
        _ => None,
    }
}

const fn about_slot(
    analysis: &Analysis<'_>,
    slot: SlotId,
    template: &str,
    dialect: Dialect,
) -> Message {
    let mut facts = Facts::about(analysis, slot, SystemId(0), dialect);
    facts.write(template);
    facts.message
}

/// What a template's `<<placeholders>>` stand for. A lone system is both reader and writer.
struct Facts<'a> {
    analysis: &'a Analysis<'a>,
    pair: Pair,
    miss: Miss,
    dialect: Dialect,
    message: Message,
}

impl<'a> Facts<'a> {
    const fn about(
        analysis: &'a Analysis<'a>,
        event: SlotId,
        system: SystemId,
        dialect: Dialect,
    ) -> Self {
        let pair = Pair {
            event,
            writer: system,
            pushed_at: NodeId(0),
            reader: system,
            read_at: NodeId(0),
        };
        Self { analysis, pair, miss: Miss::NoCommit, dialect, message: Message::EMPTY }
    }

    const fn write(&mut self, template: &str) {
        self.expand(template.as_bytes());
    }

    const fn expand(&mut self, mut rest: &[u8]) {
        while let [byte, tail @ ..] = rest {
            rest = tail;
            if *byte == b'<' && matches!(tail, [b'<', b'a'..=b'z', ..]) {
                let (placeholder, after) = split(tail.split_at(1).1, b">>");
                self.fill(placeholder);
                rest = after;
            } else if let (b'{', [b'{', inside @ ..]) = (*byte, tail) {
                let (both, after) = split(inside, b"}}");
                let (declared, built) = split(both, b"~");
                self.expand(if matches!(self.dialect, Dialect::Macro) { declared } else { built });
                rest = after;
            } else {
                self.message.push_byte(*byte);
            }
        }
    }

    const fn fill(&mut self, placeholder: &[u8]) {
        let (blueprint, pair) = (&self.analysis.blueprint, self.pair);
        let text = match placeholder {
            b"type" => blueprint.slots[pair.event.0].name,
            b"system" | b"reader" => blueprint.systems[pair.reader.0].name,
            b"writer" => blueprint.systems[pair.writer.0].name,
            b"reader phase" => blueprint.phase_of(pair.read_at).name,
            b"writer phase" => blueprint.phase_of(pair.pushed_at).name,
            b"counted phase" => blueprint.phases[self.analysis.counts_for(pair.pushed_at).0].name,
            b"fed phase" => blueprint.phases[self.analysis.nodes[pair.pushed_at.0].feeds.0].name,
            b"feeding phase" => {
                let reader_phase = blueprint.nodes[pair.read_at.0].phase;
                blueprint.phases[blueprint.phase_after(reader_phase, blueprint.phases.len() - 1).0]
                    .name
            }
            b"flush flag" => match blueprint.systems[pair.writer.0].place {
                Place::Manager => "FlushManagers",
                _ => "FlushCommands",
            },
            b"host scope" => match blueprint.event(pair.event) {
                Some(event) if matches!(event.scope, Scope::Stream) => "stream",
                _ => "frame",
            },
            b"command" => match blueprint.systems[pair.writer.0].place {
                Place::Handler(command) => blueprint.slots[command.0].name,
                _ => unreachable!(),
            },
            b"whole" => match blueprint.slots[pair.event.0].kind {
                Kind::Part(whole) => blueprint.slots[whole.0].name,
                _ => unreachable!(),
            },
            b"role" => return self.write(role(self.analysis, pair.writer)),
            b"pushed at" => return self.site(pair.pushed_at),
            b"read at" => return self.site(pair.read_at),
            _ => match (placeholder, self.miss) {
                (b"commit", Miss::CommitLacksFlag(node) | Miss::CommitOfPlugin(node)) => {
                    return self.commit(node);
                }
                (b"commit", Miss::SwappedAway) => {
                    return self.commit(self.analysis.second_swap(pair));
                }
                (b"writer states", Miss::FiltersExclude(state) | Miss::DiscardedBetween(state)) => {
                    return self.states(pair.pushed_at, state);
                }
                (
                    b"reader states",
                    Miss::FiltersExclude(state)
                    | Miss::DiscardedBetween(state)
                    | Miss::DiscardedWithHook(state),
                ) => {
                    return self.states(pair.read_at, state);
                }
                _ => unreachable!(),
            },
        };
        self.message.push(text);
    }

    const fn site(&mut self, node: NodeId) {
        match self.analysis.blueprint.nodes[node.0].kind {
            NodeKind::Startup => self.message.push("during start-up, before"),
            NodeKind::FrameStart => self.message.push("when a state changes just before"),
            NodeKind::Pass(pass) => {
                self.message.push("in pass ");
                self.message.push_number(pass.number);
                self.message.push(" of");
            }
            NodeKind::Commit(_) => {
                self.message.push("at ");
                return self.commit(node);
            }
            NodeKind::StepEnd => self.message.push("at the end of each step of"),
            NodeKind::PhaseEnd => self.message.push("in the flush that ends"),
            NodeKind::PhaseStart | NodeKind::FrameEnd => unreachable!(),
        }
        self.phase(node);
    }

    const fn commit(&mut self, node: NodeId) {
        let blueprint = &self.analysis.blueprint;
        let (mut after_pass, mut commits) = (None, 0);
        each!(earlier in blueprint.phase_of(node).start.0, node.0 => {
            match blueprint.nodes[earlier].kind {
                NodeKind::Pass(pass) => (after_pass, commits) = (Some(pass.number), 0),
                NodeKind::Commit(_) => commits += 1,
                _ => {}
            }
        });
        if commits == 0 {
            self.message.push("the commit");
        } else {
            self.message.push("commit ");
            self.message.push_number(commits + 1);
        }
        if let Some(number) = after_pass {
            self.message.push(" after pass ");
            self.message.push_number(number);
            self.message.push(" of");
        } else {
            self.message.push(" at the start of");
        }
        self.phase(node);
    }

    const fn phase(&mut self, node: NodeId) {
        self.message.push(" `");
        self.message.push(self.analysis.blueprint.phase_of(node).name);
        self.message.push("`");
        if let Some(staged) = self.analysis.blueprint.plugins.of_node(node) {
            self.message.push(" (stage `");
            self.message.push(staged.stage);
            self.message.push("`)");
        }
    }

    const fn states(&mut self, node: NodeId, state: StateId) {
        let blueprint = &self.analysis.blueprint;
        let slot = &blueprint.slots[blueprint.state_slot(state).0];
        let Kind::State(spec) = slot.kind else { unreachable!() };
        let bits @ 1.. = self.analysis.admitted_at(node, state) else {
            return self.message.push("no state at all");
        };
        let mut separator = "`";
        each!(variant in 0, spec.variants.len() => {
            if bits & (1 << variant) != 0 {
                let parts = [separator, slot.name, "::", spec.variants[variant]];
                each!(text in parts.as_slice() => { self.message.push(text) });
                separator = " | ";
            }
        });
        self.message.push("`");
    }
}

/// What stands before and after the first `sign`, which no other use of its first byte precedes.
const fn split<'t>(text: &'t [u8], sign: &[u8]) -> (&'t [u8], &'t [u8]) {
    let mut end = 0;
    while text[end] != sign[0] {
        end += 1;
    }
    (text.split_at(end).0, text.split_at(end + sign.len()).1)
}

/// What kind of system this is, to follow its name. Nothing for a system in a pass.
const fn role(analysis: &Analysis<'_>, system: SystemId) -> &'static str {
    match analysis.blueprint.systems[system.0].place {
        Place::Pass(_) | Place::Condition(_) => "",
        Place::Startup => ", a start-up system,",
        Place::Shutdown => ", a shutdown system,",
        Place::Manager => ", a manager,",
        Place::Handler(_) => ", the handler of `<<command>>`,",
        Place::Listener(_) => ", a listener,",
        Place::Hook(hook) => match analysis.blueprint.hooks[hook.0].edge {
            Edge::Enter => ", an `enter` hook,",
            Edge::Exit => ", an `exit` hook,",
        },
    }
}
