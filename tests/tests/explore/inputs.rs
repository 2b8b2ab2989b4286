//! The inputs, lent values and deltas that the explorer makes.

use std::sync::Mutex;

use helios::explore::Explorer;
use helios::explore::proptest::prelude::*;
use helios::prelude::*;
use helios_tests::panics::panic_of;

use crate::shop::{Buy, Gold, RICH, Shop, is_solvent};

fn affordable(shop: &Shop) -> impl Strategy<Value = Buy> + use<> {
    (0..=shop.resource::<Gold>().0.clamp(0, 50)).prop_map(|price| Buy(price.try_into().unwrap()))
}

#[test]
fn a_strategy_may_depend_on_the_game() {
    let explorer = || Explorer::new(|| Shop::new(120)).send_with(affordable);
    assert!(explorer().invariant("no debt", is_solvent).runs(10).run().unwrap().inputs > 100);

    // Shrinking keeps to the strategy, so it never pays 120 at once.
    let failure = explorer().invariant_system("some is left", |gold: &Gold| gold.0 > 0).run();
    let failure = failure.unwrap_err();
    let mut replay = helios::replay::Replay::new(Shop::new(0), failure.recording()).unwrap();
    while replay.run_frame(()).unwrap().is_some() {}
    assert!(failure.input_count() >= 3 && replay.resource::<Gold>().0 <= 0, "{failure}");
}

fn deltas_of(set: impl FnOnce(Explorer<'_, Shop>) -> Explorer<'_, Shop>) -> Vec<Duration> {
    let seen = Mutex::new(Vec::new());
    let explorer = Explorer::new(|| Shop::new(RICH)).runs(5).invariant("notes", |shop| {
        seen.lock().unwrap().push(shop.time().delta());
        true
    });
    set(explorer).run().unwrap();
    seen.into_inner().unwrap()
}

#[test]
fn deltas_are_mostly_ordinary_and_otherwise_fast_zero_or_stalls() {
    let deltas = deltas_of(|explorer| explorer);
    let count = |millis: std::ops::Range<u128>| {
        deltas.iter().filter(|it| millis.contains(&it.as_millis())).count()
    };
    assert!(count(16..17) > deltas.len() / 2 && count(1..16) > 0 && count(100..1001) > 0);
    assert!(deltas.contains(&Duration::ZERO) && deltas.iter().all(|it| it.as_secs_f32() <= 1.0));
}

#[test]
fn a_strategy_may_make_the_deltas() {
    let deltas = deltas_of(|explorer| explorer.deltas((5..7_u64).prop_map(Duration::from_secs)));
    let seconds: std::collections::BTreeSet<_> = deltas.iter().map(Duration::as_secs).collect();
    assert_eq!(seconds, [5, 6].into());
}

fn print(line: &str, screen: &mut String) {
    assert!(!line.contains('!'), "too loud");
    line.clone_into(screen);
}

gameloop! {
    #[save]
    struct Terminal;
    fn update(#[record] line: &str, screen: &mut String);
    main { pass { print } }
}

#[test]
fn values_are_recorded_and_lent() {
    let mut screen = String::new();
    let explorer = Explorer::new(Terminal::new).lending(|frame| frame.lend((&mut screen,)));
    assert_eq!(explorer.record("[a-z]{3}").runs(2).run().unwrap().runs, 2);
    assert_eq!(screen.len(), 3);

    let explorer = Explorer::new(Terminal::new).lending(|frame| frame.lend((&mut screen,)));
    let failure = explorer.record("[a-z!]{0,9}").run().unwrap_err();
    assert!(failure.to_string().contains("lend str \"!\""), "{failure}");
}

#[test]
fn a_recorded_value_needs_a_strategy() {
    let explorer = Explorer::new(Terminal::new).lending(|frame| frame.lend((&mut String::new(),)));
    panic_of(|| _ = explorer.run())
        .assert_mentions(&["`str` has `#[record]`", ".record(strategy)"]);
    panic_of(|| _ = Explorer::new(Terminal::new).record(any::<f64>()))
        .assert_mentions(&["`f64` is not a `#[record]` argument"]);
}
