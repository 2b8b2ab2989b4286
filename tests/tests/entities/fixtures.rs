//! Worlds in files of version 1, which every release must read. They are never made again.

use helios::replay::Replay;

use crate::TICK;
use crate::herd::{Herd, HerdTwin, grazed};
use crate::history::describe;

const SAVE: &[u8] = include_bytes!("fixtures/version-1.save");
const SECOND_SAVE: &[u8] = include_bytes!("fixtures/version-2.save");
const SECOND_RECORDING: &[u8] = include_bytes!("fixtures/version-2.recording");
const RECORDING: &[u8] = include_bytes!("fixtures/version-1.recording");

const WORLD: &str = r#"(8v1, None, None, None, None)
(3v2, None, None, None, None)
(19v1, Some(Pos(19)), Some(Vel(2)), None, None)
(16v1, Some(Pos(15)), Some(Vel(5)), None, None)
(5v1, None, None, Some(Name("calf 3")), None)
(11v2, None, None, Some(Name("calf 11")), None)
(20v1, None, None, Some(Name("calf 19")), None)
7 in [2, 1, 1, 3, 0], free [12v3, 7v3, 10v3, 2v3, 14v2, 15v2, 17v2, 18v2, 1v2, 6v3, 0v2, 4v2, 9v2, 13v2]"#;

#[test]
fn a_world_of_each_version_has_its_rows_and_its_free_handles() {
    [SAVE, SECOND_SAVE].into_iter().for_each(load_and_play_on);
}

fn load_and_play_on(file: &[u8]) {
    let (mut game, mut twin, mut played) = (Herd::new(), HerdTwin::new(), grazed().0);
    assert!(game.load(file).unwrap().is_exact() && twin.load(file).unwrap().is_exact());
    assert_eq!([game.resource(), twin.resource()].map(describe), [WORLD; 2]);
    for _ in 0..25 {
        game.update(TICK);
        twin.update(TICK);
        played.update(TICK);
    }
    assert_eq!([game.resource::<i32>(), twin.resource(), played.resource()], [&-868_513_194; 3]);
}

#[test]
fn a_recording_of_each_version_replays_a_world() {
    [RECORDING, SECOND_RECORDING].into_iter().for_each(replay);
}

fn replay(file: &[u8]) {
    let mut replay = Replay::new(Herd::new(), file).unwrap();
    while replay.run_frame(()).unwrap().is_some() {}
    assert_eq!((&*describe(replay.resource()), *replay.resource::<i32>()), (WORLD, 1_640_378_045));
}

#[test]
fn a_world_of_version_1_reports_the_parts_that_are_gone_and_migrates_the_others() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Place {
        x: i32,
    }
    impl From<crate::Pos> for Place {
        fn from(pos: crate::Pos) -> Self {
            Self { x: pos.0 }
        }
    }
    helios::gameloop! {
        #[save]
        struct Later;
        use helios::hecs::Hecs;
        parts(helios::hecs::World) { #[save(name = "Pos", was = [crate::Pos])] Place, crate::Name }
    }
    let mut game = Later::new();
    let report = game.load(SAVE).unwrap();
    assert!(report.unknown().contains(&"Vel".into()) && report.missing().is_empty(), "{report}");
    assert_eq!(report.migrated(), ["Pos"]);
    let places =
        |mut all: helios::hecs::Query<&Place>| all.iter().map(|place| place.x).collect::<Vec<_>>();
    assert_eq!(game.run(places), [19, 15]);
}
