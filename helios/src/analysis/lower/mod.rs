//! Works out what the code needs: the shapes of buffers, what happens to them at each node, and
//! what waits for what in a parallel pass.

mod actions;
mod cursors;
mod groups;
mod queries;
mod shape;
mod streams;

pub(crate) use actions::Occasion;
#[cfg(feature = "parallel")]
pub(crate) use groups::Dependencies;
pub use groups::count_edges;
