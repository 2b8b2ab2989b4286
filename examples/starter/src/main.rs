//! The host: it owns the window and the keyboard, and runs the game inside a recorder.

mod draw;
#[cfg_attr(target_family = "wasm", path = "storage/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "storage/disk.rs")]
mod storage;

use std::error::Error;
use std::process::{self, ExitCode};
use std::time::Duration;

use helios::replay::Recorder;
use macroquad::prelude::*;
use starter::Game;
use starter::orchard::Steering;
use starter::screens::Key;

fn main() -> ExitCode {
    #[cfg(not(target_family = "wasm"))]
    if std::env::args_os().nth(1).is_some_and(|word| word == "inspect") {
        let arguments = std::env::args_os().skip(1);
        return helios::inspect::main_from(arguments, Game::new, |frame| frame.lend(()));
    }
    macroquad::Window::new("Apples", async {
        if let Err(cause) = play().await {
            error!("{}", cause);
            process::exit(1);
        }
    });
    ExitCode::SUCCESS
}

async fn play() -> Result<(), Box<dyn Error>> {
    // The recorder writes each frame before it runs, so the file has the frame that crashed.
    let mut game = Recorder::new(Game::new(), storage::new_recording()?)?;
    let (mut notice, mut notice_ends) = ("", 0.0);
    loop {
        for (code, key) in [(KeyCode::Enter, Key::Enter), (KeyCode::Escape, Key::Escape)] {
            if is_key_pressed(code) {
                game.send(key)?;
            }
        }
        let outcome = if is_key_pressed(KeyCode::S) {
            Some(storage::save(&game).map(|()| "Saved"))
        } else if is_key_pressed(KeyCode::L) {
            // `edit` puts the loaded game into the recording, which then goes on.
            Some(game.edit(storage::load)?.map(|_| "Loaded"))
        } else {
            None
        };
        if let Some(outcome) = outcome {
            let outcome = outcome.inspect_err(|cause| error!("{}", cause));
            (notice, notice_ends) =
                (outcome.unwrap_or("That failed: see the log"), get_time() + 2.0);
        }

        let steering = i8::from(is_key_down(KeyCode::Right)) - i8::from(is_key_down(KeyCode::Left));
        game.run_frame(Duration::from_secs_f32(get_frame_time()), (&Steering(steering),))?;

        draw::background();
        game.run(draw::game);
        if get_time() < notice_ends {
            draw::text(80.0, &[notice]);
        }
        next_frame().await;
    }
}
