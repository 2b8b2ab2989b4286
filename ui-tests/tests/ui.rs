//! Each file under `ui/` has one mistake, and its snapshot is the error that a user reads.
//!
//! After changing a message, run `TRYBUILD=overwrite cargo test -p helios-ui-tests` and read the diff.

#[test]
#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots are in the words of Rust 1.95")]
fn mistakes_explain_themselves() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}
