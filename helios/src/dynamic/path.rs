//! Reads the compiler's names for types and functions as a user would write them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

pub(super) const CLOSURE: &str = "closure";

/// Drops the leading modules: `game::Audio::play` becomes `Audio::play`.
pub(super) fn short_name(name: &'static str) -> &'static str {
    let name = shortenings(name).last().unwrap_or(name);
    if name.ends_with("{{closure}}") { CLOSURE } else { name }
}

/// Whether `written` is `full` with some of its modules left out. Lifetimes do not matter, since
/// compilers differ in which they spell.
pub(super) fn abbreviates(written: &str, full: &str) -> bool {
    let (written, full) = (plain(written), plain(full));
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

/// What a label is looked up by. If it [`abbreviates`] a path, it is among that path's [`keys`].
pub(super) fn key(written: &str) -> String {
    let written = plain(written);
    let mut pieces = pieces(&written);
    let first = pieces.next();
    first.into_iter().chain(pieces.filter_map(|piece| shortenings(piece).last())).collect()
}

pub(super) fn keys(full: &str) -> Vec<String> {
    let (key, full) = (key(full), plain(full));
    let first = pieces(&full).next().unwrap_or_default();
    shortenings(first).map(|start| [start, &key[first.len()..]].concat()).collect()
}

/// A name, and then the same without one more leading module each time.
fn shortenings(name: &str) -> impl Iterator<Item = &str> {
    core::iter::successors(Some(name), |name| {
        name.split_once("::").filter(|(first, _)| is_module(first)).map(|(_, rest)| rest)
    })
}

fn plain(name: &str) -> String {
    as_method(&without_lifetimes(name))
}

/// `Canvas<'_, &'a T>` becomes `Canvas<&T>`, and `for<'a> fn(&'a T)` becomes `fn(&T)`.
fn without_lifetimes(mut rest: &str) -> String {
    let mut kept = String::new();
    while let Some((before, quoted)) = rest.split_once('\'') {
        kept.push_str(before);
        rest = quoted.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
        if rest.len() == quoted.len() || rest.starts_with('\'') {
            // A `char` constant. Its first sign may be a quote, behind a backslash.
            let mut inside = quoted.char_indices().skip(1 + usize::from(quoted.starts_with('\\')));
            let end = inside.find(|&(_, it)| it == '\'').map(|(at, _)| at + 1);
            let (constant, after) = quoted.split_at(end.unwrap_or(quoted.len()));
            kept.extend(["'", constant]);
            rest = after;
        } else {
            rest = close_gap(&mut kept, rest.trim_start());
        }
    }
    kept + rest
}

/// Removes the signs that only served the lifetime between `kept` and `rest`, from both.
fn close_gap<'a>(kept: &mut String, rest: &'a str) -> &'a str {
    let before = kept.trim_end();
    let (len, rest) = if let Some(bounds) = before.strip_suffix('+') {
        (bounds.trim_end().len(), rest)
    } else if let Some(others) = rest.strip_prefix([',', '+']) {
        (kept.len(), others.trim_start())
    } else if let (Some(owner), Some(after)) = (before.strip_suffix('<'), rest.strip_prefix('>')) {
        let is_in_name = |it: char| it.is_alphanumeric() || matches!(it, '_' | ':');
        match owner.strip_suffix("for").filter(|start| !start.ends_with(is_in_name)) {
            Some(start) => (start.len(), after.trim_start()),
            None => (owner.trim_end_matches("::").len(), after),
        }
    } else {
        (kept.len(), rest)
    };
    kept.truncate(len);
    rest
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

#[cfg(test)]
mod tests {
    use super::*;

    fn finds(written: &str, full: &str) -> bool {
        abbreviates(written, full) && keys(full).contains(&key(written))
    }

    /// Each name as a user writes it, and as some compiler does.
    #[test]
    fn lifetimes_do_not_matter_on_either_side() {
        for (short, long) in [
            ("Canvas::clear", "game::Canvas<'_>::clear"),
            ("Canvas::clear", "game::Canvas::<'a, 'static>::clear"),
            ("Canvas<u8>::clear", "game::Canvas<'_, '_, u8>::clear"),
            ("Canvas::draw", "<game::Canvas<'_> as game::Draw<'_>>::draw"),
            ("Canvas::draw", "game::ui::<impl game::Draw<'_> for game::Canvas<'_>>::draw"),
            ("ui::show", "game::ui::show<'_>"),
            ("show<&mut Canvas>", "game::show<&'_ mut game::Canvas<'_>>"),
            ("show<(&str, Canvas)>", "game::show<(&'static str, game::Canvas<'_>)>"),
            ("show<dyn Draw + Send>", "game::show<dyn game::Draw<'_> + core::marker::Send + '_>"),
            ("show<fn(&u8)>", "game::show<for<'a, 'b> fn(&'a u8)>"),
            ("show<dyn Fn(&u8)>", "game::show<dyn for<'a> core::ops::Fn(&'a u8)>"),
            ("wait_for", "game::wait_for<'_>"),
            ("key<'a', Canvas>", "game::key<'_, 'a', game::Canvas<'_>>"),
            (r"key<'\'', Canvas>", r"game::key<'\'', game::Canvas<'_>>"),
        ] {
            assert!(finds(short, long), "`{short}` is `{long}`");
            assert!(finds(long, &without_lifetimes(long)), "`{long}` is itself");
        }
    }

    #[test]
    fn other_arguments_do_matter() {
        assert!(!abbreviates("key<'a'>", "game::key<'b'>"));
        assert!(!abbreviates("key", "game::key<'_'>"));
        assert!(!abbreviates("Canvas::clear", "game::Canvas<'_, u8>::clear"));
    }
}
