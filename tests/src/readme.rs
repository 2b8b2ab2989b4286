//! Runs the code in the README as a doctest. The manual's is run with `helios::guide`.
#![doc = include_str!("../../README.md")]
