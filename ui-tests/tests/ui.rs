//! Each file under `ui/` has one mistake, and its snapshot is the error that a user reads.
//!
//! After changing a message, run `TRYBUILD=overwrite cargo test -p helios-ui-tests` and read the diff.
//! On other compilers than the snapshots', `headlines.rs` still checks each case.

// `#[test]` must come second, or it would not see the `ignore`.
#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots are in the words of Rust 1.95")]
#[test]
fn mistakes_explain_themselves() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}

#[test]
fn the_readme_shows_the_real_error() {
    let explanation =
        include_str!("ui/flow/no_commit.stderr").lines().take_while(|line| !line.contains("-->"));
    let shown: Vec<_> = include_str!("../../README.md").lines().collect();
    assert_eq!(explanation.map(|line| shown.contains(&line)).collect::<Vec<_>>(), [true; 5]);
}
