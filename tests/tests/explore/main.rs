//! The explorer: the bugs that it finds, and its settings.

mod inputs;
mod keeping;
mod planted;
mod results;
mod shop;
