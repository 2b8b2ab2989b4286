//! The test that `find` makes of a value.

use alloc::string::String;
use core::cmp::Ordering;
use core::fmt;
use core::str::FromStr;

use super::error::Error;
use crate::encoding::value::{Node, Value};

/// How [`Inspector::find`](super::Inspector::find) compares. It parses from Rust's signs, such as `<=`,
/// and from the shell's words, such as `le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `==`
    Equal,
    /// `!=`
    Unequal,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
}

const SPELLINGS: [(Operator, &[&str]); 6] = [
    (Operator::Equal, &["==", "eq", "="]),
    (Operator::Unequal, &["!=", "ne"]),
    (Operator::Less, &["<", "lt"]),
    (Operator::AtMost, &["<=", "le"]),
    (Operator::Greater, &[">", "gt"]),
    (Operator::AtLeast, &[">=", "ge"]),
];

impl FromStr for Operator {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = SPELLINGS.iter().find(|(_, spellings)| spellings.contains(&text));
        let wrong =
            || Error::question("a comparison is one of == != < <= > >=, or of eq ne lt le gt ge");
        found.map(|&(operator, _)| operator).ok_or_else(wrong)
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SPELLINGS[*self as usize].1[0])
    }
}

pub(super) struct Comparison {
    pub(super) operator: Operator,
    pub(super) operand: String,
}

impl Comparison {
    pub(super) fn holds(&self, value: &Value) -> Result<bool, Error> {
        let order = self.order(value);
        let is_equal = || order.map_or_else(|| value.is_written_as(&self.operand), Ordering::is_eq);
        let is_number = self.operand.parse::<f64>().is_ok();
        let test = match self.operator {
            // A mistyped number would otherwise just never be found. `None`, `Score(3)` and `16ms` are not that.
            _ if value.as_f64().is_some()
                && !is_number
                && !self.operand.ends_with([')', 's'])
                && !["None", "null"].contains(&&*self.operand) =>
            {
                return Err(Error::question(format_args!(
                    "`{}` is not a number, and the value is one",
                    self.operand
                )));
            }
            Operator::Equal => return Ok(is_equal()),
            Operator::Unequal => return Ok(!is_equal()),
            Operator::Less => Ordering::is_lt,
            Operator::AtMost => Ordering::is_le,
            Operator::Greater => Ordering::is_gt,
            Operator::AtLeast => Ordering::is_ge,
        };
        if !is_number || value.as_f64().is_none() && value.unwrapped().0 != Node::None {
            let value = value.brief(60);
            return Err(Error::question(format_args!(
                "`{}` compares numbers, not {value} and {}",
                self.operator, self.operand
            )));
        }
        Ok(order.is_some_and(test))
    }

    /// The operand is read as a number of the value's own type, so that `0.1` equals an `f32` of 0.1.
    fn order(&self, value: &Value) -> Option<Ordering> {
        match (&value.unwrapped().0, self.operand.parse::<i128>()) {
            (Node::Integer(number), Ok(operand)) => Some(number.cmp(&operand)),
            (Node::F32(bits), _) => f32::from_bits(*bits).partial_cmp(&self.operand.parse().ok()?),
            (Node::Huge(number), _) if self.operand.parse::<u128>().is_ok() => {
                Some(number.cmp(&self.operand.parse().ok()?))
            }
            _ => value.as_f64()?.partial_cmp(&self.operand.parse().ok()?),
        }
    }
}
