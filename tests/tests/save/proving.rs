//! What `save` and the recorder accept is given back.

use std::io::{self, Read};
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};

use helios::prelude::*;
use helios::replay::{Recorder, Replay};
use helios::save::ErrorKind;
use serde::{Deserialize, Serialize, Serializer};

use crate::support::{moved, saved};

type Options = Vec<Option<Option<Option<Option<()>>>>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Lobby {
    #[default]
    Offline,
    Joined {
        server: SocketAddr,
        options: Options,
    },
    /// The buffer through which `serde` decodes a tagged enum has no 128-bit integers.
    Wide {
        id: u128,
    },
}

#[derive(Deserialize)]
struct Key(u8);

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        assert!(self.0 != 0, "a bug in the game's own code");
        to.serialize_u8(self.0)
    }
}

gameloop! {
    #[save]
    struct Game;
    resources { Options, Lobby, usize }
    events { extern frame Key[4], extern frame Chat[4] }
    main { pass { |keys: EventReader<Key>, _: EventReader<Chat>, count: &mut usize| *count += keys.len() } }
}

#[derive(Serialize, Deserialize)]
struct Chat(Lobby);

#[test]
fn options_of_nothing_and_tagged_enums_come_back() {
    let options = vec![
        None,
        Some(None),
        Some(Some(None)),
        Some(Some(Some(None))),
        Some(Some(Some(Some(())))),
    ];
    let lobby = Lobby::Joined { server: ([192, 0, 2, 1], 7777).into(), options: options.clone() };
    let mut game = Game::new();
    (*game.resource_mut(), *game.resource_mut()) = (options.clone(), lobby.clone());
    let later = moved(&game, Game::new());
    assert_eq!((later.resource(), later.resource()), (&options, &lobby));
}

#[test]
fn what_would_not_load_is_refused_by_name() {
    let (mut game, mut file) = (Game::new(), Vec::new());
    *game.resource_mut() = Lobby::Wide { id: u128::MAX };
    let error = game.save(&mut file).unwrap_err();
    assert_eq!((error.kind(), error.item(), file.len()), (ErrorKind::Unsavable, Some("Lobby"), 0));

    let mut game = Recorder::new(Game::new(), io::sink()).unwrap();
    assert_eq!(game.send(Chat(Lobby::Wide { id: 1 })).unwrap_err().item(), Some("Chat"));
}

fn keys_played(file: impl Read) -> (usize, bool) {
    let mut replay = Replay::new(Game::new(), file).unwrap();
    while replay.run_frame(()).unwrap().is_some() {}
    (replay.run(|count: &usize| *count), replay.was_cut_short())
}

#[test]
fn a_recording_goes_on_after_a_panic_in_serialize() {
    let mut game = Recorder::new(Game::new(), Vec::new()).unwrap();
    game.send(Key(1)).unwrap();
    catch_unwind(AssertUnwindSafe(|| game.send(Key(0)))).unwrap_err();
    game.send(Key(2)).unwrap();
    game.run_frame(Duration::ZERO, ()).unwrap();
    assert_eq!(game.run(|count: &usize| *count), 2);
    assert_eq!(keys_played(&game.finish().1.unwrap()[..]), (2, false));
}

/// Ends as a decompressor does whose input was cut.
#[derive(Debug)]
struct Unfinished;

impl Read for Unfinished {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}

#[test]
fn an_unexpected_end_is_a_cut() {
    let file = saved(&Game::new());
    assert_eq!(
        Game::new().load(file[..40].chain(Unfinished)).unwrap_err().kind(),
        ErrorKind::Truncated
    );

    let mut game = Recorder::new(Game::new(), Vec::new()).unwrap();
    game.send(Key(1)).unwrap();
    game.run_frame(Duration::ZERO, ()).unwrap();
    assert_eq!(keys_played(game.finish().1.unwrap().chain(Unfinished)), (1, true));
}

#[test]
fn an_edit_of_a_loop_that_cannot_be_saved_is_not_made_and_the_recording_goes_on() {
    gameloop! {
        #[save]
        struct Game;
        resources { Lobby }
        main { pass { |lobby: &mut Lobby| *lobby = if *lobby == Lobby::Offline { Lobby::Wide { id: 1 } } else { Lobby::Offline } } }
    }
    let mut game = Recorder::new(Game::new(), io::sink()).unwrap();
    game.run_frame(Duration::ZERO, ()).unwrap();
    assert_eq!(game.edit(|_| unreachable!()).unwrap_err().item(), Some("Lobby"));
    game.run_frame(Duration::ZERO, ()).unwrap();
    assert_eq!(game.edit(|_| 7), Ok(7));
}
