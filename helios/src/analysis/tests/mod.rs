//! Compares the checker with a brute-force simulation, on random loops.

mod groups;
mod journey;
mod simulation;
mod sketch;
mod warnings;

use std::collections::BTreeSet;
use std::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::check::{Finding, Side, explain};
use crate::analysis::Analysis;
use crate::analysis::tables::OwnedTables;
use crate::blueprint::{
    Access, Allow, Blueprint, EventSpec, NodeId, Place, Scope, System, SystemId,
};
use journey::{Journey, Push};
use simulation::Simulation;
use sketch::{EVENT, Sketch};

/// Runs `cases` loops, or in proportion more if `PROPTEST_CASES` is above its default.
fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config {
        cases: cases * Config::default().cases.div_ceil(256),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

fn users(blueprint: &Blueprint<'_>, access: Access) -> impl Iterator<Item = usize> {
    let uses = move |system: &System<'_>| {
        system.uses.iter().any(|used| used.slot == EVENT && used.access == access)
    };
    (0..blueprint.systems.len()).filter(move |&id| uses(&blueprint.systems[id]))
}

/// What the checker says of each system, but for the errors that are already `allowed`.
#[derive(Default)]
struct Verdicts {
    starved: BTreeSet<usize>,
    lost: BTreeSet<usize>,
    partly_lost: BTreeSet<usize>,
}

fn verdicts<'a>(
    blueprint: Blueprint<'a>,
    allowed: &Verdicts,
    causes: &mut BTreeSet<u8>,
) -> Verdicts {
    let allow = |(id, system): (usize, &System<'a>)| System {
        allow: Allow {
            empty_readers: allowed.starved.contains(&id),
            lost_events: allowed.lost.contains(&id),
            ..Allow::NOTHING
        },
        ..*system
    };
    let systems: Vec<_> = blueprint.systems.iter().enumerate().map(allow).collect();
    let blueprint = Blueprint { systems: &systems, ..blueprint };
    let tables = OwnedTables::new(blueprint);
    let analysis = tables.analysis(blueprint);
    let mut verdicts = Verdicts::default();
    for (id, facts) in analysis.systems.iter().enumerate() {
        verdicts.partly_lost.extend(facts.partly_lost.map(|_| id));
        let Some(finding) = facts.finding else { continue };
        #[cfg(feature = "dynamic")]
        assert_suits_the_builder(
            explain(&analysis, SystemId(id), crate::blueprint::Dialect::Builder).unwrap().as_str(),
        );
        let message = explain(&analysis, SystemId(id), crate::blueprint::Dialect::Macro).unwrap();
        assert!(message.as_str().contains("`Hit`") && message.as_str().contains("\nhelp:"));
        if let Finding::Missed(_, _, miss) = finding {
            causes.insert(miss.distance());
        }
        match finding {
            Finding::Missed(Side::Writer, ..) => verdicts.lost.insert(id),
            Finding::Parameter(..) => panic!("{}", message.as_str()),
            _ => verdicts.starved.insert(id),
        };
    }
    verdicts
}

#[cfg(feature = "dynamic")]
fn assert_suits_the_builder(message: &str) {
    for syntax in ["#[", "[..]", "`extern`", "`extern ", "`commit(", "`in`", "{{", "~"] {
        assert!(!message.contains(syntax), "{message}");
    }
}

