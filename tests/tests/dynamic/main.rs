//! The builder and the edits of `helios::dynamic`, as a user meets them.

mod allocation;
mod any_loop;
mod batches;
mod channels;
mod edits;
mod errors;
mod host;
mod labels;
mod lent;
mod limits;
mod parameters;
mod schedule;
mod streams;
mod support;
mod time;
mod waiting;
mod warnings;
mod wording;
