//! Plugins, through the public API.

mod amending;
mod generics;
mod merging;
mod needs;
mod nesting;
mod placing;
mod showing;
mod spelling;
mod starting;
mod with_other_features;

use std::time::Duration;

/// What the systems have done, in order.
#[derive(Clone, Default)]
pub struct Log(pub Vec<String>);

impl Log {
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.0).join(" ")
    }
}

/// A system that logs a word.
pub const fn say(word: &'static str) -> impl Fn(&mut Log) + Copy {
    move |log| log.0.push(word.to_owned())
}

pub const TICK: Duration = Duration::from_millis(10);

/// Runs one frame of a loop that is lent nothing, and returns its log.
#[macro_export]
macro_rules! frame {
    ($game:expr) => {{
        $game.update($crate::TICK);
        $game.resource_mut::<$crate::Log>().take()
    }};
}

/// Runs the body for the loop `Game`, and for its twin `Twin` where there are twins.
#[macro_export]
macro_rules! both {
    (|$game:ident = new($($argument:expr),*)| $body:block) => {{
        let mut $game = Game::new($($argument),*);
        $body
        #[cfg(feature = "dynamic")]
        {
            let mut $game = Twin::new($($argument),*);
            $body
        }
    }};
}
