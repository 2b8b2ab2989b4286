//! Slips in a phase: its rate, its filters, and the heads of its passes and commit points.

use proc_macro2::{Delimiter, TokenTree};
use syn::parse::ParseStream;
use syn::{Ident, Token};

use super::{ahead, contents, no_else, rewrite, show, show_mask};
use crate::errors::error;
use crate::syntax::naming::is_capitalised;
use crate::syntax::words::{FLAGS, RELATIONS};
use crate::tokens::{Token as _, begins};

/// Refuses what cannot begin a pass, a commit point or a placement.
pub fn before_node(input: ParseStream<'_>) -> syn::Result<()> {
    let tokens = ahead(input);
    Err(match &tokens[..] {
        [owner, _, _, flag, ..] if owner.is("CommitPoint") && FLAGS.has(flag) => {
            rewrite(owner, "a commit point begins with `commit`", format!("commit({flag})"))
        }
        [word, flag, rest @ ..] if word.is("commit") && FLAGS.has(flag) && !begins(rest, "::") => {
            rewrite(
                flag,
                "the flags of a commit point go in parentheses",
                format!("commit({flag})"),
            )
        }
        [word, _, _, open, ..] if word.is("pass") && begins(&tokens[1..], "::") && open.is("<") => {
            return state_argument(&tokens[3..]);
        }
        [word, body, ..] if word.is("commit") && body.is_in(Delimiter::Brace) => rewrite(
            body,
            "a commit point holds nothing: it stands between passes",
            "pass { .. } commit pass { .. }",
        ),
        [plugin, dot, stage, ..] if dot.is(".") && plugin.word().is_some() => {
            let help =
                format!("help: to place a stage, write `{plugin}::{stage}`; put systems in a pass");
            error(dot, format!("a phase holds no method calls\n{help}"))
        }
        [word, _, ..] if RELATIONS.has(word) && !begins(&tokens[1..], "::") => error(
            word,
            format!(
                "passes and stages run in written order, and take no `{word}`\nhelp: move it to its place"
            ),
        ),
        [word, ..] if word.is("else") => no_else(word),
        [word, rest @ ..] if word.is("if") => {
            let condition =
                show(&rest[..rest.iter().position(|it| it.is_in(Delimiter::Brace)).unwrap_or(0)]);
            rewrite(word, "a condition follows `pass`", format!("pass if {condition} {{ .. }}"))
        }
        [word, TokenTree::Group(_), ..] if word.is("fixed") => no_fixed_pass(word),
        _ => return Ok(()),
    })
}

/// For a word in a phase that begins nothing.
pub fn stray(input: ParseStream<'_>) -> syn::Error {
    let plugin = input.fork().parse().ok().filter(is_capitalised);
    let stage = plugin
        .map(|name| format!("; if `{name}` is a plugin, name one of its stages: `{name}::step`"));
    let help = format!("help: put systems in a pass: `pass {{ .. }}`{}", stage.unwrap_or_default());
    input.error(format!("a phase holds only passes and commit points\n{help}"))
}

/// Refuses what cannot follow the word `pass`.
pub fn after_pass(input: ParseStream<'_>) -> syn::Result<()> {
    let tokens = ahead(input);
    let body = tokens.iter().position(|token| token.is_in(Delimiter::Brace));
    let is_braceless = |rest: &[TokenTree]| {
        rest.first().is_none_or(|it| it.is_any(&["pass", "parallel", "commit"]))
    };
    Err(match &tokens[..] {
        [word, ..] if word.is("parallel") => {
            rewrite(word, "`parallel` comes first", "parallel pass { .. }")
        }
        [word, ..] if word.is("fixed") => no_fixed_pass(word),
        [word, ..] if word.is("in") => {
            let mask = show_mask(&tokens[1..body.unwrap_or(1)]);
            rewrite(word, "a filter goes in parentheses", format!("pass({mask}) {{ .. }}"))
        }
        [open, ..] if open.is("<") => return state_argument(&tokens),
        [name @ TokenTree::Ident(_), ..] if !name.is("if") && body == Some(1) => {
            let help = "help: write `pass { .. }`; a label goes on a system, as in `label: system`";
            error(name, format!("a pass has no name\n{help}"))
        }
        [list, rest @ ..]
            if list.is_in(Delimiter::Parenthesis)
                && is_braceless(rest)
                && !show(&contents(list)).contains("::") =>
        {
            rewrite(
                list,
                "braces enclose the systems of a pass",
                format!("pass {{ {} }}", show(&contents(list))),
            )
        }
        _ => return Ok(()),
    })
}

