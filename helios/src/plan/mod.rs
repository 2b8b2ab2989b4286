//! A loop's [`Plan`], as text, as a diagram, and as data for tools and tests.
//!
//! ```
//! use helios::plan::Access;
//! use helios::prelude::*;
//!
//! struct Hit;
//! fn collide(_: EventWriter<Hit>) {}
//! fn score(_: EventReader<Hit>, _: &mut u32) {}
//!
//! gameloop! {
//!     resources { u32 }
//!     events { pass Hit[64] }
//!     main { pass { collide } commit pass { score } }
//! }
//!
//! let writes = |system: &helios::plan::System| {
//!     system.parameters().any(|it| it.name == "u32" && it.access == Access::BorrowMut)
//! };
//! assert!(GameLoop::PLAN.systems().filter(writes).map(|it| it.name()).eq(["score"]));
//!
//! let hit = GameLoop::PLAN.channels().next().unwrap();
//! assert!(hit.routes().map(|(from, to)| (from.name(), to.name())).eq([("collide", "score")]));
//! ```

mod data;
mod escape;
mod mermaid;
mod text;
mod words;

use core::fmt;

pub use data::{Access, Channel, ChannelKind, Mask, Node, Parameter, Pass, Phase, Place, System};

use crate::analysis::Analysis;

/// What a loop does, in order. Every generated type has one as its constant `PLAN`.
///
/// It prints as text through `Display`, and as a diagram through [`mermaid`](Self::mermaid). Both
/// are for people to read, and their layout may improve from one release to the next. A program
/// walks it from [`phases`](Self::phases), [`systems`](Self::systems) and [`channels`](Self::channels).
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
        mermaid::Mermaid::new(self)
    }
}

impl fmt::Debug for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
