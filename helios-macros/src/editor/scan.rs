//! Finds where things end, in tokens that need not parse.

use proc_macro2::{Delimiter, TokenTree};

use crate::tokens::{Token, begins};

pub type Tokens<'a> = &'a [TokenTree];

pub fn take<'a>(rest: &mut Tokens<'a>, count: usize) -> Tokens<'a> {
    let taken;
    (taken, *rest) = rest.split_at(count.min(rest.len()));
    taken
}

pub fn take_until<'a>(rest: &mut Tokens<'a>, ends: impl Fn(Tokens<'_>) -> bool) -> Tokens<'a> {
    take(rest, (0..rest.len()).find(|&index| ends(&rest[index..])).unwrap_or(rest.len()))
}

/// Takes this word, or these signs, if they come next.
pub fn skip(rest: &mut Tokens<'_>, text: &str) -> bool {
    let count = if begins(rest, text) {
        text.len()
    } else {
        usize::from(rest.first().is_some_and(|it| it.is(text)))
    };
    !take(rest, count).is_empty()
}

/// Takes such a group, if one comes next, and gives its contents.
pub fn group(rest: &mut Tokens<'_>, delimiter: Delimiter) -> Option<Vec<TokenTree>> {
    let inside = rest.first()?.inside(delimiter)?;
    take(rest, 1);
    Some(inside)
}

/// Takes a `name:`, if one comes next.
pub fn name<'a>(rest: &mut Tokens<'a>) -> Option<&'a TokenTree> {
    let is_name =
        rest.first()?.word().is_some() && begins(&rest[1..], ":") && !begins(&rest[1..], "::");
    is_name.then(|| &take(rest, 2)[0])
}

pub fn is_path(tokens: Tokens<'_>) -> bool {
    tokens.len() > 1 && begins(&tokens[1..], "::")
}

pub fn is_closure(tokens: Tokens<'_>) -> bool {
    tokens.first().is_some_and(|first| first.is_any(&["|", "move", "for"]))
}

/// Takes a path with its generic arguments. It may stop short, after a `::`.
pub fn path<'a>(rest: &mut Tokens<'a>) -> Tokens<'a> {
    let (mut depth, mut expects_name) = (0_usize, true);
    let is_part = |token: &&TokenTree| {
        if token.is("<") {
            depth += 1;
        } else if depth > 0 {
            depth -= usize::from(token.is(">"));
            expects_name = false;
        } else if token.is(":") {
            expects_name = true;
        } else {
            return token.word().is_some() && !token.is("if") && std::mem::take(&mut expects_name);
        }
        true
    };
    take(rest, rest.iter().take_while(is_part).count())
}

/// Takes a closure or an initialiser, up to the `before`, `after` or `if` of its entry.
pub fn expression<'a>(rest: &mut Tokens<'a>) -> Tokens<'a> {
    let ends = |pair: &[TokenTree]| {
        let is_complete =
            !matches!(pair[0], TokenTree::Punct(_)) && !pair[0].is("else") || pair[0].is("?");
        is_complete && pair[1].is_any(&["before", "after", "if"])
    };
    take(rest, rest.windows(2).position(ends).map_or(rest.len(), |index| index + 1))
}

/// The items of a list. The last is empty after a final comma, since that is where the next will be typed.
pub fn items(tokens: Tokens<'_>) -> Vec<Tokens<'_>> {
    let (mut items, mut start) = (Vec::new(), 0);
    let (mut angles, mut is_in_pipes, mut is_expression) = (0_usize, false, false);
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[start..index];
        let follows = |signs: &[&str]| before.last().is_some_and(|last| last.is_any(signs));
        if token.is("|") && angles == 0 {
            let mut head = before;
            while skip(&mut head, "#") && group(&mut head, Delimiter::Bracket).is_some() {}
            let opens = head.is_empty() || follows(&[":", "=", ">", "move"]);
            is_expression |= is_in_pipes;
            is_in_pipes = opens && !is_in_pipes;
        } else if token.is(">") && follows(&["-", "="]) {
            is_expression &= !follows(&["-"]);
        } else if token.is("<") && (!is_expression || angles > 0 || follows(&[":", "="])) {
            angles += 1;
        } else if token.is(">") {
            angles = angles.saturating_sub(1);
        } else if token.is("=") && angles == 0 && !begins(&tokens[index..], "=>") {
            is_expression = true;
        } else if token.is(",") && angles == 0 && !is_in_pipes {
            items.push(before);
            (start, is_expression) = (index + 1, false);
        }
    }
    items.push(&tokens[start..]);
    items
}
