//! Decides each warning by trying every pair of systems, every state and every way through the loop.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::vec::Vec;

use proptest::prelude::*;

use super::journey::{Journey, Push, all_states, holds, runs};
use super::simulation::{Simulation, Stop};
use super::sketch::{EVENT, Sketch};
use super::{runner, users};
use crate::analysis::check::{Concern, Warning};
use crate::analysis::tables::OwnedTables;
use crate::analysis::{Analysis, End};
use crate::blueprint::{
    Access, Allow, Blueprint, EventSpec, Kind, NodeId, Overflow, Phase, Place, Scope, SlotId,
    System, SystemId,
};

struct Oracle<'a> {
    blueprint: Blueprint<'a>,
    simulation: Simulation<'a>,
    event: EventSpec,
    readers: Vec<SystemId>,
    writers: Vec<SystemId>,
}

impl<'a> Oracle<'a> {
    fn new(blueprint: Blueprint<'a>) -> Self {
        Self {
            blueprint,
            simulation: Simulation::new(blueprint),
            event: *blueprint.event(EVENT).unwrap(),
            readers: users(&blueprint, Access::Read).map(SystemId).collect(),
            writers: users(&blueprint, Access::Write).map(SystemId).collect(),
        }
    }

    fn system(&self, id: SystemId) -> &System<'a> {
        &self.blueprint.systems[id.0]
    }

    fn pushes(&self, writer: SystemId) -> impl Iterator<Item = Push> {
        self.simulation.sites(writer).map(move |site| Push::By(writer, site))
    }

    fn reaches(&self, writer: SystemId, reader: SystemId) -> bool {
        self.pushes(writer).any(|push| Journey::lenient(self.blueprint, push, &[reader]).seen)
    }

    fn is_same(&self, one: SystemId, other: SystemId) -> bool {
        self.system(one).repeats.unwrap_or(one) == self.system(other).repeats.unwrap_or(other)
    }

    fn is_held(&self, reader: SystemId) -> bool {
        self.event.hold || self.system(reader).holds.contains(&EVENT)
    }

    /// The fixed phase that a system is listed in.
    fn fixed_phase(&self, id: SystemId) -> Option<&Phase<'_>> {
        Some(self.blueprint.phase_of(self.system(id).place.pass()?))
            .filter(|it| it.max_steps.is_some())
    }

    fn misses(&self, writer: SystemId, reader: SystemId) -> bool {
        let run_together =
            |states| [writer, reader].iter().all(|&id| runs(&self.blueprint, id, states));
        let mut listings = self.readers.iter().filter(|&&other| self.is_same(other, reader));
        !self.event.scope.crosses_frames()
            && !self.is_same(writer, reader)
            && all_states().any(run_together)
            && !listings.any(|&listing| self.reaches(writer, listing))
            && self.readers.iter().any(|&other| self.reaches(writer, other))
    }

    fn loses_in_pause(&self, reader: SystemId, writer: SystemId) -> bool {
        let Some(phase) = self.fixed_phase(reader) else { return false };
        let is_inside = |writer, site: NodeId| {
            (phase.start.0..phase.end.0).contains(&site.0)
                && !matches!(self.system(writer).place, Place::Manager | Place::Hook(_))
        };
        let is_own = !self.event.external
            && self
                .writers
                .iter()
                .all(|&id| self.simulation.sites(id).all(|site| is_inside(id, site)));
        let is_declared = self.event.within.is_some_and(|mask| {
            all_states().all(|states| !holds(&[mask], states) || holds(phase.filter, states))
        });
        self.simulation.sites(writer).filter(|&site| is_inside(writer, site)).any(|site| {
            let push = Push::By(writer, site);
            let stops = Journey::without_in(self.blueprint, push, reader).stopped_by;
            let is_lost = (stops.contains(&Stop::Filter) && !is_declared)
                || (stops.contains(&Stop::Pace) && !is_own);
            is_lost && Journey::exact(self.blueprint, push, &[reader]).seen
        })
    }

    /// Every combination of states and paused phases, as a test of which phases and systems run.
    fn situations(&self) -> impl Iterator<Item = (super::journey::States, Vec<NodeId>)> {
        let paced = || self.blueprint.phases.iter().filter(|phase| phase.pace.is_some());
        (0..1_usize << paced().count()).flat_map(move |chosen| {
            let paused = paced().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
            let paused: Vec<_> = paused.map(|(_, phase)| phase.start).collect();
            all_states().map(move |states| (states, paused.clone()))
        })
    }

    fn starves(&self, held: SystemId, other: SystemId) -> bool {
        let counts = |&&id: &&SystemId| {
            self.system(id).place.pass().is_some() && !self.system(id).allow.lost_events
        };
        self.is_held(held)
            && self.event.overflow != Overflow::Grow
            && self.situations().any(|(states, paused)| {
                let goes_on = |id| {
                    runs(&self.blueprint, id, states)
                        && self.fixed_phase(id).is_none_or(|phase| !paused.contains(&phase.start))
                };
                let is_pushed = self.event.external
                    || self.writers.iter().filter(counts).any(|&id| goes_on(id));
                is_pushed && !goes_on(held) && goes_on(other)
            })
    }

    fn repeats(&self, later: SystemId, earlier: SystemId) -> bool {
        let minds = |id| {
            matches!(self.system(id).place, Place::Pass(_))
                && !self.system(id).allow.repeated_events
        };
        let by_systems = self.writers.iter().flat_map(|&writer| self.pushes(writer));
        let mut pushes = by_systems.chain(self.event.external.then_some(Push::Host));
        earlier.0 < later.0
            && self.is_same(later, earlier)
            && minds(later)
            && minds(earlier)
            && pushes.any(|push| Journey::exact(self.blueprint, push, &[earlier, later]).seen)
    }

    /// For each kind of warning and each first end, the systems that can be its second.
    fn warnings(&self) -> BTreeMap<(Concern, usize), BTreeSet<usize>> {
        type Rule<'r> =
            (Concern, &'r [SystemId], &'r [SystemId], &'r dyn Fn(SystemId, SystemId) -> bool);
        let (readers, writers) = (&self.readers[..], &self.writers[..]);
        let rules: [Rule<'_>; 4] = [
            (Concern::MissedReader, writers, readers, &|one, other| self.misses(one, other)),
            (Concern::LostInPause, readers, writers, &|one, other| self.loses_in_pause(one, other)),
            (Concern::Starved, readers, readers, &|one, other| self.starves(one, other)),
            (Concern::Repeated, readers, readers, &|one, other| self.repeats(one, other)),
        ];
        let mut warnings = BTreeMap::<_, BTreeSet<_>>::new();
        for (concern, firsts, seconds, applies) in rules {
            let minds = |&&id: &&SystemId| {
                concern == Concern::Repeated || !self.system(id).allow.lost_events
            };
            for &first in firsts.iter().filter(minds) {
                for second in seconds.iter().filter(minds).filter(|&&second| applies(first, second))
                {
                    warnings.entry((concern, first.0)).or_default().insert(second.0);
                }
            }
        }
        warnings
    }

    fn is_never_pushed(&self) -> bool {
        let runs = |&id: &SystemId| {
            self.pushes(id).next().is_some() || self.simulation.shutdown().contains(&id.0)
        };
        self.event.scope == Scope::Immediate && !self.writers.iter().any(runs)
    }

    fn can_stop_flushing(&self) -> bool {
        self.situations().any(|(states, paused)| {
            self.blueprint.phases.iter().all(|phase| {
                phase.max_steps.is_some()
                    && (paused.contains(&phase.start) || !holds(phase.filter, states))
            })
        })
    }
}

