//! The builder and the edits of `helios::dynamic`, as a user meets them.

mod allocation;
mod channels;
mod edits;
mod errors;
mod host;
mod labels;
mod lent;
mod schedule;
mod support;
mod waiting;
mod wording;
