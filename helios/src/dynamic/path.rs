//! Reads the compiler's names for types and functions as a user would write them.

use alloc::format;
use alloc::string::String;

pub(super) const CLOSURE: &str = "closure";

/// Drops the leading modules: `game::Audio::play` becomes `Audio::play`.
pub(super) fn short_name(mut name: &'static str) -> &'static str {
    while let Some((_, rest)) = name.split_once("::").filter(|(first, _)| is_module(first)) {
        name = rest;
    }
    if name.ends_with("{{closure}}") { CLOSURE } else { name }
}

/// Whether `written` is `full` with some of its modules left out.
pub(super) fn abbreviates(written: &str, full: &str) -> bool {
    // Every label is tried on every system, and nearly all of them end in another name.
    if !last_word(written).eq(last_word(full)) {
        return false;
    }
    let (written, full) = (as_method(written), as_method(full));
    let is_suffix = |(short, long): (&str, &str)| match long.strip_suffix(short) {
        Some("") => true,
        Some(left_out) => {
            left_out.strip_suffix("::").is_some_and(|it| it.split("::").all(is_module))
        }
        None => false,
    };
    pieces(&written).count() == pieces(&full).count()
        && pieces(&written).zip(pieces(&full)).all(is_suffix)
}

/// The last identifier in a name, backwards.
fn last_word(name: &str) -> impl Iterator<Item = u8> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    name.bytes().rev().skip_while(move |byte| !in_word(byte)).take_while(in_word)
}

fn is_module(segment: &str) -> bool {
    !segment.starts_with(char::is_uppercase) && !segment.contains(['<', '[', '(', ' ', '&'])
}

/// The paths in a name, and the signs between them.
fn pieces(name: &str) -> impl Iterator<Item = &str> {
    const SIGNS: [char; 11] = ['<', '>', '(', ')', '[', ']', ',', ';', '&', '*', ' '];
    let split = name
        .split_inclusive(SIGNS)
        .flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches(SIGNS).len())));
    split.map(|piece| piece.trim_matches([':', ' '])).filter(|piece| !piece.is_empty())
}

/// `<Audio as Play>::play` and `sound::<impl Audio>::play` become `Audio::play`.
fn as_method(name: &str) -> String {
    let qualified = name.split_once('<').and_then(|(before, rest)| {
        let mut depth = 1;
        let (inside, method) = rest.split_at(rest.find(|sign| {
            depth += i32::from(sign == '<') - i32::from(sign == '>');
            depth == 0
        })?);
        let owner = match inside.strip_prefix("impl ") {
            Some(header) => header.rsplit(" for ").next()?,
            None => inside.split(" as ").next().filter(|_| before.is_empty())?,
        };
        Some(format!("{owner}{}", &method[1..]))
    });
    qualified.unwrap_or_else(|| name.into())
}
