//! Keeps text from a game or a file from steering the terminal.

use core::fmt::{self, Display, Write};

/// Text with its control characters escaped.
pub(crate) struct Printable<'a> {
    text: &'a str,
    /// What stands for the end of a line.
    line_break: &'a str,
}

impl<'a> Printable<'a> {
    pub(crate) fn line(text: &'a str) -> Self {
        Self { text, line_break: "\\n" }
    }

    /// For a message of several lines, such as that of `assert_eq!`.
    pub(crate) fn indented(text: &'a str) -> Self {
        Self { text, line_break: "\n    " }
    }
}

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.chars().try_for_each(|character| match character {
            '\n' => f.write_str(self.line_break),
            _ if character.is_control() => character.escape_debug().fmt(f),
            _ => f.write_char(character),
        })
    }
}
