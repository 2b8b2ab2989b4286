//! Numbers the steps of the phases, and the systems and conditions of their passes.

use std::collections::{HashMap, HashSet};

use syn::{Expr, ExprLit, Lit};

use super::order::{Crossing, Labels, PassIndex};
use super::{Callee, Model, Node, NodeId, Options, Pass, Phase, PhaseId, Place, System, SystemId};
use crate::errors::Errors;
use crate::limits::MAX_HZ;
use crate::spelling::{Extent, spell};
use crate::syntax::{self, Allow, Export, Position, Rate, Target};

impl<'a> Model<'a> {
    pub(super) fn add_phases(&mut self, errors: &mut Errors) {
        let declaration = self.declaration;
        check_phases(&declaration.phases, errors);
        let mut labels = Labels::collect(declaration);
        let (mut last_node, mut passes) = (NodeId::FRAME_START, 0);
        let mut next_node = || {
            last_node.0 += 1;
            last_node
        };
        for syntax in &declaration.phases {
            let filter = syntax.filter.iter().map(|mask| self.add_mask(mask)).collect();
            let options = self.add_options(&Options::default(), &syntax.options);
            let (start, passes_before) = (next_node(), passes);
            let mut nodes = Vec::new();
            for node in &syntax.nodes {
                let id = next_node();
                nodes.push(match node {
                    syntax::Node::Commit(commit) => (id, Node::Commit(commit)),
                    syntax::Node::Pass(pass) => {
                        let order = labels.order(PassIndex(passes), &pass.entries, errors);
                        labels.crossings.extend(foreign_crossings(pass, passes));
                        passes += 1;
                        self.passes.push(id);
                        (
                            id,
                            Node::Pass(self.add_pass(
                                pass,
                                id,
                                passes - passes_before,
                                &order,
                                &options,
                            )),
                        )
                    }
                });
            }
            nodes.extend(syntax.fixed.as_ref().map(|_| (next_node(), Node::End)));
            self.phases.push(Phase {
                id: PhaseId(self.phases.len()),
                syntax,
                filter,
                start,
                nodes,
                end: next_node(),
            });
        }
        self.frame_end = next_node();
        self.crossings = labels.crossings;
        // Only a forged outline names a pass that is not there.
        self.crossings.retain(|crossing| crossing.others.iter().all(|other| other.0 < passes));
    }

    /// `order` has each entry's index in run order, with the indices of its predecessors.
    fn add_pass(
        &mut self,
        pass: &'a syntax::Pass,
        node: NodeId,
        number: usize,
        order: &[(usize, Vec<usize>)],
        of_phase: &Options,
    ) -> Pass {
        let filter = pass.filter.iter().map(|mask| self.add_mask(mask)).collect();
        let of_pass = self.add_options(of_phase, &pass.options);
        let options: Vec<_> =
            pass.entries.iter().map(|entry| self.add_options(&of_pass, &entry.options)).collect();
        let (first_condition, mut known) = (self.systems.len(), HashMap::new());
        let mut add_guard = |guard: &'a syntax::Guard, allow: Allow, options: &Options| {
            let mut index = 0;
            guard.formula.map(&mut |target| {
                index += 1;
                let id = self.add_condition(target, (guard.position, index), node, &mut known);
                let condition = &mut self.systems[id.0];
                condition.allow = condition.allow.or(allow).or(pass.allow);
                condition.is_operand |= guard.is_on_stage || guard.formula.lone().is_none();
                condition.options.add(options);
                id
            })
        };
        let guard = pass.guard.as_ref().map(|guard| add_guard(guard, Allow::default(), &of_pass));
        let entries = order.iter().map(|(index, _)| (&pass.entries[*index], &options[*index]));
        let guards: Vec<_> = entries
            .map(|(entry, options)| {
                entry.guard.as_ref().map(|guard| add_guard(guard, entry.allow, options))
            })
            .collect();
        let conditions = (first_condition..self.systems.len()).map(SystemId).collect();

