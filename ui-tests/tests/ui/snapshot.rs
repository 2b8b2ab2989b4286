//! Turns diagnostics into a snapshot: the same text, without what depends on the machine or on the
//! line numbers of any file but the case.

use std::path::Path;

use crate::PACKAGE;

pub fn of(case: &str, diagnostics: &[String]) -> String {
    let texts = diagnostics.iter().map(|diagnostic| normalised(case, diagnostic));
    texts.collect::<Vec<_>>().join("\n")
}

/// The place that a line such as ` --> src/main.rs:9:16` points at.
pub fn location(line: &str) -> Option<&str> {
    let line = line.trim_start();
    line.strip_prefix("--> ").or_else(|| line.strip_prefix("::: "))
}

fn normalised(case: &str, diagnostic: &str) -> String {
    // The margin holds the line numbers, and is as wide as the longest of them.
    let margin = diagnostic.lines().find(|line| location(line).is_some()).map_or(0, indentation);
    let mut lines = Vec::new();
    let mut quotes_the_case = true;
    for line in diagnostic.trim_end().lines().map(str::trim_end) {
        let mut line = line.to_owned();
        if let Some(place) = location(&line) {
            quotes_the_case = place.starts_with(case);
            if !quotes_the_case {
                line = line.replace(place, &portable_path(place));
            }
        } else if !quotes_the_case && digits_in_margin(&line, margin) > 0 {
            line.replace_range(..margin, &" ".repeat(margin));
        }
        lines.push(without_the_count_of_others(line));
    }

    // The margin may have been widened for a number that is now gone.
    let needed = lines.iter().map(|line| digits_in_margin(line, margin)).max().unwrap_or(0);
    let excess = margin.saturating_sub(needed.max(1));
    let headline = lines.iter().take_while(|line| location(line).is_none()).count();
    for line in &mut lines[headline..] {
        if indentation(line) >= excess {
            line.drain(..excess);
        }
    }
    lines.join("\n") + "\n"
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn digits_in_margin(line: &str, margin: usize) -> usize {
    let number = line.get(..margin).unwrap_or_default().trim();
    if number.bytes().all(|byte| byte.is_ascii_digit()) { number.len() } else { 0 }
}

/// The file of `place`, named from the workspace or else from its own crate's folder.
fn portable_path(place: &str) -> String {
    let file = place.rsplitn(3, ':').last().unwrap();
    let workspace = Path::new(PACKAGE).parent().unwrap();
    if let Ok(file) = Path::new(file).strip_prefix(workspace) {
        return format!("$WORKSPACE/{}", file.display());
    }
    let Some((package, module)) = file.rsplit_once("/src/") else { return file.to_owned() };
    format!("$LIBRARY/{}/src/{module}", package.rsplit('/').next().unwrap())
}

/// The compiler ends a long list of impls with "and 7 others", which any new impl would change.
fn without_the_count_of_others(line: String) -> String {
    let count = line.trim_start().strip_prefix("and ").and_then(|end| end.strip_suffix(" others"));
    match count {
        Some(count) if count.parse::<usize>().is_ok() => line.replace(count, "$N"),
        _ => line,
    }
}
