//! The macros of helios.