        let mut ids = vec![SystemId(0); order.len()];
        let mut systems = Vec::new();
        for ((index, predecessors), guard) in order.iter().zip(guards) {
            let mut system = System::listed(
                &pass.entries[*index],
                Place::Pass { node, parallel: pass.parallel },
            );
            system.allow = system.allow.or(pass.allow);
            system.guard = guard;
            system.options.clone_from(&options[*index]);
            system.after = predecessors.iter().map(|&predecessor| ids[predecessor]).collect();
            ids[*index] = self.add_system(system);
            systems.push(ids[*index]);
        }
        let staged = pass.staged.as_ref();
        let gate = staged.and_then(|staged| staged.gate).map(|distance| NodeId(node.0 - distance));
        let is_gate = staged.is_some_and(|staged| staged.is_gate);
        Pass { number, parallel: pass.parallel, filter, gate, is_gate, guard, conditions, systems }
    }

    /// Within a pass one path is one condition. Each closure and each call is one of its own.
    fn add_condition(
        &mut self,
        target: &'a Target,
        written_at: (Position, usize),
        node: NodeId,
        known: &mut HashMap<Condition, SystemId>,
    ) -> SystemId {
        let add = || {
            let (callee, place) = (Callee::Written(target), Place::Condition(node));
            self.add_system(System::new(
                target.name(),
                callee,
                Extent::of(target),
                place,
                Allow::default(),
            ))
        };
        let condition = match target {
            Target::Function(path) | Target::Type(path) => Condition::Path(spell(path)),
            Target::Closure(_) | Target::Call(..) => Condition::WrittenAt(written_at),
            Target::Foreign(foreign) => Condition::Foreign(foreign.export),
        };
        *known.entry(condition).or_insert_with(add)
    }
}

/// What tells the conditions of a pass apart.
#[derive(PartialEq, Eq, Hash)]
enum Condition {
    Path(String),
    /// The entries of a placed list have copies of one guard.
    WrittenAt((Position, usize)),
    Foreign(Export),
}

fn foreign_crossings(pass: &syntax::Pass, index: usize) -> impl Iterator<Item = Crossing> {
    pass.staged.iter().flat_map(move |staged| {
        staged.crossings.iter().filter_map(move |crossing| {
            let start = index.checked_sub(crossing.pass)?;
            let others = crossing.others.iter().map(|other| PassIndex(start + other)).collect();
            Some(Crossing {
                pass: PassIndex(index),
                others,
                label: staged.extent,
                error: crossing.error.clone(),
            })
        })
    })
}

fn check_phases(phases: &[syntax::Phase], errors: &mut Errors) {
    const STANDARD: [&str; 3] = ["pre", "main", "post"];
    let (mut names, mut ranks) = (HashSet::new(), Vec::new());
    for syntax::Phase { name, fixed, stage, .. } in phases {
        let rank = STANDARD.iter().position(|standard| name == standard);
        if let Some(stage) = stage {
            if stage.form != syntax::Form::Disabled && !names.insert(name) {
                errors.at(
                    name,
                    format!(
                        "the stage `{name}` is declared twice\nhelp: join the two, or rename one"
                    ),
                );
            }
        } else if !names.insert(name) {
            let help = "help: join the two, or name one with `phase NAME { .. }`";
            errors.at(name, format!("the phase `{name}` is declared twice\n{help}"));
        } else if let Some(&later) = rank.and_then(|rank| ranks.iter().find(|&&it| it > rank)) {
            let later: &str = STANDARD[later];
            let help = format!("help: move `{name}` before `{later}`");
            errors.at(name, format!("phases out of order: `pre`, `main` and `post` run as written, and must keep that order\n{help}"));
        }
        ranks.extend(rank);
        if let Some(syntax::Fixed {
            rate: Rate::Hz(Expr::Lit(ExprLit { lit: Lit::Int(hz), .. })),
            ..
        }) = fixed
            && !matches!(hz.base10_parse::<u32>(), Ok(1..=MAX_HZ))
        {
            errors.at(hz, "`hz` is the number of steps in a second\nhelp: give a rate from 1 to 1_000_000_000");
        }
    }
}
