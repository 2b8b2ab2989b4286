//! The developer console: typed lines become [`Cheat`] commands.

use std::fmt::{Display, Write};

use helios::prelude::*;
use helios::save::Save;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::cheat::Cheat;
use super::input::Key;
use super::screen::MenuKey;

helios::plugin! {
    /// Has the first look at each key.
    pub plugin CommandLine;
    needs { event Key, event MenuKey, command Cheat }
    resources { Console }
    states { Prompt = Prompt::Closed }
    stage read_keys { pass { Console::read_keys } }
}

const MAX_TYPED_BYTES: usize = 48;
/// Room for the longest message with a whole typed line in it.
const MAX_LOGGED_BYTES: usize = 160;
const LOG_LINES: usize = 8;

/// Whether the console has the keyboard. The game stands still while it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum Prompt {
    /// Keys go to the game.
    Closed,
    /// Keys go to the console.
    Open,
}

/// The line being typed, and the latest messages. Its strings are reused, never reallocated.
#[derive(Debug, Serialize, Deserialize)]
pub struct Console {
    typed: String,
    log: [String; LOG_LINES],
}

impl Default for Console {
    fn default() -> Self {
        let mut console = Self {
            typed: String::with_capacity(MAX_TYPED_BYTES),
            log: std::array::from_fn(|_| String::with_capacity(MAX_LOGGED_BYTES)),
        };
        console.print("type `help` for the commands");
        console
    }
}

/// With `serde` alone, a load would give up the memory that keeps `update` from allocating.
impl Save for Console {
    type Decoded = Self;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(
        &self,
        deserializer: D,
    ) -> Result<Self::Decoded, D::Error> {
        Self::deserialize(deserializer)
    }

    fn apply(&mut self, saved: Self) {
        self.typed.clone_from(&saved.typed);
        self.log.clone_from(&saved.log);
    }
}

impl Console {
    /// The line being typed.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// The latest messages, oldest first.
    pub fn log(&self) -> &[String] {
        &self.log
    }

    /// Adds a message.
    pub fn print(&mut self, message: impl Display) {
        append(&mut self.log, message);
    }

    /// Takes the keys while the console is open, and passes them on to the menus while it is not.
    fn read_keys(
        &mut self,
        keys: EventReader<Key>,
        (prompt, mut next): (&Prompt, NextState<Prompt>),
        mut menu_keys: EventWriter<MenuKey>,
        mut cheats: CommandWriter<Cheat>,
    ) {
        for &key in keys {
            match (next.pending().unwrap_or(*prompt), key) {
                (Prompt::Closed, Key::Console) => next.set(Prompt::Open),
                (Prompt::Closed, _) => menu_keys.push(MenuKey(key)),
                (Prompt::Open, Key::Console | Key::Escape) => next.set(Prompt::Closed),
                (Prompt::Open, Key::Enter) => cheats.extend(self.submit()),
                (Prompt::Open, Key::Backspace) => _ = self.typed.pop(),
                (Prompt::Open, Key::Char(typed)) => {
                    if self.typed.len() + typed.len_utf8() <= MAX_TYPED_BYTES {
                        self.typed.push(typed);
                    }
                }
            }
        }
    }

    fn submit(&mut self) -> Option<Cheat> {
        let line = self.typed.trim();
        let mut cheat = None;
        if !line.is_empty() {
            append(&mut self.log, format_args!("> {line}"));
            cheat = Cheat::parse(line).map_err(|error| append(&mut self.log, error)).ok();
        }
        self.typed.clear();
        cheat
    }
}

fn append(log: &mut [String; LOG_LINES], message: impl Display) {
    log.rotate_left(1);
    let [.., line] = log;
    line.clear();
    write!(line, "{message}").expect("writing to a string cannot fail");
}
