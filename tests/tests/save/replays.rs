//! Recording a loop, and playing it again.

use std::io;

use helios::Local;
use helios::prelude::*;
use helios::replay::{ErrorKind, Recorder, Replay};
use helios_tests::panics::panic_of;
use serde::{Deserialize, Serialize};

use crate::support::{FRAME, assert_error, blocks, rewritten, saved};
use crate::world::{self, Twin, World, busy};

#[derive(Serialize, Deserialize)]
struct Stick(u32);
#[derive(Default, Serialize, Deserialize)]
struct Metres(u32);
#[derive(Serialize, Deserialize)]
struct Key(char);
/// It is not recorded, so it can make a replay differ.
struct Wind(u32);

fn walk(stick: &Stick, wind: &Wind, metres: &mut Metres) -> Result<(), u32> {
    metres.0 += stick.0 + wind.0;
    if stick.0 == 0 { Err(metres.0) } else { Ok(()) }
}

fn stumble(keys: EventReader<Key>, _: &mut Metres) {
    assert!(keys.iter().all(|key| key.0 != '!'), "stumbled");
}

fn draw(metres: &Metres, name: &str, screen: &mut dyn std::fmt::Write, mut last: Local<u32>) {
    *last = metres.0;
    write!(screen, "{name}{} ", metres.0).unwrap();
}

