//! Each stated limit is accepted, and one more is refused with its number.

use crate::derive_state;
use crate::emit::Tracing;
use crate::expand;

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

fn assert_limit(limit: usize, declaration: impl Fn(usize) -> String) {
    let expand = |count| {
        let input = format!("unsafe [helios] [] {}", declaration(count));
        expand::gameloop(input.parse().unwrap(), Tracing::Off).to_string()
    };
    assert!(!expand(limit).contains("compile_error"));
    let refusal = expand(limit + 1);
    assert_eq!(refusal.matches("compile_error").count(), 1);
    assert!(refusal.contains(&format!("at most {limit} ")));
}

#[test]
fn systems() {
    assert_limit(8192, |count| {
        format!("main {{ pass {{ {} }} }}", list(count, |n| format!("s{n}")))
    });
}

#[test]
fn events() {
    assert_limit(4096, |count| {
        format!("events {{ {} }}", list(count, |n| format!("pass E{n}[1]")))
    });
}

#[test]
fn commands() {
    assert_limit(256, |count| format!("commands {{ {} }}", list(count, |n| format!("C{n}[1]"))));
}

#[test]
fn states() {
    assert_limit(64, |count| format!("states {{ {} }}", list(count, |n| format!("S{n}"))));
    assert_limit(64, |count| format!("main({}) {{}}", list(count, |n| format!("S{n}::On"))));
}

#[test]
fn cfg_predicates() {
    assert_limit(100, |count| {
        format!("startup {{ {} }}", list(count, |n| format!("#[cfg(p{n})] s")))
    });
}

#[test]
fn variants() {
    let derive = |count| {
        let input = format!("enum Level {{ {} }}", list(count, |n| format!("V{n}")));
        derive_state::expand(input.parse().unwrap()).unwrap().to_string()
    };
    assert!(!derive(64).contains("compile_error"));
    assert!(derive(65).contains("at most 64 "));
}
