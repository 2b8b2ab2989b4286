//! The game as the hosts see it: played, recorded or replayed.

use std::fs::File;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use helios::replay::{ErrorKind, Recorder, Replay};
use serde::{Deserialize, Serialize};

use super::bot::Bot;
use super::{Outcome, files};
use crate::Shooter;
use crate::game::input::{Input, Key};
use crate::game::screen::Screen;

/// What the host needs to go on from a save. It is a resource only so that it is saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bookmark {
    /// The seed that the game began with.
    pub seed: u64,
    /// The bot, as the last headless run left it.
    pub bot: Bot,
}

impl Bookmark {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, bot: Bot::new(seed) }
    }
}

/// A game, and where its frames come from and go to. It derefs to the game.
#[expect(
    clippy::large_enum_variant,
    reason = "each variant holds a game, and there is one session"
)]
pub enum Session {
    /// Only played.
    Playing(Shooter),
    /// Played, and written to this file.
    Recording(Recorder<Shooter, File>, PathBuf),
    /// Read from this file. It takes no input.
    Replaying(Replay<Shooter, File>, PathBuf),
}

impl Session {
    /// Plays `game`, and perhaps records it.
    ///
    /// # Errors
    /// If the recording cannot be begun.
    pub fn play(mut game: Shooter, recording: Option<PathBuf>) -> Outcome<Self> {
        // A loop that never started does not shut down, and `--frames 0` has a summary too.
        game.start(&Input::default());
        Ok(match recording {
            Some(path) => Self::Recording(files::record(game, &path)?, path),
            None => Self::Playing(game),
        })
    }

    /// Replays a recording.
    ///
    /// # Errors
    /// If the file does not begin as one of this game.
    pub fn replay(path: PathBuf) -> Outcome<Self> {
        Ok(Self::Replaying(files::replay(&path)?, path))
    }

    /// Whether the frames come from a file.
    pub fn is_replay(&self) -> bool {
        matches!(self, Self::Replaying(..))
    }

    /// Runs a frame, or returns `false` because the replay is over.
    ///
    /// # Errors
    /// If the recording cannot be written, or the replay is damaged or diverges.
    pub fn frame(&mut self, delta: Duration, input: &Input) -> Outcome<bool> {
        match self {
            Self::Playing(game) => game.update(delta, input),
            Self::Recording(game, path) => recorded(game.run_frame(delta, (input,)), path)?,
            Self::Replaying(game, path) => {
                let frame =
                    game.run_frame(()).map_err(|cause| files::explain("replay", path, cause))?;
                if game.was_cut_short() && frame.is_none() {
                    eprintln!("warning: '{}' was cut short", path.display());
                }
                return Ok(frame.is_some());
            }
        }
        Ok(true)
    }

    /// Presses a key, unless there are too many in this frame.
    ///
    /// # Errors
    /// If the recording cannot be written.
    pub fn press(&mut self, key: Key) -> Outcome {
        let fits = match self {
            Self::Playing(game) => game.send(key).is_ok(),
            Self::Recording(game, path) => match game.send(key) {
                Err(error) if error.kind() == ErrorKind::Full => false,
                sent => recorded(sent, path).map(|()| true)?,
            },
            Self::Replaying(..) => true,
        };
        if !fits {
            eprintln!("Too many keys in one frame: {key:?} was ignored.");
        }
        Ok(())
    }

    pub(super) fn pause(&mut self) -> Outcome {
        match self {
            Self::Playing(game) => game.set_state(Screen::Paused),
            Self::Recording(game, path) => recorded(game.set_state(Screen::Paused), path)?,
            Self::Replaying(..) => {}
        }
        Ok(())
    }

    /// Changes the game in any other way. A replay is left as it is.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Shooter)) -> Outcome {
        match self {
            Self::Playing(game) => change(game),
            Self::Recording(game, path) => recorded(game.edit(change), path)?,
            Self::Replaying(..) => {}
        }
        Ok(())
    }

    /// Replaces a file with a save of the game.
    ///
    /// # Errors
    /// Names the file, and says why it has been left as it was.
    pub fn save(&self, path: &Path) -> Outcome {
        files::save(self, path)
    }

    /// Ends the recording, if there is one, and hands back the game.
    ///
    /// # Errors
    /// If the recording is not complete.
    pub fn finish(self) -> Outcome<Shooter> {
        match self {
            Self::Playing(game) => Ok(game),
            Self::Recording(game, path) => {
                let (game, file) = game.finish();
                recorded(file, &path).map(|_| game)
            }
            Self::Replaying(game, _) => Ok(game.into_inner()),
        }
    }
}

fn recorded<T>(result: Result<T, helios::replay::Error>, path: &Path) -> Outcome<T> {
    result.map_err(|cause| files::explain("record to", path, cause))
}

impl Deref for Session {
    type Target = Shooter;

    fn deref(&self) -> &Shooter {
        match self {
            Self::Playing(game) => game,
            Self::Recording(game, _) => game,
            Self::Replaying(game, _) => game,
        }
    }
}
