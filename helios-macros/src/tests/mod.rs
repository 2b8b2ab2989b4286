mod clashes;
mod harness;
mod hints;
mod limits;
mod mutations;
mod ordering;
mod slips;
