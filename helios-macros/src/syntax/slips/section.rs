//! Slips in and between the sections.

use proc_macro2::{Delimiter, TokenTree};
use syn::parse::ParseStream;
use syn::{Attribute, Fields, Ident, Item};

use super::{ahead, contents, rewrite, show};
use crate::errors::error;
use crate::spelling::spell;
use crate::syntax::Kind;
use crate::tokens::Token;

/// Takes an ordinary item of Rust, if one comes next that is no attempt at a line of the declaration.
pub fn item(input: ParseStream<'_>, has_name: bool) -> Option<(Item, syn::Error)> {
    let derives_more = |attributes: &[Attribute]| {
        attributes
            .iter()
            .any(|it| it.path().is_ident("derive") && spell(&it.meta) != "derive(Clone)")
    };
    let name = match input.fork().parse().ok()? {
        Item::Fn(it) if it.sig.ident != "new" && it.sig.ident != "update" => spell(it.sig.ident),
        Item::Struct(it) => match it.fields {
            Fields::Unnamed(_) => spell(it.ident),
            Fields::Named(_) if has_name || derives_more(&it.attrs) => spell(it.ident),
            _ => return None,
        },
        Item::Enum(it) => spell(it.ident),
        Item::Const(it) => spell(it.ident),
        Item::Static(it) => spell(it.ident),
        Item::Type(it) => spell(it.ident),
        Item::Trait(it) => spell(it.ident),
        Item::Impl(it) => format!("impl {}", spell(it.self_ty)),
        _ => return None,
    };
    let ahead = input.fork();
    ahead.call(Attribute::parse_outer).ok()?;
    let message =
        format!("a declaration only names what it uses\nhelp: move `{name}` outside the macro");
    Some((input.parse().ok()?, ahead.error(message)))
}

/// For a word that begins no section, if it is another framework's or the name of a phase.
pub fn unknown(input: ParseStream<'_>, word: &Ident, kind: Kind) -> Option<syn::Error> {
    let tokens = ahead(input);
    let first = tokens.first().map(contents).unwrap_or_default();
    let phase = |name: &str| match kind {
        Kind::Loop => format!("write `{name} {{ pass {{ .. }} }}`"),
        Kind::Plugin => "write `stage step { pass { .. } }`".into(),
    };
    let help = match &*word.to_string().to_lowercase().replace('_', "") {
        "update" | "systems" | "system" | "addsystems" | "schedule" => phase("main"),
        "preupdate" | "first" => phase("pre"),
        "postupdate" | "last" => phase("post"),
        "fixedupdate" | "fixed" => phase("main fixed(hz = 60)"),
        edge @ ("onenter" | "onexit") => {
            format!("write `{}({}) {{ .. }}`", &edge[2..], show(&first))
        }
        "init" | "setup" => "write `startup { .. }`".into(),
        "plugins" | "plugin" | "addplugins" => {
            let plugin =
                first.split(|token| token.is(",")).next().map(show).filter(|it| !it.is_empty());
            format!(
                "give each plugin a line of its own: `use {};`",
                plugin.as_deref().unwrap_or("Plugin")
            )
        }
        "locals" | "local" => "a `Local<T>` needs no declaration: take it as a parameter".into(),
        "streams" | "stream" | "messages" => "write `events { stream Hit[64] }`".into(),
        "pace" | "paces" => {
            "a fixed phase declares its own: `main fixed(hz = 60, pace = Sim) { .. }`".into()
        }
        _ => {
            let body = tokens.last()?.inside(Delimiter::Brace)?;
            let is_near = crate::errors::nearest(
                &word.to_string(),
                ["pre", "main", "post", "phase", "stage"].into_iter(),
            );
            if is_near.is_some()
                || !body.first()?.is_any(&["pass", "parallel", "commit"])
                || body.get(1)?.word().is_some_and(|it| it != "pass" && it != "if")
            {
                return None;
            }
            let keyword = if kind == Kind::Loop { "phase" } else { "stage" };
            format!("for a {keyword} of this name, write `{keyword} {word} {{ .. }}`")
        }
    };
    Some(error(word, format!("unknown section `{word}`\nhelp: {help}")))
}

/// For a word of Rust's before a resource or a state. The word is taken, so that the rest can be kept.
pub fn qualifier(input: ParseStream<'_>) -> syn::Result<Option<syn::Error>> {
    let tokens = ahead(input);
    let count = tokens
        .iter()
        .take_while(|it| {
            it.is_any(&["pub", "let", "mut", "const", "static"]) || it.is_in(Delimiter::Parenthesis)
        })
        .count();
    let Some(word) = tokens.first().filter(|it| count > 0 && it.word().is_some()) else {
        return Ok(None);
    };
    for _ in 0..count {
        input.parse::<TokenTree>()?;
    }
    let problem = format!(
        "a resource or a state takes no `{word}`: every system can borrow it, and the host through the loop's methods"
    );
    Ok(Some(rewrite(word, problem, show(&tokens[count..]))))
}

/// Refuses what cannot be the type of the resource or state `name`.
pub fn before_type(input: ParseStream<'_>, name: Option<&Ident>) -> syn::Result<()> {
    let (Some(name), true) = (name, input.peek(syn::Lit)) else { return Ok(()) };
    let value = ahead(input);
    Err(rewrite(
        &value[0],
        "a type follows the `:`, and then its value",
        format!("{name}: Type = {}", show(&value)),
    ))
}

/// Refuses `Mode { A, B }` under `states`.
pub fn before_state(input: ParseStream<'_>) -> syn::Result<()> {
    match &ahead(input)[..] {
        [name @ TokenTree::Ident(_), variants] if variants.is_in(Delimiter::Brace) => {
            let item = format!(
                "#[derive(Clone, Copy, State)] enum {name} {{ {} }}",
                show(&contents(variants))
            );
            Err(error(
                variants,
                format!(
                    "a state is an enum of its own\nhelp: write only `{name}` here, and outside the macro `{item}`"
                ),
            ))
        }
        _ => Ok(()),
    }
}

/// Refuses what cannot follow `use`.
pub fn after_use(input: ParseStream<'_>) -> syn::Result<()> {
    let tokens = ahead(input);
    let path = tokens.split(|token| token.is_any(&[";", "as"])).next().unwrap_or_default();
    Err(match path {
        [.., glob] if glob.is("*") => error(
            glob,
            "a `use` here takes a plugin\nhelp: move an ordinary import outside the macro",
        ),
        [plugin @ .., _, colon, new, arguments]
            if colon.is(":") && new.is("new") && arguments.is_in(Delimiter::Parenthesis) =>
        {
            let line = format!("use {}{};", show(plugin), show(&path[path.len() - 1..]));
            rewrite(new, "the arguments of `new` follow the plugin's name", line)
        }
        _ => return Ok(()),
    })
}
