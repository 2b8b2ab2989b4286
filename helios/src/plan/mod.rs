//! Shows a blueprint and its analysis to people.

mod mermaid;
mod text;
mod words;

use core::fmt;

use crate::analysis::Analysis;

/// What a loop does, in order. Every generated type has one as its constant `PLAN`.
///
/// It prints as text through `Display`, and as a diagram through [`mermaid`](Self::mermaid). Both
/// are for people to read, and their layout may improve from one release to the next.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub(crate) analysis: Analysis<'a>,
}

impl<'a> Plan<'a> {
    #[doc(hidden)]
    pub const fn __new(analysis: &Analysis<'a>) -> Self {
        Self { analysis: *analysis }
    }

    /// The loop as the source of a [Mermaid](https://mermaid.js.org) flowchart.
    ///
    /// Where that would pass Mermaid's default limits, each plugin is folded into one box; and if that is
    /// not enough, each phase.
    pub fn mermaid(&self) -> impl fmt::Display + use<'a> {
        mermaid::Mermaid::new(*self)
    }
}

impl fmt::Debug for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