gameloop! {
    #[save]
    struct Game;
    fn update(#[record] stick: &Stick, wind: &Wind, #[record] name: &str, screen: &mut dyn std::fmt::Write) -> Result<(), u32>;
    resources { Metres, u8 }
    events { #[save(skip)] extern frame Key[1] }
    main { pass { walk, stumble, draw } }
}

fn walk_on(
    game: &mut Recorder<Game, impl io::Write>,
    stick: u32,
) -> Result<Result<(), u32>, helios::replay::Error> {
    game.run_frame(FRAME, (&Stick(stick), &Wind(0), "m", &mut String::new()))
}

fn recording(frames: u32, checksum_every: u32) -> Vec<u8> {
    let mut game = Recorder::new(Game::new(), Vec::new()).unwrap().checksum_every(checksum_every);
    (0..frames).for_each(|_| walk_on(&mut game, 1).unwrap().unwrap());
    game.finish().1.unwrap()
}

/// Plays with a gust of wind in one frame.
fn play(replay: &mut Replay<Game, &[u8]>, gust: Option<u32>) -> Result<u32, helios::replay::Error> {
    let mut frames = 0;
    while replay.run_frame((&Wind((gust == Some(frames)).into()), &mut String::new()))?.is_some() {
        frames += 1;
    }
    Ok(frames)
}

#[test]
fn a_replay_ends_where_the_game_did_in_the_loop_and_in_its_twin() {
    let (game, file) = busy();
    let (mut replay, mut twin) =
        (Replay::new(World::new(), &*file).unwrap(), Replay::new(Twin::new(), &*file).unwrap());
    while replay.run_frame(()).unwrap().is_some() {
        assert_eq!(twin.run_frame(()), Ok(Some(())));
    }
    assert_eq!((twin.run_frame(()), replay.run_frame(())), (Ok(None), Ok(None)));
    assert!(saved(&*replay) == saved(&game) && saved(&twin.into_inner()) == saved(&game));
}

#[test]
fn a_recording_can_begin_in_the_middle_of_a_game() {
    let mut game = busy().0;
    world::future(&mut game);
    let mut game = Recorder::new(game, Vec::new()).unwrap();
    world::play(&mut game, 15);
    let (game, file) = game.finish();
    let mut replay = Replay::new(World::new(), io::Cursor::new(file.unwrap())).unwrap();
    while replay.run_frame(()).unwrap().is_some() {}
    assert!(saved(&*replay) == saved(&game));
}

#[test]
fn recorded_values_come_from_the_file_and_each_frame_returns_its_own_result() {
    let mut file = Vec::new();
    let mut game = Recorder::new(Game::new(), &mut file).unwrap();
    assert_eq!([2, 0, 3].map(|stick| walk_on(&mut game, stick).unwrap()), [Ok(()), Err(2), Ok(())]);
    let (mut replay, mut screen) = (Replay::new(Game::new(), &*file).unwrap(), String::new());
    let results = [(); 4].map(|()| replay.run_frame((&Wind(0), &mut screen)).unwrap());
    assert_eq!(
        (results, &*screen),
        ([Some(Ok(())), Some(Err(2)), Some(Ok(())), None], "m2 m2 m5 ")
    );
}

#[test]
fn the_frame_that_panicked_is_in_the_file_and_panics_again() {
    let mut file = Vec::new();
    let mut game = Recorder::new(Game::new(), &mut file).unwrap();
    walk_on(&mut game, 1).unwrap().unwrap();
    game.send(Key('!')).unwrap();
    panic_of(|| drop(walk_on(&mut game, 1))).assert_mentions(&["stumbled"]);
    let mut replay = Replay::new(Game::new(), &*file).unwrap();
    panic_of(|| drop(play(&mut replay, None))).assert_mentions(&["stumbled"]);
    assert_eq!((replay.time().frame(), play(&mut replay, None)), (1, Ok(0)));
}

#[test]
fn a_divergence_names_the_frame_the_items_and_who_can_write_them() {
    let file = recording(9, 1);
    let mut replay = Replay::new(Game::new(), &*file).unwrap();
    let error = play(&mut replay, Some(4)).unwrap_err();
    let message = "the replay diverges in frame 4: `Metres`, `main/draw` differ, which can be written by `walk`, `stumble`, `draw`";
    assert_error(&error, ErrorKind::Diverged, message);
    let divergence = error.divergence().unwrap();
    assert_eq!((divergence.frame, divergence.unchecked, divergence.items.len()), (4, 0, 2));
    assert_eq!((replay.time().frame(), play(&mut replay, None)), (4, Err(error)));

    let mut unchecked = Replay::new(Game::new(), &*file).unwrap().without_checksums();
    assert_eq!((play(&mut unchecked, Some(4)), unchecked.resource::<Metres>().0), (Ok(9), 10));
}

#[test]
fn with_fewer_checksums_a_divergence_is_placed_between_two() {
    let file = recording(9, 3);
    let error = play(&mut Replay::new(Game::new(), &*file).unwrap(), Some(4)).unwrap_err();
    assert!(
        error.to_string().starts_with("the replay diverges in one of the frames 3 to 5: "),
        "{error}"
    );
    assert!(blocks(&recording(9, 0)).iter().all(|block| block.kind != 37));
}

#[test]
fn a_recording_that_is_cut_anywhere_plays_up_to_the_cut() {
    let mut game = Recorder::new(Game::new(), Vec::new()).unwrap();
    for _ in 0..3 {
        game.send(Key('a')).unwrap();
        walk_on(&mut game, 1).unwrap().unwrap();
        game.edit(|game| *game.resource_mut::<u8>() += 1).unwrap();
    }
    let (file, save) = (game.finish().1.unwrap(), saved(&Game::new()).len());
    let mut counts = Vec::new();
    for len in 0..=file.len() {
        match Replay::new(Game::new(), &file[..len]) {
            Ok(mut replay) => {
                counts.push(play(&mut replay, None).unwrap());
                assert!(len != file.len() || !replay.was_cut_short());
                assert!(len != file.len() - 1 || replay.was_cut_short());
            }
            Err(error) => assert!(len < save && error.kind() == ErrorKind::Truncated, "{error}"),
        }
    }
    counts.dedup();
    assert_eq!(counts, [0, 1, 2, 3]);
}

#[test]
fn damage_is_never_taken_for_a_cut() {
    let file = recording(3, 1);
    for position in saved(&Game::new()).len()..file.len() {
        let mut file = file.clone();
        file[position] ^= 0x40;
        let error = play(&mut Replay::new(Game::new(), &*file).unwrap(), None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Damaged, "at {position}");
    }
}

#[test]
fn what_the_loop_no_longer_takes_or_now_needs_is_named() {
    let renamed =
        rewritten(&recording(1, 1), |blocks| blocks.retain(|block| block.name != "Stick"));
    let error = play(&mut Replay::new(Game::new(), &*renamed).unwrap(), None).unwrap_err();
    assert_error(&error, ErrorKind::Mismatch, "cannot load `Stick`: the recording lacks it");
}

#[test]
fn an_event_that_does_not_fit_is_not_recorded() {
    let mut game = Recorder::new(Game::new(), Vec::new()).unwrap();
    game.send(Key('a')).unwrap();
    assert_error(
        &game.send(Key('!')).unwrap_err(),
        ErrorKind::Full,
        "the channel of `Key` is full",
    );
    walk_on(&mut game, 1).unwrap().unwrap();
    let file = game.finish().1.unwrap();
    assert_eq!(play(&mut Replay::new(Game::new(), &*file).unwrap(), None), Ok(1));
}

#[test]
fn when_the_disk_is_full_no_frame_runs_unrecorded_and_the_loop_comes_back() {
    let whole = recording(4, 1);
    for room in saved(&Game::new()).len()..whole.len() {
        let mut disk = vec![0; room];
        let mut game = Recorder::new(Game::new(), &mut *disk).unwrap();
        let frames =
            (0..4).take_while(|_| walk_on(&mut game, 1).is_ok()).last().map_or(0, |last| last + 1);
        let (game, writer) = game.finish();
        assert_eq!(writer.unwrap_err().kind(), ErrorKind::Io(io::ErrorKind::WriteZero));
        assert_eq!(game.resource::<Metres>().0, frames);
        assert_eq!(play(&mut Replay::new(Game::new(), &*disk).unwrap(), None), Ok(frames));
    }
}

#[test]
fn an_edit_that_panics_ends_the_recording() {
    let mut game = Recorder::new(Game::new(), io::sink()).unwrap();
    panic_of(|| drop(game.edit(|_| panic!())));
    assert_eq!(walk_on(&mut game, 1).unwrap_err().kind(), ErrorKind::Stopped);
}

#[test]
fn a_recording_may_begin_with_events_waiting_in_a_stream() {
    fn burst(time: &Time, mut keys: EventWriter<Key>) {
        keys.extend((0..if time.frame() == 0 { 6 } else { 1 }).map(|_| Key('a')));
    }
    fn count(keys: EventReader<Key>, metres: &mut Metres) {
        metres.0 += keys.iter().map(|_| 1).sum::<u32>();
    }
    gameloop! {
        #[save]
        struct Streaming;
        resources { Metres }
        events { stream Key[6] }
        main { pass { count } pass { burst } }
    }
    let (mut game, mut file) = (Streaming::new(), Vec::new());
    game.update(FRAME);
    let mut recorder = Recorder::new(game, &mut file).unwrap();
    (0..9).for_each(|_| recorder.run_frame(FRAME, ()).unwrap());
    drop(recorder);

    let mut replay = Replay::new(Streaming::new(), &file[..]).unwrap();
    while replay.run_frame(()).unwrap().is_some() {}
    assert_eq!(replay.resource::<Metres>().0, 14);
}
