//! Looks over a value before it is decoded.
//!
//! The decoder does not count enums towards its depth, and hands on any length that a file claims.
//! After this check its recursion is bounded, and every length is backed by as many bytes.

use alloc::format;

use rmp::Marker;

use super::{Cause, MAX_DEPTH};

pub(super) fn too_deep() -> Cause {
    format!("it nests more than {MAX_DEPTH} levels deep").into()
}

/// Passes if `data` is exactly one value, of no more than the greatest depth.
pub(super) fn check(data: &[u8]) -> Result<(), Cause> {
    match skip(data, 1, MAX_DEPTH) {
        Ok([]) => Ok(()),
        Ok(_) | Err(Flaw::Malformed) => Err("it is not one MessagePack value".into()),
        Err(Flaw::TooDeep) => Err(too_deep()),
    }
}

enum Flaw {
    Malformed,
    TooDeep,
}

/// What follows `count` values, which may hold `depth` more levels.
fn skip(mut data: &[u8], count: u64, depth: u32) -> Result<&[u8], Flaw> {
    for _ in 0..count {
        let (&first, rest) = data.split_first().ok_or(Flaw::Malformed)?;
        let (bytes, rest) = match SIZES[usize::from(first)] {
            0 => skip_contents(Marker::from_u8(first), rest, depth)?,
            size => (usize::from(size) - 1, rest),
        };
        data = rest.get(bytes..).ok_or(Flaw::Malformed)?;
    }
    Ok(data)
}

/// For each first byte, the size of the whole value; or 0 if that byte does not tell.
const SIZES: [u8; 256] = {
    let (mut sizes, mut first) = ([0; 256], 0_u8);
    loop {
        sizes[first as usize] = match Marker::from_u8(first) {
            Marker::Null | Marker::True | Marker::False | Marker::FixPos(_) | Marker::FixNeg(_) => {
                1
            }
            Marker::U8 | Marker::I8 => 2,
            Marker::U16 | Marker::I16 | Marker::FixExt1 => 3,
            Marker::FixExt2 => 4,
            Marker::U32 | Marker::I32 | Marker::F32 => 5,
            Marker::FixExt4 => 6,
            Marker::U64 | Marker::I64 | Marker::F64 => 9,
            Marker::FixExt8 => 10,
            Marker::FixExt16 => 18,
            Marker::FixStr(length) => 1 + length,
            _ => 0,
        };
        if first == u8::MAX {
            break sizes;
        }
        first += 1;
    }
};

/// Skips a value that has a length, but for the number of plain bytes that it returns.
#[inline]
fn skip_contents(marker: Marker, data: &[u8], depth: u32) -> Result<(usize, &[u8]), Flaw> {
    let read = |width: usize| {
        let (digits, rest) = data.split_at_checked(width).ok_or(Flaw::Malformed)?;
        Ok((digits.iter().fold(0, |sum, &digit| sum << 8 | u64::from(digit)), rest))
    };
    let (length, rest) = match marker {
        Marker::FixArray(length) | Marker::FixMap(length) => (length.into(), data),
        Marker::Str8 | Marker::Bin8 | Marker::Ext8 => read(1)?,
        Marker::Str16 | Marker::Bin16 | Marker::Ext16 | Marker::Array16 | Marker::Map16 => read(2)?,
        Marker::Str32 | Marker::Bin32 | Marker::Ext32 | Marker::Array32 | Marker::Map32 => read(4)?,
        _ => return Err(Flaw::Malformed),
    };
    let bytes = |count: u64| Ok((count.try_into().map_err(|_| Flaw::Malformed)?, rest));
    let values = match marker {
        Marker::FixArray(_) | Marker::Array16 | Marker::Array32 => length,
        Marker::FixMap(_) | Marker::Map16 | Marker::Map32 => 2 * length,
        Marker::Ext8 | Marker::Ext16 | Marker::Ext32 => return bytes(length + 1),
        _ => return bytes(length),
    };
    Ok((0, skip(rest, values, depth.checked_sub(1).ok_or(Flaw::TooDeep)?)?))
}

pub(super) fn describe(marker: Marker) -> &'static str {
    match marker {
        Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => "a string",
        Marker::FixArray(_) | Marker::Array16 | Marker::Array32 => "a sequence",
        Marker::FixMap(_) | Marker::Map16 | Marker::Map32 => "a map or a struct",
        Marker::Bin8 | Marker::Bin16 | Marker::Bin32 => "a string of bytes",
        _ => "a kind of value",
    }
}
