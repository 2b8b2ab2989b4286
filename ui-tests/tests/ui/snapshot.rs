//! Turns diagnostics into a snapshot: the same text, without what depends on the machine or on the
//! line numbers of any file but the case.

use std::path::Path;

/// How many impls of a trait the compiler lists when it cuts the list short.
const LISTED_IMPLS: usize = 8;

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
        } else if line.starts_with("help") {
            // A suggestion quotes the case without saying so.
            quotes_the_case = true;
        } else if !quotes_the_case && digits_in_margin(&line, margin) > 0 {
            line.replace_range(..margin, &" ".repeat(margin));
        }
        lines.push(line);
    }
    shorten_list_of_impls(&mut lines);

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

/// The file of `place`, without its line. A file outside the workspace is named from its crate's folder.
fn portable_path(place: &str) -> String {
    let file = place.rsplitn(3, ':').last().unwrap();
    match file.rsplit_once("/src/") {
        Some(_) if Path::new(file).is_relative() => format!("$WORKSPACE/{file}"),
        Some((package, module)) => {
            format!("$LIBRARY/{}/src/{module}", package.rsplit('/').next().unwrap())
        }
        None => file.to_owned(),
    }
}

/// `--verbose` lists every impl of a trait. A user sees only the first few, and a new impl should not
/// change a snapshot.
fn shorten_list_of_impls(lines: &mut Vec<String>) {
    let is_heading = |line: &String| line.contains("= help: the following other types implement");
    let Some(heading) = lines.iter().position(is_heading) else { return };
    let depth = indentation(&lines[heading]);
    let count = lines[heading + 1..].iter().take_while(|line| indentation(line) > depth).count();
    if count > LISTED_IMPLS + 1 {
        let others = format!("{}and $N others", " ".repeat(depth + "= help: ".len()));
        lines.splice(heading + 1 + LISTED_IMPLS..=heading + count, [others]);
    }
}
