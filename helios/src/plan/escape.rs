//! Makes any name safe inside a label of a Mermaid diagram.

use core::fmt::{self, Display, Formatter, Write};

/// Mermaid looks for these in the whole of a line, even between quotes. None has its first letter
/// twice, so a match that fails can only start again at the letter that failed it.
const KEYWORDS: [&str; 3] = ["style", "classDef", "direction"];

/// Mermaid acts on `$$x$$`, `\n` and `fa:fa-icon` even after it has decoded the entities, so each
/// of these signs is parted from the next by one that is invisible.
const LATE_MARKUP: &str = "$\\-";
const WORD_JOINER: u32 = 0x2060;

/// Writes whatever Mermaid, Markdown or HTML could misread as an entity code.
pub(super) struct Escaped<T>(pub(super) T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(Escaper { out: f, is_in_word: false, unmatched: KEYWORDS }, "{}", self.0)
    }
}

struct Escaper<'a, 'f> {
    out: &'a mut Formatter<'f>,
    /// Whether the last sign was written as a letter or a digit. After one, `_` begins no emphasis.
    is_in_word: bool,
    /// What each keyword lacks to be complete. A name can arrive in several pieces.
    unmatched: [&'static str; KEYWORDS.len()],
}

impl Escaper<'_, '_> {
    fn completes_keyword(&mut self, sign: char) -> bool {
        for (rest, keyword) in self.unmatched.iter_mut().zip(KEYWORDS) {
            *rest = rest.strip_prefix(sign).or(keyword.strip_prefix(sign)).unwrap_or(keyword);
        }
        self.unmatched.contains(&"")
    }
}

impl Write for Escaper<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|sign| {
            let is_plain = !self.completes_keyword(sign)
                && (sign.is_alphanumeric()
                    || " :,.()!=".contains(sign)
                    || sign == '_' && self.is_in_word);
            self.is_in_word = is_plain && sign.is_alphanumeric();
            if is_plain {
                self.out.write_char(sign)
            } else if LATE_MARKUP.contains(sign) {
                write!(self.out, "#{};#{WORD_JOINER};", u32::from(sign))
            } else {
                write!(self.out, "#{};", u32::from(sign))
            }
        })
    }
}
