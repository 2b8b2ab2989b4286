//! A loop as plain data, which the macro and the dynamic builder both produce.

#[allow(missing_docs, reason = "only the hidden support module exports these")]
mod blueprint;
#[allow(missing_docs, reason = "only the hidden support module exports these")]
mod ids;
mod mermaid;
mod text;
mod words;

use core::fmt;

pub use blueprint::{
    Access, Allow, Blueprint, CommandSpec, Edge, EventSpec, Guard, Hook, Kind, Mask, Overflow,
    Pass, Phase, Place, Scope, Slot, StateSpec, Step, StepKind, System, Use,
};
pub use ids::{HookId, Mark, PhaseId, SlotId, StateId, StepId, SystemId, Tag};

use crate::check::Analysis;

/// What a loop does, in order. Every generated type has one as its constant `PLAN`.
///
/// It prints as text through `Display`, and as a diagram through [`mermaid`](Self::mermaid). Both
/// are for people to read, and their layout may improve from one release to the next.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub(crate) blueprint: Blueprint<'a>,
    pub(crate) analysis: Analysis<'a>,
}

impl<'a> Plan<'a> {
    /// The loop as the source of a [Mermaid](https://mermaid.js.org) flowchart.
    pub fn mermaid(&self) -> impl fmt::Display + use<'a> {
        mermaid::Mermaid(*self)
    }
}

impl fmt::Debug for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
