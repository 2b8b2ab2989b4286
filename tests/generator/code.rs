//! A part of a loop, written both ways.

use crate::joined;

#[derive(Clone, Default)]
pub struct Code {
    /// As `gameloop!` takes it.
    pub declared: String,
    /// As `helios::dynamic` takes it: mostly a chain of method calls.
    pub built: String,
}

impl Code {
    /// The parts in a row. `separator` stands between their declarations.
    pub fn joined(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let (declared, built): (Vec<_>, String) =
            parts.into_iter().map(|part| (part.declared, part.built)).unzip();
        Self { declared: joined(declared, separator), built }
    }

    /// Puts the declaration in braces.
    pub fn under(self, heading: &str) -> Self {
        Self { declared: format!("{heading} {{\n{}\n}}", self.declared), built: self.built }
    }
}
