//! The inspector's library. The example `bombs` has the tests of its command line.

mod answers;
mod endings;
mod large;
mod mine;
mod page;
mod seeking;
mod shrinking;
