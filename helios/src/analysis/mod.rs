//! An ordinary function from a [`Blueprint`] to an [`Analysis`]: `check` finds the mistakes, and
//! `lower` works out what the code needs.
//!
//! It is a `const fn`, so the macro runs it in the compiler and the dynamic builder at run time.
//! The compiler interprets it slowly, so every stage is one sweep over tables indexed by slot.

mod check;
mod deferred;
mod disjoint;
mod links;
mod lower;
mod sets;
mod tables;
#[cfg(all(test, feature = "std"))]
mod tests;
mod timeline;

pub(crate) use check::{aliased, explain, explain_declaration, explain_hold};
#[cfg(feature = "parallel")]
pub(crate) use lower::Dependencies;
pub(crate) use lower::Occasion;
pub use lower::count_edges;
#[cfg(feature = "save")]
pub(crate) use tables::LinkId;
#[cfg(feature = "dynamic")]
pub(crate) use {check::Concern, check::Finding, check::Side, check::Warning, tables::OwnedTables};
pub use {check::End, tables::Tables};

use crate::blueprint::Blueprint;
use crate::channel::OwnCursor;
use crate::util::each;
use tables::{Edge, Link, NodeFacts, SlotFacts, SystemFacts};

/// A blueprint, with what is known about each of its nodes, slots and systems.
#[derive(Clone, Copy)]
pub struct Analysis<'a> {
    pub(crate) blueprint: Blueprint<'a>,
    pub(crate) nodes: &'a [NodeFacts],
    pub(crate) slots: &'a [SlotFacts],
    pub(crate) systems: &'a [SystemFacts],
    pub(crate) links: &'a [Link],
    /// For each reader of an event that `has_own_cursors`, in the order of the systems: its own cursor.
    pub(crate) own_cursors: &'a [Option<OwnCursor>],
    #[cfg_attr(not(any(feature = "parallel", all(test, feature = "std"))), expect(dead_code))]
    pub(crate) edges: &'a [Edge],
}

/// The number of parameters in a loop, which is the length of its table of links.
pub const fn count_uses(blueprint: &Blueprint<'_>) -> usize {
    let mut count = 0;
    each!(system in blueprint.systems => { count += system.uses.len() });
    count
}

/// The analysis while it is being filled in.
struct Analyser<'a> {
    blueprint: Blueprint<'a>,
    nodes: &'a mut [NodeFacts],
    slots: &'a mut [SlotFacts],
    systems: &'a mut [SystemFacts],
    links: &'a mut [Link],
    own_cursors: &'a mut [Option<OwnCursor>],
    edges: &'a mut [Edge],
}

impl Analyser<'_> {
    const fn run(&mut self) {
        self.lay_out_timeline();
        let parameters_are_valid = self.check_parameters();
        self.link_events();
        self.trace_deferred();
        self.shape_channels();
        self.group_parallel_passes();
        // A wrong parameter is often a missing reader or writer too, and would be reported twice.
        if parameters_are_valid {
            self.check_flow();
        }
    }

    /// The stages that have run so far.
    const fn analysis(&self) -> Analysis<'_> {
        let Self { blueprint, nodes, slots, systems, links, own_cursors, edges } = self;
        Analysis { blueprint: *blueprint, nodes, slots, systems, links, own_cursors, edges }
    }
}
