use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// Where a save and the loop that loaded it differ. It prints as one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use = "an item that was renamed is in both lists, and has not been loaded"]
pub struct Report {
    pub(super) missing: Vec<String>,
    pub(super) unknown: Vec<String>,
}

impl Report {
    /// The loop's items that the file lacks. They have kept their values.
    pub fn missing(&self) -> &[String] {
        &self.missing
    }

    /// The file's items that the loop lacks or skips, and any reader that is gone although events
    /// waited for it. They have been passed over.
    pub fn unknown(&self) -> &[String] {
        &self.unknown
    }

    /// Whether both lists are empty.
    pub fn is_exact(&self) -> bool {
        self.missing.is_empty() && self.unknown.is_empty()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |names: &[String]| names.join("`, `").escape_debug().collect::<String>();
        match (&*self.missing, &*self.unknown) {
            ([], []) => f.write_str("the file has exactly the loop's items"),
            (missing, []) => write!(f, "the file lacks `{}`", list(missing)),
            ([], unknown) => write!(f, "the loop lacks `{}`", list(unknown)),
            (missing, unknown) => {
                write!(
                    f,
                    "the file lacks `{}`, and the loop lacks `{}`",
                    list(missing),
                    list(unknown)
                )
            }
        }
    }
}
