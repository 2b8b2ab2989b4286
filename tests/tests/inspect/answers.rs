//! Each question, with its answer in full.

use helios::inspect::{Error, ErrorKind, Frame, Operator};
use helios::prelude::*;

use crate::mine::{Gold, Mine, inspect_shift};

#[track_caller]
pub fn assert_says(answer: Result<impl ToString, Error>, lines: &[&str]) {
    assert_eq!(answer.unwrap().to_string().lines().collect::<Vec<_>>(), lines);
}

#[test]
fn a_frame_has_each_step_in_order() {
    assert_says(
        inspect_shift().frame(12),
        &[
            "frame 12, with a delta of 10ms",
            "the host",
            "  sent Key::Dig(\"gem\")",
            "`obey` (pass 1 of main)",
            "  read Key::Dig(\"gem\"), sent by the host before frame 12",
            "  Miner.depth went from 3 to 4",
            "  pushed Ore(\"gem\")",
            "`store` (pass 2 of main)",
            "  read Ore(\"gem\"), pushed by `obey` in frame 12",
            "  Stock[\"gem\"] came as 1",
            "  pushed Sell(50)",
            "skipped `retire`: the condition `is_rich` was false",
            "`pay` (the handler of Sell)",
            "  handled Sell(50), pushed by `store` in frame 12",
            "  Gold went from 0 to 50",
        ],
    );
}

#[test]
fn a_frame_has_its_states_filters_edits_and_entities() {
    let mut inspector = inspect_shift();
    for (frame, line) in [
        (15, "  Hecs::World[0] came as 0v1 { Pos: Pos { x: 0 } }"),
        (30, "  Mode went from Mode::Working to Mode::Resting"),
        (30, "skipped `obey`, `roll`: the filter Mode::Working did not hold"),
        (40, "an edit of the host's"),
        (40, "  Gold went from 50 to 7"),
    ] {
        let text = inspector.frame(frame).unwrap().to_string();
        assert!(text.lines().any(|it| it == line), "{text}");
    }
}

#[test]
fn why_follows_commands_events_and_requests_back_to_the_host() {
    let mut inspector = inspect_shift();
    assert_says(
        inspector.why("Gold", 39),
        &[
            "Gold went from 0 to 50 in frame 12, by `pay` (the handler of Sell)",
            "  which handled Sell(50), pushed by `store` in frame 12",
            "  which read Ore(\"gem\"), pushed by `obey` in frame 12",
            "  which read Key::Dig(\"gem\"), sent by the host before frame 12",
        ],
    );
    assert_says(
        inspector.why("Mode", 31),
        &[
            "Mode went from Mode::Working to Mode::Resting in frame 30, by the loop",
            "  which followed the request for Mode::Resting, requested by the host before frame 30",
        ],
    );
    assert_says(
        inspector.why("Gold", Frame::LAST),
        &["Gold went from 50 to 7 before frame 40, by an edit of the host's"],
    );
    assert_says(
        inspector.why("Miner.has_fuse", 3),
        &["Miner.has_fuse is false in frame 3, and has not changed since the recording began"],
    );
}

#[test]
fn why_lists_what_a_system_borrows_if_it_read_no_event() {
    assert_says(
        inspect_shift().why("World[0].Pos.x", 25),
        &[
            "Hecs::World[0].Pos.x went from 14 to 16 in frame 25, by `roll` (pass 1 of main)",
            "  which read no event, and borrows",
            "    Hecs::World, last changed in frame 24 by `roll`: Hecs::World[0].Pos.x went from 12 to 14",
            "    Slope, last changed before frame 20 by the host: Slope went from 1 to 2",
        ],
    );
}

#[test]
fn why_names_the_writer_at_which_a_chain_ends() {
    use helios::prelude::*;

    fn ring(pitch: &i8, mut bells: EventWriter<u8>) {
        bells.push(pitch.unsigned_abs());
    }
    fn count(bells: EventReader<u8>, rung: &mut usize) {
        *rung += bells.len();
    }
    gameloop! {
        #[save] struct Tower;
        resources { i8, usize }
        events { pass u8[1] }
        main { pass { ring } commit pass { count } }
    }

    let mut file = Vec::new();
    let mut recorder = helios::replay::Recorder::new(Tower::new(), &mut file).unwrap();
    recorder.run_frame(Duration::ZERO, ()).unwrap();
    drop(recorder);
    let mut inspector =
        helios::inspect::Inspector::new(Tower::new, std::io::Cursor::new(file)).unwrap();
    let answer = inspector.why("usize", 0).unwrap().to_string();
    assert!(
        answer.contains("by `ring` in frame 0\n  and `ring` read no event, and borrows"),
        "{answer}"
    );
}

