//! The benches of helios.
