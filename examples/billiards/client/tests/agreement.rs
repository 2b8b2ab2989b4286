//! Two loops in two crates play the same game, because they place the same plugin.

use std::collections::BTreeSet;
use std::time::Duration;

use client::Game;
use simulation::Record;

fn play(seed: u64) -> Game {
    let mut rng = fastrand::Rng::with_seed(seed);
    client::play(seed, || Duration::from_millis(rng.u64(1..90)))
}

#[test]
fn the_server_reaches_the_clients_checksum() {
    let mut checksums = BTreeSet::new();
    for Game { records, outcome, screen } in (0..8).map(play) {
        let received: Vec<_> = records.iter().map(|it| it.to_string().parse().unwrap()).collect();
        assert_eq!(server::replay(&received), Ok(outcome));
        assert!(outcome.score > 0 && screen.to_string().contains('O'), "{outcome:?}\n{screen}");
        assert!(checksums.insert(outcome.checksum), "two seeds give one game");
    }
}

#[test]
fn one_changed_stroke_changes_the_checksum() {
    let Game { mut records, outcome, .. } = play(0);
    records[0].stroke.0.y += 10;
    assert_ne!(server::replay(&records).unwrap().checksum, outcome.checksum);
}

#[test]
fn the_server_refuses_a_bad_record() {
    let records = play(0).records;
    assert_eq!(server::replay(&[records[1], records[0]]), Err(records[0]));
    let error = "7 up".parse::<Record>().unwrap_err().to_string();
    assert_eq!(error, "expected three whole numbers, `STEP X Y`, and found `7 up`");
}
