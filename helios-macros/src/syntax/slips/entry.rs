//! Slips in the entries of a list of systems.

use proc_macro2::{Delimiter, TokenTree};
use syn::parse::ParseStream;

use super::{ahead, contents, no_else, rewrite, show, show_mask};
use crate::errors::error;
use crate::syntax::Target;
use crate::tokens::{Token, begins};

/// For several systems in parentheses or brackets.
pub fn grouped(group: &TokenTree) -> syn::Error {
    let problem = "systems run in written order, and are listed without parentheses or brackets";
    rewrite(group, problem, show(&contents(group)))
}

/// For what stands where a system should.
pub fn no_system(input: ParseStream<'_>) -> Option<syn::Error> {
    Some(match &ahead(input)[..] {
        [group, ..] if group.is_in(Delimiter::Bracket) => grouped(group),
        [word, rest @ ..] if word.is("if") => {
            let body = rest.iter().position(|token| token.is_in(Delimiter::Brace))?;
            let (condition, systems) = (show(&rest[..body]), show(&contents(&rest[body])));
            let help = format!(
                "help: write `system if {condition}`, or a pass of its own: `pass if {condition} {{ {systems} }}`"
            );
            error(word, format!("a condition follows what it guards\n{help}"))
        }
        [word, ..] if word.is("fn") => error(
            word,
            "a list names its systems\nhelp: define this function outside the macro, and write its name here",
        ),
        [word, ..] if word.is("async") => error(
            word,
            "a system cannot be `async`: it runs to its end in each frame\nhelp: keep the task in a resource, and poll that",
        ),
        [first, ..]
            if first.is_any(&["let", "for", "while", "loop", "match"])
                || first.is_in(Delimiter::Brace) =>
        {
            rewrite(first, "a list holds systems, not statements", "|score: &mut Score| { .. }")
        }
        [sign, rest @ ..] if sign.is("&") && !rest.is_empty() => {
            let name = rest.iter().position(|token| !token.is("mut"))?;
            rewrite(sign, "a system is named, not borrowed", show(&rest[name..]))
        }
        [TokenTree::Literal(label), colon, rest @ ..] if colon.is(":") => {
            let line = format!("{}: {}", label.to_string().trim_matches('"'), show(rest));
            rewrite(label, "a label is a plain name", line)
        }
        _ => return None,
    })
}

/// Refuses what cannot follow a system.
pub fn after_system(input: ParseStream<'_>, at: &Target) -> syn::Result<()> {
    let tokens = ahead(input);
    if tokens.is_empty() {
        return Ok(());
    }
    let name = &at.name();
    let is_pass = tokens[0].is_in(Delimiter::Brace)
        && (name == "pass" || name.starts_with("pass("))
        || name == "parallel" && tokens[0].is("pass");
    Err(match &tokens[..] {
        _ if is_pass => error(at, "only a phase has passes\nhelp: list the systems directly"),
        [dot, ..] if dot.is(".") => method_calls(name, &tokens),
        [bang, TokenTree::Group(_), ..] if bang.is("!") => error(
            at,
            "a macro cannot stand for entries\nhelp: list the systems here; to share a list, make it a stage of a `plugin!`",
        ),
        [word, ..] if word.is("commit") => rewrite(
            word,
            "a commit point stands between passes",
            format!("pass {{ {name} }} commit pass {{ .. }}"),
        ),
        [first, rest @ ..]
            if first.is("then") || ["->", "=>", ">>"].iter().any(|it| begins(&tokens, it)) =>
        {
            let next = &rest[usize::from(!first.is("then"))..];
            rewrite(first, "systems run in written order", format!("{name}, {}", show(next)))
        }
        [word, rest @ ..]
            if word.is_any(&["when", "while", "run_if", "unless"]) && !rest.is_empty() =>
        {
            let not = if word.is("unless") { "!" } else { "" };
            rewrite(word, "a condition follows `if`", format!("{name} if {not}{}", show(rest)))
        }
        [word, rest @ ..] if word.is("in") => {
            let line = format!("pass({}) {{ {name} }}", show_mask(rest));
            rewrite(word, "states filter a pass, not one system", line)
        }
        _ => return Ok(()),
    })
}

/// Bevy's `system.after(a).run_if(c)`, or Rust's `value.method`.
fn method_calls(name: &str, tokens: &[TokenTree]) -> syn::Error {
    let mut line = name.to_owned();
    for call in tokens.chunks(3) {
        let method = call.get(1).map(ToString::to_string).unwrap_or_default();
        let argument = show(&call.get(2).map(contents).unwrap_or_default());
        line = match &*method {
            "before" | "after" => format!("{line} {method} {argument}"),
            "run_if" => format!("{line} if {argument}"),
            "in_set" | "label" => format!("label: {line}"),
            "chain" => line,
            _ if line == name => {
                let owner = if name.starts_with(char::is_uppercase) { name } else { "Type" };
                let problem =
                    "a method is named through its type, which the loop has as a resource";
                return rewrite(&tokens[0], problem, format!("{owner}::{method}"));
            }
            _ => break,
        };
    }
    rewrite(
        &tokens[0],
        "an entry has no methods: its order and its condition follow it as words",
        line,
    )
}

/// For what stands after `before` or `after`, and is no label.
pub fn no_label(input: ParseStream<'_>, keyword: &str) -> syn::Error {
    let labels = ahead(input)
        .first()
        .filter(|it| it.is_in(Delimiter::Parenthesis))
        .map(|it| show(&contents(it)));
    let line = match labels {
        Some(labels) if labels.contains(',') => format!("`{keyword} [{labels}]`"),
        Some(label) if !label.is_empty() => format!("`{keyword} {label}`"),
        _ => format!("`{keyword} system`, or for several `{keyword} [a, b]`"),
    };
    input.error(format!("expected a system or a label after `{keyword}`\nhelp: write {line}"))
}

/// Refuses what cannot follow a condition.
pub fn after_condition(input: ParseStream<'_>) -> syn::Result<()> {
    let sign = |method: &TokenTree| if method.is("and") { "&&" } else { "||" };
    let problem = "conditions are joined by `&&` and `||`";
    Err(match &ahead(input)[..] {
        [word, _, ..] if word.is_any(&["and", "or"]) => {
            error(word, format!("{problem}\nhelp: write `{}` for `{word}`", sign(word)))
        }
        [dot, method, other, ..] if dot.is(".") && method.is_any(&["and", "or"]) => {
            rewrite(method, problem, format!(".. {} {}", sign(method), show(&contents(other))))
        }
        [word, ..] if word.is("else") => no_else(word),
        _ => return Ok(()),
    })
}
