//! Turns a page of the manual into API docs. The pages link to each other as files, which suits a
//! repository host, and rustdoc needs those links as paths.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

/// The text of `docs/NAME.md`, as a string literal.
pub fn page(name: &Ident) -> syn::Result<TokenStream> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    // A published package has the manual inside it. A checkout has a symbolic link there, which Git
    // on Windows writes as a plain file.
    let folder = package.join(if package.join("docs").is_dir() { "docs" } else { "../docs" });
    let file = format!("{}.md", name.to_string().replace('_', "-"));
    fs::read_to_string(folder.join(&file))
        .and_then(|text| with_rustdoc_links(&text, &folder))
        .map(|text| text.to_token_stream())
        .map_err(|cause| {
            syn::Error::new(
                name.span(),
                format!("cannot read `{file}` or a picture in it: {cause}"),
            )
        })
}

fn with_rustdoc_links(text: &str, folder: &Path) -> io::Result<String> {
    let mut page = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("](") {
        page += before;
        if let (false, Some(start), Some((target, after))) =
            (ends_in_code(&page), page.rfind('['), after.split_once(')'))
        {
            let words = page.split_off(start);
            let is_picture = page.ends_with('!');
            page.truncate(start - usize::from(is_picture));
            let words = &words[1..];
            page += &if is_picture { picture(words, target, folder)? } else { link(words, target) };
            rest = after;
        } else {
            page += "](";
            rest = after;
        }
    }
    Ok(page + rest)
}

/// A fence or a code span ends at a run of as many backticks as began it.
fn ends_in_code(text: &str) -> bool {
    let runs = text.split(|sign| sign != '`').filter(|run| !run.is_empty());
    let open =
        runs.fold(None, |open, run| if open == Some(run) { None } else { open.or(Some(run)) });
    open.is_some()
}

fn link(words: &str, target: &str) -> String {
    if let Some(path) = target.strip_prefix("../") {
        // The crate has only the manual, and does not know where the repository is.
        return if words.trim_matches('`') == path {
            format!("{words} (in the repository)")
        } else {
            format!("{words} (`{path}` in the repository)")
        };
    }
    match target.split_once(".md") {
        Some((page, anchor)) if !target.contains("://") => {
            format!("[{words}](crate::guide::{}{anchor})", page.replace('-', "_"))
        }
        _ => format!("[{words}]({target})"),
    }
}

/// Rustdoc copies no files, so a drawing goes into the page. Screenshots are too large for that.
fn picture(words: &str, target: &str, folder: &Path) -> io::Result<String> {
    if Path::new(target).extension().is_none_or(|extension| extension != "svg") {
        return Ok(format!("*{words}: see `docs/{target}` in the repository.*"));
    }
    let mut picture = format!("![{words}](data:image/svg+xml,");
    for byte in fs::read(folder.join(target))? {
        write!(picture, "%{byte:02X}").expect("a string takes any text");
    }
    Ok(picture + ")")
}

#[test]
fn links_are_rewritten_and_code_is_not() {
    let rewritten = |text| with_rustdoc_links(text, Path::new("")).unwrap();
    for (written, expected) in [
        ("[`a`](coming-from.md#b).", "[`a`](crate::guide::coming_from#b)."),
        ("[a](../b/c.md), [`d`](../d)", "a (`b/c.md` in the repository), `d` (in the repository)"),
        ("![A](images/a.png)", "*A: see `docs/images/a.png` in the repository.*"),
        ("`` ` `` [a](a.md)", "`` ` `` [a](crate::guide::a)"),
        ("`f[0](a.md)` [b](b.md)", "`f[0](a.md)` [b](crate::guide::b)"),
    ] {
        assert_eq!(rewritten(written), expected);
    }
    for same in ["[a](#b) [c](https://example.com/d.md)", "```\nf[0](a.md)\n```"] {
        assert_eq!(rewritten(same), same);
    }
}
