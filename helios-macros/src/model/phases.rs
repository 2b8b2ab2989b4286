//! Numbers the steps of the phases, and the systems and conditions of their passes.

use std::collections::{HashMap, HashSet};

use syn::{Expr, ExprLit, Lit};

use super::order::{Labels, PassIndex};
use super::{Callee, Model, Node, NodeId, Options, Pass, Phase, PhaseId, Place, System, SystemId};
use crate::errors::Errors;
use crate::limits::MAX_HZ;
use crate::spelling::{Extent, spell};
use crate::syntax::{self, Allow, Rate, Target};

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
                    syntax::Node::Commit(flags) => (id, Node::Commit(flags)),
                    syntax::Node::Pass(pass) => {
                        let order = labels.order(PassIndex(passes), &pass.entries, errors);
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
        let (first_condition, mut by_path) = (self.systems.len(), HashMap::new());
        let mut add_guard = |guard: &'a syntax::Guard, allow: Allow, options: &Options| {
            guard.formula.map(&mut |target| {
                let id = self.add_condition(target, node, &mut by_path);
                let condition = &mut self.systems[id.0];
                condition.allow = condition.allow.or(allow).or(pass.allow);
                condition.is_operand |= guard.formula.lone().is_none();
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
            system.pass_entry = Some(&pass.entries[*index]);
            system.after = predecessors.iter().map(|&predecessor| ids[predecessor]).collect();
            ids[*index] = self.add_system(system);
            systems.push(ids[*index]);
        }
        Pass { number, parallel: pass.parallel, filter, guard, conditions, systems }
    }

    /// Within a pass one path is one condition. Each closure and each call is one of its own.
    fn add_condition(
        &mut self,
        target: &'a Target,
        node: NodeId,
        by_path: &mut HashMap<String, SystemId>,
    ) -> SystemId {
        let mut add = || {
            let (callee, place) = (Callee::Written(target), Place::Condition(node));
            self.add_system(System::new(
                target.name(),
                callee,
                Extent::of(target),
                place,
                Allow::default(),
            ))
        };
        match target {
            Target::Function(path) | Target::Type(path) => {
                *by_path.entry(spell(path)).or_insert_with(add)
            }
            Target::Closure(_) | Target::Call(..) => add(),
        }
    }
}

fn check_phases(phases: &[syntax::Phase], errors: &mut Errors) {
    const STANDARD: [&str; 3] = ["pre", "main", "post"];
    let (mut names, mut ranks) = (HashSet::new(), Vec::new());
    for syntax::Phase { name, fixed, .. } in phases {
        let rank = STANDARD.iter().position(|standard| name == standard);
        if !names.insert(name) {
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
