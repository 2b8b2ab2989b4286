//! The rollback example, under the checks of `ggrs` and against a run that never rolls back.

#[path = "../examples/rollback/duel.rs"]
mod duel;
#[path = "../examples/rollback/link.rs"]
mod link;
#[path = "../examples/rollback/peers.rs"]
mod peers;
#[path = "../examples/rollback/timeline.rs"]
mod timeline;

use std::array;

use duel::{Duel, FRAME, Inputs, PLAYERS, Record, scripted_input};
use ggrs::{Frame, GgrsError, GgrsRequest, SessionBuilder};
use timeline::{Netplay, Timeline};

fn straight_run(frames: Frame) -> Duel {
    let mut duel = Duel::new();
    for frame in 0..frames {
        duel.update(FRAME, &Inputs(array::from_fn(|player| Some(scripted_input(player, frame)))));
    }
    duel
}

fn sync_test(
    frames: Frame,
    fulfil: impl Fn(&mut Timeline, GgrsRequest<Netplay>),
) -> Result<Timeline, GgrsError> {
    let mut session = SessionBuilder::new().with_check_distance(7).start_synctest_session()?;
    let mut timeline = Timeline::new();
    for frame in 0..frames {
        for player in 0..PLAYERS {
            session.add_local_input(player, scripted_input(player, frame))?;
        }
        for request in session.advance_frame()? {
            fulfil(&mut timeline, request);
        }
    }
    Ok(timeline)
}

#[test]
fn ten_thousand_frames_pass_the_sync_test() {
    let timeline = sync_test(10_000, Timeline::fulfil).unwrap();
    assert_eq!(timeline.rollbacks, 10_000 - 8, "every frame after the first eight rolls back");
    assert!(timeline.present.resource::<Record>().bouts > 100, "the states must keep changing");
    assert_eq!(timeline.present.checksum(), straight_run(10_000).checksum());
}

#[test]
fn the_sync_test_notices_a_resource_that_is_not_restored() {
    let outcome = sync_test(1_000, |timeline, request| {
        let is_load = matches!(request, GgrsRequest::LoadGameState { .. });
        let record = timeline.present.resource::<Record>().clone();
        timeline.fulfil(request);
        if is_load {
            *timeline.present.resource_mut() = record;
        }
    });
    assert!(matches!(outcome, Err(GgrsError::MismatchedChecksum { .. })));
}

#[test]
fn two_peers_with_delayed_packets_end_on_the_same_checksum() {
    let expected = straight_run(2_000).checksum();
    for ending in peers::play(&mut peers::connect().unwrap(), 2_000).unwrap() {
        assert!(ending.rollbacks > 100, "only {} predictions failed", ending.rollbacks);
        assert_eq!(ending.checksum, expected);
    }
}

#[test]
fn a_peer_whose_game_differs_is_found_out() {
    let mut peers = peers::connect().unwrap();
    peers[1].timeline.present.resource_mut::<Record>().bouts += 1;
    let error = peers::play(&mut peers, 2_000).err().unwrap().to_string();
    assert!(error.contains("is out of sync at frame 30"), "{error}");
}

#[test]
fn the_game_learns_from_its_inputs_that_a_player_has_left() {
    let mut peers = peers::connect().unwrap();
    peers::play(&mut peers, 50).unwrap();
    let [left, _] = &mut peers;
    assert!(!left.timeline.present.resource::<Record>().is_walkover);
    // The other falls silent first, as one does whose connection breaks.
    (0..20).for_each(|_| _ = left.turn(50).unwrap());
    left.session.disconnect_player(1).unwrap();
    assert!((0..100).any(|_| left.turn(100).unwrap().is_some()));
    assert!(left.timeline.present.resource::<Record>().is_walkover);
}

#[test]
#[should_panic = "the snapshot of that frame is gone"]
fn a_snapshot_that_was_overwritten_is_not_loaded() {
    let mut timeline = sync_test(100, Timeline::fulfil).unwrap();
    timeline.fulfil(GgrsRequest::LoadGameState { cell: ggrs::GameStateCell::default(), frame: 3 });
}
