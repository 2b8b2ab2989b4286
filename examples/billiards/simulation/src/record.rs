//! What the client tells the server.

use std::fmt;
use std::str::FromStr;

use glam::IVec2;

use crate::Stroke;

/// A stroke, and when it was made. As text it is the line `STEP X Y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The steps that were taken before it.
    pub step: u32,
    /// The stroke.
    pub stroke: Stroke,
}

/// A line that is not a [`Record`].
#[derive(Debug)]
pub struct BadRecord(String);

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { step, stroke: Stroke(IVec2 { x, y }) } = self;
        write!(f, "{step} {x} {y}")
    }
}

impl FromStr for Record {
    type Err = BadRecord;

    fn from_str(line: &str) -> Result<Self, BadRecord> {
        if let [step, x, y] = line.split_whitespace().collect::<Vec<_>>()[..]
            && let (Ok(step), Ok(x), Ok(y)) = (step.parse(), x.parse(), y.parse())
        {
            return Ok(Self { step, stroke: Stroke(IVec2::new(x, y)) });
        }
        Err(BadRecord(line.to_owned()))
    }
}

impl fmt::Display for BadRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected three whole numbers, `STEP X Y`, and found `{}`", self.0)
    }
}

impl std::error::Error for BadRecord {}
