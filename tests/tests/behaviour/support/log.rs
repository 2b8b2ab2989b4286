use std::fmt::Display;

use super::Numbered;

/// What the systems did, in order. It also numbers their events and commands, from 1.
#[derive(Clone, Default)]
pub struct Log {
    notes: Vec<String>,
    last_number: u32,
}

impl Log {
    pub fn note(&mut self, note: impl Display) {
        self.notes.push(note.to_string());
    }

    /// Notes a reader's batch, as `Hit[1,2]`.
    pub fn batch<E: Numbered>(&mut self, events: &[E]) {
        let numbers: Vec<_> = events.iter().map(|event| event.number().to_string()).collect();
        self.note(format_args!("{}[{}]", E::NAME, numbers.join(",")));
    }

    pub fn numbered<T: Numbered>(&mut self) -> T {
        self.last_number += 1;
        T::new(self.last_number)
    }

    /// The notes since the last call, with spaces between them.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.notes).join(" ")
    }
}
