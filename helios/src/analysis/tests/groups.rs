//! The graph of a parallel pass, against the definition of a conflict.

use std::vec::Vec;

use proptest::collection::vec as several;
use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::analysis::Analysis;
use crate::analysis::tables::OwnedTables;
use crate::blueprint::{
    Access, Blueprint, CommandSpec, EventSpec, Kind, Node, NodeId, NodeKind, Pass, Phase, PhaseId,
    Place, Scope, Slot, SlotId, StateId, StateSpec, System, SystemId, Tag, Use,
};

const STATE: usize = 3;

fn slots() -> Vec<Slot> {
    let command =
        |tag| Kind::Command(CommandSpec { external: true, ..CommandSpec::new::<()>(Tag(tag), 1) });
    let event = Kind::Event(EventSpec { external: true, ..EventSpec::new::<()>(Scope::Frame, 1) });
    let state = Kind::State(StateSpec { id: StateId(0), variants: &["A"] });
    [Kind::Time, Kind::Resource, Kind::Resource, state, event, command(0), command(1)]
        .map(|kind| Slot { name: "T", kind })
        .to_vec()
}

fn uses() -> impl Strategy<Value = Vec<Use>> {
    use Access::{Borrow, BorrowMut, Command, Read, Request, Write};
    let all = [
        (1, Borrow),
        (1, BorrowMut),
        (2, Borrow),
        (2, BorrowMut),
        (STATE, Borrow),
        (STATE, Request),
        (4, Read),
        (4, Write),
        (5, Command),
        (6, Command),
    ];
    subsequence(all.map(|(slot, access)| Use { slot: SlotId(slot), access }).to_vec(), 0..=3)
}

fn conflict(a: &[Use], b: &[Use]) -> bool {
    let clash = |a: &Use, b: &Use| match (a.access, b.access) {
        (Access::BorrowMut, _) | (_, Access::BorrowMut) => true,
        (Access::Borrow | Access::Read, _) => false,
        (a, b) => a == b,
    };
    a.iter().any(|a| b.iter().any(|b| a.slot == b.slot && clash(a, b)))
}

fn successors(analysis: &Analysis<'_>, system: usize) -> impl Iterator<Item = usize> {
    let first = analysis.systems[system].successors;
    core::iter::successors(first, |edge| analysis.edges[edge.0].next)
        .map(|edge| analysis.edges[edge.0].to.0)
}

fn leads(analysis: &Analysis<'_>, from: usize, to: usize) -> bool {
    from == to || successors(analysis, from).any(|next| leads(analysis, next, to))
}

#[test]
fn each_system_waits_for_all_that_it_conflicts_with_and_no_other() {
    let members =
        several((uses(), proptest::option::weighted(0.2, any::<prop::sample::Index>())), 1..8);
    let result = super::runner(2000).run(&members, |members| {
        // The same pass twice, since nothing of the first may leak into the second.
        let count = members.len();
        let after = |id: usize| {
            let earlier = members[id % count].1.filter(|_| !id.is_multiple_of(count));
            earlier.map(|index| SystemId(id - id % count + index.index(id % count)))
        };
        let after: Vec<_> = (0..2 * count).map(after).collect();
        let system = |id: usize| {
            let (place, uses) =
                (Place::Pass(NodeId(3 + id / count)), members[id % count].0.as_slice());
            System { after: after[id].as_slice(), ..System::new("s", place, uses) }
        };
        let systems: Vec<_> = (0..2 * count).map(system).collect();
        let pass = |first| {
            NodeKind::Pass(Pass {
                number: 1,
                filter: &[],
                guard: None,
                parallel: true,
                first: SystemId(first),
                count,
            })
        };
        let kinds = [
            NodeKind::Startup,
            NodeKind::FrameStart,
            NodeKind::PhaseStart,
            pass(0),
            pass(count),
            NodeKind::PhaseEnd,
            NodeKind::FrameEnd,
        ];
        let nodes = kinds.map(|kind| Node { phase: PhaseId(0), kind });
        let phases = [Phase {
            name: "main",
            filter: &[],
            max_steps: None,
            pace: None,
            start: NodeId(2),
            end: NodeId(5),
        }];
        let blueprint = Blueprint {
            plugins: crate::blueprint::Plugins::NONE,
            no_alloc: false,
            parents: &[],
            name: "",
            slots: &slots(),
            phases: &phases,
            nodes: &nodes,
            hooks: &[],
            systems: &systems,
        };
        let tables = OwnedTables::new(blueprint);
        let analysis = tables.analysis(blueprint);
        let facts = analysis.systems;
        for (id, system) in systems.iter().enumerate() {
            let earlier = id - id % count..id;
            let blocks = |&other: &usize| {
                conflict(system.uses, systems[other].uses) || after[id] == Some(SystemId(other))
            };
            let expected = earlier
                .clone()
                .filter(blocks)
                .map(|other| facts[other].group + 1)
                .max()
                .unwrap_or(0);
            prop_assert_eq!(facts[id].group, expected);
            for other in earlier.clone().filter(blocks) {
                prop_assert!(leads(&analysis, other, id), "{id} does not wait for {other}");
            }
            let direct = earlier
                .clone()
                .flat_map(|other| successors(&analysis, other).map(move |to| (other, to)));
            let direct: Vec<_> =
                direct.filter(|&(_, to)| to == id).map(|(other, _)| other).collect();
            prop_assert!(direct.iter().all(blocks), "{id} waits in vain");
            prop_assert_eq!(facts[id].predecessors, direct.len());
            let pushes_commands = system.uses.iter().any(|used| used.access == Access::Command);
            let logs_taken = earlier.filter(|&other| facts[other].side_log.is_some()).count();
            prop_assert_eq!(facts[id].side_log, pushes_commands.then_some(logs_taken));
        }
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
}
