//! The examples of helios.