/// An event with an error gets no warnings, so this allows whatever would be one.
fn without_errors<'a>(blueprint: Blueprint<'a>) -> Vec<System<'a>> {
    let oracle = Oracle::new(blueprint);
    let allow = |(id, system): (usize, &System<'a>)| {
        let is_lost = !oracle.event.external
            && oracle.writers.contains(&SystemId(id))
            && !oracle.readers.iter().any(|&reader| oracle.reaches(SystemId(id), reader));
        let lost_events = system.allow.lost_events || is_lost;
        System { allow: Allow { empty_readers: true, lost_events, ..system.allow }, ..*system }
    };
    blueprint.systems.iter().enumerate().map(allow).collect()
}

/// Returns the kinds of warning that the loop has.
fn compare(analysis: &Analysis<'_>) -> Result<Vec<std::string::String>, TestCaseError> {
    let (oracle, plan) = (Oracle::new(analysis.blueprint), crate::Plan::__new(analysis));
    let (mut expected, mut kinds, mut ends) = (oracle.warnings(), Vec::new(), BTreeSet::new());
    for warning @ Warning { concern, ends: [first, second], .. } in analysis.warnings() {
        let is_true = expected.remove(&(concern, first.0)).is_some_and(|it| it.contains(&second.0));
        prop_assert!(is_true, "the false {warning:?} in\n{plan}");
        kinds.push(std::format!("{concern:?} {:?}", oracle.event.scope));
        ends.extend([first.0, second.0]);
    }
    prop_assert!(expected.is_empty(), "the missed {expected:?} in\n{plan}");
    let shown =
        (0..analysis.systems.len()).filter(|&id| analysis.systems[id].notes.text != End::NO_TEXT);
    prop_assert_eq!(shown.collect::<BTreeSet<_>>(), ends);

    prop_assert_eq!(analysis.is_never_pushed(EVENT), oracle.is_never_pushed(), "in\n{}", plan);
    kinds.extend(oracle.is_never_pushed().then(|| "NeverPushed".into()));
    for (id, slot) in analysis.blueprint.slots.iter().enumerate() {
        let waits = matches!(slot.kind, Kind::Command(it) if it.external)
            && oracle.can_stop_flushing()
            && analysis
                .blueprint
                .systems_in(Place::Handler(SlotId(id)))
                .any(|it| !oracle.system(it).allow.lost_events);
        prop_assert_eq!(analysis.is_never_flushed(SlotId(id)), waits, "in\n{}", plan);
        kinds.extend(waits.then(|| "NeverFlushed".into()));
    }
    Ok(kinds)
}

#[test]
fn the_checker_misses_no_warning_and_invents_none() {
    let kinds = RefCell::new(BTreeSet::new());
    let result = runner(1000).run(&Sketch::strategy(), |sketch| {
        sketch.with_blueprint(|blueprint| {
            let systems = without_errors(blueprint);
            let blueprint = Blueprint { systems: &systems, ..blueprint };
            kinds.borrow_mut().extend(compare(&OwnedTables::new(blueprint).analysis(blueprint))?);
            Ok(())
        })
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(
        Vec::from_iter(kinds.into_inner()),
        [
            "LostInPause Frame",
            "LostInPause Phase",
            "LostInPause Stream",
            "MissedReader Pass",
            "MissedReader Phase",
            "NeverFlushed",
            "NeverPushed",
            "Repeated Frame",
            "Repeated Pass",
            "Repeated Phase",
            "Repeated Stream",
            "Starved Frame",
            "Starved Stream",
        ],
        "the random loops should meet every warning, in every scope that can have it"
    );
}