/// Refuses the `<State>(mask)` of the C++ helios. Other angle brackets stand for braces.
fn state_argument(tokens: &[TokenTree]) -> syn::Result<()> {
    let close = tokens.iter().position(|token| token.is(">")).unwrap_or(tokens.len());
    let (Some(open), Some(mask)) =
        (tokens.first(), tokens.get(close + 1).and_then(|it| it.inside(Delimiter::Parenthesis)))
    else {
        return Ok(());
    };
    let (state, mask) = (show(&tokens[1..close]), show_mask(&mask));
    let line = match mask.as_str() {
        "" => "pass { .. }".to_owned(),
        mask if mask.contains("::") || !mask.contains(char::is_lowercase) => {
            format!("pass({mask}) {{ .. }}")
        }
        bare => {
            let variants: Vec<_> =
                bare.split('|').map(|it| format!("{state}::{}", it.trim())).collect();
            format!("pass({}) {{ .. }}", variants.join(" | "))
        }
    };
    Err(rewrite(open, "a pass takes no type: its filter names the state", line))
}

fn no_fixed_pass(word: &TokenTree) -> syn::Error {
    rewrite(word, "only a whole phase is fixed", "main fixed(hz = 60) { pass { .. } }")
}

/// Refuses what cannot be inside the parentheses after `head`.
pub fn in_filter(content: ParseStream<'_>, head: &str) -> syn::Result<()> {
    let tokens = ahead(content);
    // Generic arguments can hold any sign.
    let plain = tokens.iter().position(|token| token.is("<")).unwrap_or(tokens.len());
    let find = |signs| (0..plain).find(|&index| begins(&tokens[index..], signs));
    let filter = |mask: String| format!("{head}({mask})");
    if let [word, argument] = &tokens[..]
        && word.is_any(&["in_state", "not"])
        && let Some(mask) = argument.inside(Delimiter::Parenthesis)
    {
        let (not, mask) = match &mask[..] {
            [inner, mask] if inner.is("in_state") => ("!", contents(mask)),
            _ => (if word.is("not") { "!" } else { "" }, mask),
        };
        return Err(rewrite(
            word,
            "a filter takes the states themselves",
            filter(format!("{not}{}", show_mask(&mask))),
        ));
    }
    if let Some(index) = find("||").filter(|&index| index > 0) {
        return Err(rewrite(
            &tokens[index],
            "the variants of a state are joined by one `|`",
            filter(show_mask(&tokens)),
        ));
    }
    if let Some(index) = find("&") {
        let line = filter(show_mask(&tokens).replace("&&", "&").replace('&', ", "));
        return Err(rewrite(
            &tokens[index],
            "states that must all hold are separated by `,`",
            line,
        ));
    }
    if let Some(index) = find("==").or(find("!=")) {
        let not = if tokens[index].is("!") { "!" } else { "" };
        let line = filter(format!("{not}{}", show_mask(&tokens[index + 2..])));
        return Err(rewrite(&tokens[index], "a filter names variants, and compares nothing", line));
    }
    match &tokens[..] {
        [setting, sign, ..] if setting.is_any(&["hz", "step"]) && sign.is("=") => Err(rewrite(
            setting,
            "a rate follows `fixed`",
            format!("main fixed({}) {{ .. }}", show(&tokens)),
        )),
        _ => Ok(()),
    }
}

/// For a bare number in `fixed(..)`.
pub fn unnamed_rate(content: ParseStream<'_>) -> Option<syn::Error> {
    let tokens = ahead(content);
    let ([TokenTree::Literal(rate)] | [TokenTree::Literal(rate), TokenTree::Ident(_)]) =
        &tokens[..]
    else {
        return None;
    };
    let hz: u32 = rate
        .to_string()
        .trim_end_matches(char::is_alphabetic)
        .trim_end_matches(".0")
        .parse()
        .ok()?;
    Some(rewrite(rate, "a rate has a name", format!("fixed(hz = {hz})")))
}

/// Takes the `=` after a setting of `fixed(..)`.
pub fn equals(content: ParseStream<'_>, name: &Ident) -> syn::Result<()> {
    if content.parse::<Option<Token![=]>>()?.is_some() {
        return Ok(());
    }
    let tokens = ahead(content);
    let value = match &tokens[..] {
        [] => "..".into(),
        [colon, value @ ..] if colon.is(":") => show(value),
        [only] => show(&contents(only)),
        value => show(value),
    };
    Err(rewrite(name, format!("expected `=` after `{name}`"), format!("{name} = {value}")))
}

/// For the flags of a commit point, when they are not bare names joined by `|`.
pub fn flags(group: &TokenTree) -> Option<syn::Error> {
    let flags: Vec<_> =
        contents(group).iter().filter(|it| FLAGS.has(it)).map(ToString::to_string).collect();
    let line = format!("commit({})", flags.join(" | "));
    (!flags.is_empty()).then(|| rewrite(group, "commit flags are bare names joined by `|`", line))
}
