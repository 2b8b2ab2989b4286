//! What of a snapshot must hold on every compiler, however it words its own errors.

use crate::snapshot::location;

/// The gist of the first error in a snapshot. No gist is met by just any error.
#[derive(Debug)]
pub enum Gist<'a> {
    /// The headline is in the words of helios, and these parts of it are no compiler's to change.
    Words(Vec<&'a str>),
    /// The headline is the compiler's, so only its code, as in `error[E0499]`, and its line count.
    Place { level: &'a str, line: usize },
}

/// Parts of the compiler's own headlines that have a code which helios uses too, or no code.
const COMPILERS_PHRASES: &[&str] = &[
    "the trait bound `",
    "` cannot be sent between threads safely",
    "` cannot be shared between threads safely",
    "lifetime may not live long enough",
    "is not valid in the self type of an impl block",
];

impl<'a> Gist<'a> {
    pub fn of(case: &str, snapshot: &'a str) -> Option<Self> {
        let error = errors(case, snapshot).into_iter().next()?;
        match our_words(&error) {
            Some(words) => Some(Self::Words(words)),
            None => Some(Self::Place { level: error.level, line: error.line? }),
        }
    }

    pub fn is_in(&self, case: &str, printed: &str) -> bool {
        errors(case, printed).iter().any(|error| match self {
            Self::Words(words) => words.iter().all(|words| error.headline.contains(words)),
            Self::Place { level, line } => error.level == *level && error.line == Some(*line),
        })
    }
}

struct Error<'a> {
    level: &'a str,
    headline: &'a str,
    /// The first line of the case that the error points at.
    line: Option<usize>,
}

fn errors<'a>(case: &str, printed: &'a str) -> Vec<Error<'a>> {
    let line_of_the_case =
        |text| location(text)?.strip_prefix(case)?.split(':').nth(1)?.parse().ok();
    let error = |diagnostic: &'a str| {
        let (level, headline) = diagnostic.lines().next()?.split_once(": ")?;
        let line = diagnostic.lines().find_map(line_of_the_case);
        level.starts_with("error").then_some(Error { level, headline, line })
    };
    printed.split("\n\n").filter_map(error).collect()
}

fn our_words<'a>(&Error { level, headline, .. }: &Error<'a>) -> Option<Vec<&'a str>> {
    match level {
        _ if COMPILERS_PHRASES.iter().any(|phrase| headline.contains(phrase)) => None,
        // A constant's panic.
        "error[E0080]" => Some(vec![headline.trim_start_matches("evaluation panicked: ")]),
        // The note of a `#[deprecated]`.
        "error" if headline.starts_with("use of deprecated") => {
            Some(vec![headline.split_once("`: ")?.1])
        }
        // A `compile_error!`.
        "error" => Some(vec![headline]),
        // An `on_unimplemented` message. The compiler spells the types between its backticks.
        "error[E0277]" | "error[E0599]" => Some(headline.split('`').step_by(2).collect()),
        _ => None,
    }
}

#[test]
fn an_error_in_the_compilers_words_is_known_by_its_code_and_line() {
    let printed = |level, words, line| format!("{level}: {words}\n --> case.rs:{line}:5\n");
    let snapshot = printed("error[E0499]", "cannot borrow `game`", 16);
    let gist = Gist::of("case.rs", &snapshot).unwrap();
    assert!(gist.is_in("case.rs", &printed("error[E0499]", "other words", 16)));
    assert!(!gist.is_in("case.rs", &printed("error[E0425]", "cannot borrow `game`", 16)));
    assert!(!gist.is_in("case.rs", &printed("error[E0499]", "cannot borrow `game`", 17)));
}

#[test]
fn an_error_in_our_words_is_known_by_them() {
    let gist = Gist::of("case.rs", "error[E0277]: `a::Hit` is not an event of `Game`").unwrap();
    assert!(gist.is_in("case.rs", "error[E0277]: `Hit` is not an event of `Game`"));
    assert!(!gist.is_in("case.rs", "error[E0277]: `Hit` is not a state of `Game`"));
}
