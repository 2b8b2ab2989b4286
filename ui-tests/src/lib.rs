//! The ui-tests of helios.