fn compare(analysis: &Analysis<'_>, causes: &mut BTreeSet<u8>) -> Result<(), TestCaseError> {
    let blueprint = analysis.blueprint;
    let simulation = Simulation::new(blueprint);
    let readers: Vec<_> = users(&blueprint, Access::Read).collect();
    let EventSpec { external, scope, .. } = *blueprint.event(EVENT).unwrap();
    let (mut fed, mut expected) = (BTreeSet::<usize>::new(), Verdicts::default());
    for writer in users(&blueprint, Access::Write) {
        let (mut reaches, mut misses) = (false, false);
        let mut served = BTreeSet::new();
        for site in simulation.sites(SystemId(writer)) {
            let follow = |readers: &[SystemId]| {
                Journey::lenient(blueprint, Push::By(SystemId(writer), site), readers)
            };
            let seeing: Vec<_> =
                readers.iter().filter(|&&reader| follow(&[SystemId(reader)]).seen).collect();
            served.extend(seeing.iter().map(|&&reader| reader));
            (reaches, misses) = (reaches || !seeing.is_empty(), misses || seeing.is_empty());
            fed.extend(seeing);
            // No swap or clear that would find the event may be left out.
            if !analysis.slots[EVENT.0].shape.waits
                && !matches!(scope, Scope::Stream | Scope::Immediate)
            {
                for node in follow(&[]).moved_at {
                    prop_assert!(
                        analysis.action(super::Occasion::Reached, NodeId(node), EVENT).is_some(),
                        "node {node} is left out"
                    );
                }
            }
        }
        for &reader in &readers {
            let reaches = analysis.reaches(EVENT, SystemId(writer), SystemId(reader));
            let plan = crate::Plan::__new(analysis);
            prop_assert_eq!(
                reaches,
                served.contains(&reader),
                "s{} to s{} in\n{}",
                writer,
                reader,
                plan
            );
        }
        if misses && !external && !readers.is_empty() {
            if reaches { &mut expected.partly_lost } else { &mut expected.lost }.insert(writer);
        }
    }
    expected.starved =
        readers.iter().copied().filter(|reader| !external && !fed.contains(reader)).collect();

    // One mistake gives one error, so the others come to light as each is allowed.
    let mut found = Verdicts::default();
    loop {
        let Verdicts { starved, lost, partly_lost } = verdicts(blueprint, &found, causes);
        prop_assert!(starved.is_empty() || lost.is_empty(), "a writer is blamed beside its reader");
        if starved.is_empty() && lost.is_empty() {
            found.partly_lost = partly_lost;
            break;
        }
        found.starved.extend(starved);
        found.lost.extend(lost);
    }
    prop_assert_eq!(
        found.starved,
        expected.starved,
        "empty readers in\n{}",
        crate::Plan::__new(analysis)
    );
    prop_assert_eq!(found.lost, expected.lost, "lost events in\n{}", crate::Plan::__new(analysis));
    prop_assert_eq!(
        found.partly_lost,
        expected.partly_lost,
        "warnings in\n{}",
        crate::Plan::__new(analysis)
    );
    let minds = |id: usize| {
        !blueprint.systems[id].allow.lost_events && blueprint.systems[id].place != Place::Shutdown
    };
    let is_unread = !external
        && scope != Scope::Immediate
        && readers.is_empty()
        && users(&blueprint, Access::Write).any(minds);
    prop_assert_eq!(analysis.slots[EVENT.0].unread, is_unread);
    Ok(())
}

/// The static loop leaves out the flushes where nothing can run, so these must be exact whether or
/// not an event is involved.
#[test]
fn the_checker_knows_where_each_system_can_run() {
    let result = runner(6000).run(&Sketch::strategy(), |sketch| {
        sketch.with_blueprint(|blueprint| {
            let (tables, simulation) = (OwnedTables::new(blueprint), Simulation::new(blueprint));
            let analysis = tables.analysis(blueprint);
            for system in (0..blueprint.systems.len()).map(SystemId) {
                let sites = core::iter::successors(analysis.first_site(system, 0), |site| {
                    analysis.first_site(system, site.0 + 1)
                });
                // For a hook, start-up is the same place as the start of a frame.
                let is_hook = matches!(blueprint.systems[system.0].place, Place::Hook(_));
                let expected: Vec<_> =
                    simulation.sites(system).filter(|site| !is_hook || site.0 > 0).collect();
                prop_assert_eq!(
                    sites.collect::<Vec<_>>(),
                    expected,
                    "s{} in\n{}",
                    system.0,
                    crate::Plan::__new(&analysis)
                );
            }
            Ok(())
        })
    });
    result.unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn the_checker_misses_no_error_and_invents_none() {
    let causes = std::cell::RefCell::new(BTreeSet::new());
    let result = runner(2000).run(&Sketch::strategy(), |sketch| {
        sketch.with_blueprint(|blueprint| {
            compare(&OwnedTables::new(blueprint).analysis(blueprint), &mut causes.borrow_mut())
        })
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(causes.into_inner().len(), 10, "the random loops should meet every cause of a miss");
}

/// The hook's request and the command can each be waiting at the commit, but never both: the flush
/// that follows the hook has run the command.
#[test]
fn a_flush_after_a_state_change_runs_only_the_commands_that_can_be_waiting_then() {
    Sketch::with_request_or_command().with_blueprint(|blueprint| {
        let tables = OwnedTables::new(blueprint);
        let analysis = tables.analysis(blueprint);
        compare(&analysis, &mut BTreeSet::new()).unwrap();
        assert!(analysis.systems.iter().all(|facts| facts.partly_lost.is_none()));
    });
}
