//! A replay compares values, and only those that both sides have.

use std::collections::{BTreeMap, HashMap, HashSet};

use helios::Local;
use helios::prelude::*;
use helios::replay::{Recorder, Replay};
use helios::save::Checksum;
use serde::{Deserialize, Serialize};

use crate::support::saved;

#[test]
fn the_order_of_a_map_or_a_set_does_not_count_at_any_depth() {
    let make = || -> Vec<HashMap<u8, Option<HashSet<u32>>>> {
        vec![(0..9).map(|key| (key, Some((0..50).collect()))).collect()]
    };
    assert_eq!(Checksum::of(&make()), Checksum::of(&make()));
    assert_eq!(
        Checksum::of(&HashMap::from([(1, 2), (3, 4)])),
        Checksum::of(&BTreeMap::from([(1, 2), (3, 4)]))
    );
}

#[test]
fn values_that_differ_have_different_checksums() {
    let all = [
        Checksum::of(&vec![1, 2]),
        Checksum::of(&vec![2, 1]),
        Checksum::of(&vec![vec![1], vec![2]]),
        Checksum::of(&vec![vec![1, 2], vec![]]),
        Checksum::of(&vec![(); 1]),
        Checksum::of(&vec![(); 2]),
        Checksum::of(&HashSet::from([1, 4])),
        Checksum::of(&HashSet::from([2, 3])),
        Checksum::of(&HashMap::from([(1, 2), (3, 4)])),
        Checksum::of(&HashMap::from([(1, 4), (3, 2)])),
        Checksum::of(&None::<Option<u8>>),
        Checksum::of(&Some(None::<u8>)),
        Checksum::of(&Some(Some(0))),
        Checksum::of(&(1.0, 1.0)),
        Checksum::of(&(-1.0, -1.0)),
        Checksum::of(&("ab", "")),
        Checksum::of(&("a", "b")),
    ];
    for (index, checksum) in all.iter().enumerate() {
        assert!(
            !all[..index].contains(checksum),
            "value {index} has the checksum of an earlier one"
        );
    }
}

#[derive(Serialize, Deserialize)]
struct Hit(u32);
#[derive(Serialize, Deserialize)]
struct Noise(u32);
#[derive(Default, Serialize, Deserialize)]
struct Difficulty(u32);

fn attack(
    difficulty: &Difficulty,
    time: &Time,
    mut hits: EventWriter<Hit>,
    mut noises: EventWriter<Noise>,
) {
    hits.push(Hit(difficulty.0 + u32::try_from(time.frame()).unwrap()));
    noises.push(Noise(1));
}

fn score(hits: EventReader<Hit>, noises: EventReader<Noise>, score: &mut u32) {
    *score += hits.iter().map(|hit| hit.0).chain(noises.iter().map(|noise| noise.0)).sum::<u32>();
}

fn watch<const PLACE: u8>(
    hits: EventReader<Hit>,
    noises: EventReader<Noise>,
    mut seen: Local<usize>,
) {
    *seen += hits.len() + noises.len();
}

gameloop! {
    #[save]
    struct Shipped;
    resources { u32, #[save(only_in_recordings)] Difficulty }
    events { stream Hit[8], frame Noise[8] }
    main { pass { score, attack } }
}

gameloop! {
    #[save]
    struct Watched;
    resources { u32, u8, #[save(only_in_recordings)] Difficulty }
    events { extern stream Hit[8], extern frame Noise[8] }
    pre fixed(hz = 25) { pass { watch::<0> } }
    main { pass { watch::<1>, score, attack, watch::<2> } }
}

fn recording(frames_before: u8) -> Vec<u8> {
    const FRAME: Duration = Duration::from_millis(16);
    let mut game = Shipped::new();
    game.resource_mut::<Difficulty>().0 = 3;
    (0..frames_before).for_each(|_| game.update(FRAME));
    let mut game = Recorder::new(game, Vec::new()).unwrap();
    (0..20).for_each(|_| game.run_frame(FRAME, ()).unwrap());
    game.finish().1.unwrap()
}

#[test]
fn a_build_that_only_watches_more_still_replays() {
    for file in [recording(0), recording(5)] {
        let mut replay = Replay::new(Watched::new(), &file[..]).unwrap();
        assert_eq!(std::iter::from_fn(|| replay.run_frame(()).unwrap()).count(), 20);
    }
}

#[test]
fn a_waiting_event_that_differs_is_found_in_its_own_frame() {
    gameloop! {
        #[save]
        struct Changed;
        resources { u32, #[save(skip)] Difficulty }
        events { stream Hit[8], frame Noise[8] }
        main { pass { score, attack } }
    }
    let error = Replay::new(Changed::new(), &recording(0)[..]).unwrap().run_frame(()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the replay diverges in frame 0: `Hit` differs, which can be written by `attack`"
    );
}

#[test]
fn an_edit_in_a_replay_resets_nothing_that_the_recording_lacks() {
    gameloop! { #[save] struct Plain; main {} }
    gameloop! { #[save] struct Counted; resources { u8 } main { pass { |frames: &mut u8| *frames += 1 } } }
    let mut game = Recorder::new(Plain::new(), Vec::new()).unwrap();
    game.run_frame(Duration::ZERO, ()).unwrap();
    game.edit(|_| ()).unwrap();
    game.run_frame(Duration::ZERO, ()).unwrap();
    let file = game.finish().1.unwrap();
    let mut replay = Replay::new(Counted::new(), &file[..]).unwrap();
    while replay.run_frame(()).unwrap().is_some() {}
    assert_eq!(*replay.resource::<u8>(), 2);
}

#[test]
fn a_setting_is_in_recordings_and_not_in_saves() {
    assert_eq!(
        Replay::new(Shipped::new(), &recording(0)[..]).unwrap().resource::<Difficulty>().0,
        3
    );
    let mut game = Shipped::new();
    game.update(Duration::ZERO);
    game.resource_mut::<Difficulty>().0 = 9;
    assert!(game.load(&saved(&Shipped::new())[..]).unwrap().is_exact());
    assert_eq!(game.resource::<Difficulty>().0, 9);
}
