mod clashes;
mod harness;
mod limits;
mod mutations;
mod ordering;
mod slips;
