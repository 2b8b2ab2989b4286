//! One line on the terminal that says how far a long run has come.

use alloc::string::ToString;
use core::cell::Cell;
use core::fmt::Display;
use core::time::Duration;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

const REDRAW_EVERY: Duration = Duration::from_millis(200);

pub(super) struct ProgressLine {
    /// When it was last drawn, or made. It is `None` unless the standard error is a terminal.
    drawn_at: Cell<Option<Instant>>,
    width: Cell<usize>,
}

impl Default for ProgressLine {
    fn default() -> Self {
        Self {
            drawn_at: Cell::new(io::stderr().is_terminal().then(Instant::now)),
            width: Cell::new(0),
        }
    }
}

impl ProgressLine {
    pub(super) fn show_frame(&self, position: usize, frames: usize) {
        // Reading the clock takes as long as a small game's frame.
        if position.is_multiple_of(8) {
            self.show(&format_args!("playing frame {position} of {frames}"));
        }
    }

    pub(super) fn show(&self, words: &dyn Display) {
        if self.drawn_at.get().is_some_and(|then| then.elapsed() > REDRAW_EVERY) {
            self.draw(&words.to_string());
            self.drawn_at.set(Some(Instant::now()));
        }
    }

    pub(super) fn clear(&self) {
        if self.width.get() > 0 {
            self.draw("");
        }
    }

    fn draw(&self, line: &str) {
        let width = self.width.replace(line.len());
        _ = write!(io::stderr(), "\r{line:width$}\r");
    }
}
