//! Works out what the code needs: the shapes of buffers, what happens to them at each node, and
//! the groups of parallel passes.

mod actions;
mod cursors;
mod groups;
mod queries;
mod shape;
mod streams;

pub(crate) use actions::Occasion;
