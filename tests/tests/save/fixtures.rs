//! Files of version 1, which every release must read. They are never made again.

use helios::Pace;
use helios::prelude::*;
use helios::replay::Replay;

use crate::clockwork::{Beats, Clockwork, ClockworkTwin, Lobby, Slow, later_beats, lobby, wound};
use crate::corrected::{Explorer, Metronome};
use crate::support::{blocks, saved};
use crate::world::{Seen, Twin, World, busy, future};

const SAVE: &[u8] = include_bytes!("fixtures/version-1.save");
const SECOND_SAVE: &[u8] = include_bytes!("fixtures/version-2.save");
const SECOND_RECORDING: &[u8] = include_bytes!("fixtures/version-2.recording");
const RECORDING: &[u8] = include_bytes!("fixtures/version-1.recording");
const CLOCKWORK_SAVE: &[u8] = include_bytes!("fixtures/version-1-clockwork.save");
const CLOCKWORK_RECORDING: &[u8] = include_bytes!("fixtures/version-1-clockwork.recording");
const SETS: &[u8] = include_bytes!("fixtures/version-1-sets.recording");
const METRONOME: &[u8] = include_bytes!("fixtures/version-1-metronome.recording");

#[test]
fn a_save_of_each_version_loads_and_plays_on() {
    [SAVE, SECOND_SAVE].into_iter().for_each(load_and_play_on);
}

fn load_and_play_on(file: &[u8]) {
    let (mut game, mut twin) = (World::new(), Twin::new());
    assert!(game.load(file).unwrap().is_exact());
    assert!(twin.load(file).unwrap().is_exact());
    assert_eq!(game.resource::<Seen>().0, 12_449_803_998_550_411_075);
    assert_eq!(
        [future(&mut game), future(&mut twin), future(&mut busy().0)],
        [7_073_733_065_601_622_749; 3]
    );
}

#[test]
fn a_recording_of_each_version_replays_with_its_checksums() {
    [RECORDING, SECOND_RECORDING].into_iter().for_each(replay);
}

#[test]
#[cfg(feature = "explore")]
fn a_recording_of_each_version_can_be_inspected() {
    use helios::inspect::{Frame, Inspector, answer::Ending};

    for file in [RECORDING, SECOND_RECORDING] {
        let mut inspector = Inspector::new(World::new, std::io::Cursor::new(file)).unwrap();
        assert!(matches!(inspector.summary().unwrap().ending, Ending::Complete));
        assert!(inspector.why("Seen", Frame::LAST).unwrap().change.is_some());
        let game = inspector.seek(Frame::LAST).unwrap();
        assert_eq!(game.resource::<Seen>().0, 12_449_803_998_550_411_075);
    }
}

fn replay(file: &[u8]) {
    let (mut replay, mut frames) = (Replay::new(World::new(), file).unwrap(), 0);
    while replay.run_frame(()).unwrap().is_some() {
        frames += 1;
    }
    assert!(replay.report().is_exact() && !replay.was_cut_short());
    assert_eq!((frames, replay.resource::<Seen>().0), (42, 12_449_803_998_550_411_075));
}

#[test]
fn a_save_of_version_1_gives_each_condition_its_timer_and_a_pace_its_rate() {
    let (mut game, mut twin) = (Clockwork::new(), ClockworkTwin::new());
    assert!(game.load(CLOCKWORK_SAVE).unwrap().is_exact());
    assert!(twin.load(CLOCKWORK_SAVE).unwrap().is_exact());
    assert_eq!(game.resource::<Lobby>(), &lobby());
    assert_eq!(game.resource::<Pace<Slow>>().step(), Duration::from_millis(40));
    assert_eq!(
        [later_beats(&mut game), later_beats(&mut twin), later_beats(&mut wound().0)],
        [4_521_095_265_052_898_363; 3]
    );
}

#[test]
fn a_recording_of_version_1_has_its_inputs_in_that_versions_encoding() {
    let mut replay = Replay::new(Clockwork::new(), CLOCKWORK_RECORDING).unwrap();
    while replay.run_frame(()).unwrap().is_some() {}
    assert_eq!(replay.resource::<Lobby>(), &lobby());
    assert_eq!(replay.resource::<Beats>().0, 18_233_497_207_400_756_939);
    assert_eq!(later_beats(&mut replay.into_inner()), 4_521_095_265_052_898_363);
}

#[test]
fn a_recording_of_version_1_reports_a_corrected_timer_but_not_the_order_of_a_set() {
    let mut metronome = Replay::new(Metronome::new(), METRONOME).unwrap();
    let error = (0..100).find_map(|_| metronome.run_frame(()).err()).unwrap();
    assert_eq!(error.divergence().unwrap().items, ["u32"]);

    let mut explorer = Replay::new(Explorer::new(), SETS).unwrap();
    while explorer.run_frame((&1,)).unwrap().is_some() {}
    let mut metronome = Replay::new(Metronome::new(), METRONOME).unwrap().without_checksums();
    while metronome.run_frame(()).unwrap().is_some() {}
    assert_eq!((*explorer.resource::<u32>(), *metronome.resource::<u32>()), (12, 1));
}

#[test]
fn the_items_have_the_names_and_kinds_that_the_format_gives() {
    let items =
        |file| blocks(file).into_iter().map(|block| format!("{} {}", block.kind, block.name));
    let expected = "1 Time; 2 clock of main; 3 Seen; 3 BTreeMap<u8, Shape>; 3 motto; 3 Pool<Bug>; 4 Mode; \
        3 Pace<Weather>; 8 Key; 9 Tick; 7 Order; 6 Echo; 10 Ping; 8 PlanConfirmed<Bug>; 11 Gift; \
        11 Fine; 11 Despawn<Handle<Bug>>; 11 ScheduledPlan<Bug>; 3 SpawnManager<Bug>; \
        3 SpawnSystem<Bug>; 12 order of commands; 5 Ping/closure; 5 pre/watch if every; 5 pre/order; \
        5 pre/order/2; 5 post/swat if every; 0 ";
    assert_eq!(items(&saved(&busy().0)).collect::<Vec<_>>().join("; "), expected);
}
