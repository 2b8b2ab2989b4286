//! The names of frames.

use core::fmt;
use core::str::FromStr;

use serde::{Serialize, Serializer};

use super::error::Error;

/// A frame of a recording, numbered as by `Time::frame()`.
///
/// A game that loads an earlier save while it is recorded comes to the same numbers again. The frames after
/// the first such step back print as `412@2`, those after the second as `412@3`, and so on. A plain `412`
/// is the first frame with that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frame {
    /// From 1. It comes first, so that frames are sorted as they were played.
    pub(super) take: u32,
    pub(super) number: u64,
}

impl Frame {
    /// The first frame of any recording.
    pub const FIRST: Self = Self { take: 0, number: 0 };
    /// The last frame that can be played: that of a panic or a divergence, if there is one.
    pub const LAST: Self = Self { take: u32::MAX, number: u64::MAX };

    /// What `Time::frame()` gives in it.
    pub fn number(self) -> u64 {
        self.number
    }
}

impl From<u64> for Frame {
    fn from(number: u64) -> Self {
        Self { take: 1, number }
    }
}

impl FromStr for Frame {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (number, take) = text.split_once('@').unwrap_or((text, "1"));
        match (text, number.parse(), take.parse()) {
            ("first", ..) => Ok(Self::FIRST),
            ("last", ..) => Ok(Self::LAST),
            (_, Ok(number), Ok(take @ 1..)) => Ok(Self { take, number }),
            _ => Err(Error::question(format_args!(
                "`{text}` is not a frame; give a number, `first` or `last`"
            ))),
        }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FIRST => f.write_str("first"),
            Self::LAST => f.write_str("last"),
            Self { take: 1, number } => write!(f, "{number}"),
            Self { take, number } => write!(f, "{number}@{take}"),
        }
    }
}

/// It is a number, unless it needs its `@`.
impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.take == 1 {
            self.number.serialize(serializer)
        } else {
            serializer.collect_str(self)
        }
    }
}
