//! The checker: an ordinary function from a [`Blueprint`] to an [`Analysis`].
//!
//! It is a `const fn`, so the macro runs it in the compiler and the dynamic builder at run time.
//! The compiler interprets it slowly, so every stage is one sweep over tables indexed by slot.

mod diagnosis;
mod explain;
mod finding;
mod flow;
mod groups;
mod message;
mod parameters;
mod queries;
mod sets;
mod shape;
mod tables;
#[cfg(all(test, feature = "std"))]
mod tests;
mod timeline;
mod traffic;
mod upkeep;
mod waiting;

pub(crate) use explain::{explain, explain_declaration};
pub(crate) use parameters::aliased;
pub(crate) use tables::Analysis;
pub use tables::{Shape, Tables};
pub(crate) use upkeep::Action;
#[cfg(feature = "dynamic")]
pub(crate) use {finding::Finding, finding::Side, tables::OwnedTables};

use crate::each::each;
use crate::plan::{Blueprint, Plan};
use tables::{Link, Moment, Seat, Traffic};

/// The most command types in a loop: as many as a [`Tag`](crate::plan::Tag) can tell apart.
pub(crate) const MAX_COMMANDS: usize = 256;
/// No buffer can be longer, whatever it holds.
const MAX_CAPACITY: usize = isize::MAX.unsigned_abs();
/// The most state types in a loop.
pub(crate) const MAX_STATES: usize = 64;

/// The number of parameters in a loop, which is the length of its table of links.
pub const fn count_uses(blueprint: &Blueprint<'_>) -> usize {
    let mut count = 0;
    each!(system in blueprint.systems => { count += system.uses.len() });
    count
}

/// The analysis while it is being filled in.
struct Checker<'a> {
    blueprint: Blueprint<'a>,
    moments: &'a mut [Moment],
    traffic: &'a mut [Traffic],
    seats: &'a mut [Seat],
    links: &'a mut [Link],
    held: &'a mut [crate::plan::Mark],
}

impl Checker<'_> {
    const fn run(&mut self) {
        self.lay_out_timeline();
        let parameters_are_valid = self.check_parameters();
        self.link_traffic();
        self.trace_waiting();
        self.shape_channels();
        self.group_parallel_passes();
        // A wrong parameter is often a missing reader or writer too, and would be reported twice.
        if parameters_are_valid {
            self.check_flow();
        }
    }

    /// The stages that have run so far.
    const fn plan(&self) -> Plan<'_> {
        let Self { blueprint, moments, traffic, seats, links, held } = self;
        Plan { blueprint: *blueprint, analysis: Analysis { moments, traffic, seats, links, held } }
    }
}
