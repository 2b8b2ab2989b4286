//! The tests of helios.
