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
