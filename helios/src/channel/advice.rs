//! Advice for a full channel, in the words in which the channel was declared.

use core::fmt::{self, Display, Formatter};

use crate::blueprint::Dialect;

/// How to declare the channel of this name so that it does not panic.
pub(super) struct Advice<'a> {
    pub(super) dialect: Dialect,
    pub(super) name: &'a str,
    pub(super) can_drop: bool,
}

impl Display for Advice<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = self.name;
        match (self.dialect, self.can_drop) {
            (Dialect::Macro, false) => write!(f, "declare `{name}[N, grow]`"),
            (Dialect::Macro, true) => write!(f, "declare `{name}[N, grow]` or `{name}[N, drop]`"),
            #[cfg(feature = "dynamic")]
            (Dialect::Builder, false) => f.write_str("call `grow_when_full` on the command"),
            #[cfg(feature = "dynamic")]
            (Dialect::Builder, true) => {
                f.write_str("call `grow_when_full` or `drop_when_full` on the event")
            }
        }
    }
}
