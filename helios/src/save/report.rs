use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// Where a save and the loop that loaded it differ. It prints as one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use = "an item that was renamed is both missing and unknown, and has not been loaded"]
pub struct Report {
    pub(super) missing: Vec<String>,
    pub(super) unknown: Vec<String>,
    pub(super) kept: Vec<String>,
    pub(super) migrated: Vec<String>,
}

impl Report {
    /// The loop's items that the file lacks. They are as in a new loop, but for those in [`kept`](Self::kept).
    pub fn missing(&self) -> &[String] {
        &self.missing
    }

    /// The file's items that the loop lacks or skips, and any reader that is gone although events
    /// waited for it. They have been passed over.
    pub fn unknown(&self) -> &[String] {
        &self.unknown
    }

    /// The missing resources that still have their values from the game before the load. The initialiser
    /// of each names an argument or another resource, or a start-up system can write it.
    pub fn kept(&self) -> &[String] {
        &self.kept
    }

    /// The items that the file has in an earlier form, and that have been converted.
    pub fn migrated(&self) -> &[String] {
        &self.migrated
    }

    /// Whether nothing is missing or unknown.
    pub fn is_exact(&self) -> bool {
        self.missing.is_empty() && self.unknown.is_empty()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = [
            ("the file lacks", &self.missing),
            ("the loop lacks", &self.unknown),
            ("the earlier game has left", &self.kept),
            ("the load has migrated", &self.migrated),
        ];
        let mut separator = "";
        if self.is_exact() {
            f.write_str("the file has exactly the loop's items")?;
            separator = ", and ";
        }
        for (words, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            write!(f, "{separator}{words} `{}`", names.join("`, `").escape_debug())?;
            separator = ", and ";
        }
        Ok(())
    }
}