#[test]
fn history_and_events_keep_to_their_range() {
    let mut inspector = inspect_shift();
    let came = "Stock[\"ore\"] came as 1 in frame 5, by `store` (pass 2 of main)";
    let went = "Stock[\"ore\"] went from 1 to 2 in frame 7, by `store` (pass 2 of main)";
    assert_says(inspector.history("Stock[\"ore\"]", ..), &[came, went]);
    assert_says(inspector.history("Stock", Frame::from(6)..=Frame::from(7)), &[went]);
    assert_says(
        inspector.events("Ore", Frame::from(10)..),
        &["Ore: 1 pushed", "Ore(\"gem\"), pushed by `obey` in frame 12"],
    );
}

#[test]
fn find_gives_the_first_frame_and_its_system() {
    let mut inspector = inspect_shift();
    assert_says(
        inspector.find("World[0].Pos.x", Operator::Greater, "9", ..),
        &[
            "Hecs::World[0].Pos.x > 9 first holds in frame 22, where `roll` (pass 1 of main) makes it 10",
        ],
    );
    assert_says(
        inspector.find("Mode", Operator::Equal, "Resting", ..),
        &["Mode == Resting first holds in frame 30, where the loop makes it Mode::Resting"],
    );
    assert_says(
        inspector.find("Gold", Operator::Equal, "8", ..),
        &["Gold == 8 never holds from frame 0 to frame 60"],
    );
    let mut find = |frames: [u64; 2]| {
        inspector.find(
            "Mode",
            Operator::Equal,
            "Working",
            Frame::from(frames[0])..=Frame::from(frames[1]),
        )
    };
    assert_says(find([31, 34]), &["Mode == Working never holds from frame 31 to frame 34"]);
    assert_eq!(find([31, 35]).unwrap().frame, Some(35.into()));
}

#[test]
fn diff_goes_in_either_direction() {
    assert_says(
        inspect_shift().diff(Frame::LAST, 14),
        &[
            "From frame 60 to frame 14: 4 differences",
            "Hecs::World[0] is gone, and was 0v1 { Pos: Pos { x: 74 } }",
            "Miner.has_fuse went from true to false",
            "Gold went from 7 to 50",
            "Slope went from 2 to 1",
        ],
    );
}

#[test]
fn a_map_is_shown_sorted() {
    let json = || serde_json::to_string(&inspect_shift().show(20, "Stock").unwrap()).unwrap();
    assert!(json().starts_with("{\"</script>") && json().ends_with(":1,\"gem\":1,\"ore\":2}"));
    assert!((0..8).all(|_| json() == json()));
}

#[test]
fn the_strings_of_a_game_cannot_steer_the_terminal() {
    let mut inspector = inspect_shift();
    let texts = [
        inspector.summary().unwrap().to_string(),
        inspector.frame(60).unwrap().to_string(),
        inspector.frame(9).unwrap().to_string(),
        inspector.why("Miner.name", 9).unwrap().to_string(),
    ];
    for text in texts {
        assert!(text.contains("[2J") && !text.contains('\u{1b}'), "{text}");
    }
}

#[test]
fn a_frame_can_be_saved_and_played_on_from() {
    let (mut file, mut game) = (Vec::new(), Mine::new());
    inspect_shift().seek(12).unwrap().save(&mut file).unwrap();
    assert!(game.load(&file[..]).unwrap().is_exact());
    assert_eq!((game.resource::<Gold>().0, game.time().frame()), (50, 12));
}

#[test]
fn a_wrong_path_or_frame_gets_the_nearest_right_ones() {
    let mut inspector = inspect_shift();
    for (frame, path, nearest) in [
        (99, "Gold", "the nearest is 60"),
        (9, "Glod", "`Gold`"),
        (9, "Miner.dept", "`Miner.depth`"),
        (9, "Stock[\"or\"]", "`Stock[\"ore\"]`"),
        (20, "World[7].Pos", "`Hecs::World[0]`"),
        (9, "Stock[\"ore", "\"ore"),
    ] {
        let error = inspector.show(frame, path).unwrap_err();
        let text = error.to_string();
        assert!(
            error.kind() != ErrorKind::File && text.contains(nearest) && !text.contains('\n'),
            "{text}"
        );
    }
    // A question about a value that is never there is not answered with "it never changes".
    assert!(inspector.history("Miner.dept", ..).is_err());
    assert!(inspector.why("Miner.dept", 9).is_err());
    assert!(inspector.find("Miner.dept", Operator::Less, "1", ..).is_err());
}
