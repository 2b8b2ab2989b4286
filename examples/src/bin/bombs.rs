//! A tiny game with a bug in it, which the manual's page on inspecting tracks down.
//!
//! `bombs --record FILE` plays it into a file. With any other arguments it is the inspector.

use std::fs::File;
use std::process::ExitCode;

use helios::prelude::*;
use helios::replay::{Error, Recorder};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
enum Key {
    Right,
    Space,
}

#[derive(Serialize, Deserialize)]
struct Player {
    x: i32,
    hp: i32,
}

/// The fuse of the bomb at this place has been lit.
#[derive(Serialize, Deserialize)]
struct Lit(i32);

#[derive(Serialize, Deserialize)]
struct Damage {
    amount: i32,
}

/// Where the bombs lie.
#[derive(Serialize, Deserialize)]
struct Bombs(Vec<i32>);

impl Bombs {
    const REACH: i32 = 2;

    fn explode(&mut self, lit: EventReader<Lit>, player: &Player, mut damage: EventWriter<Damage>) {
        for &Lit(place) in lit {
            self.0.retain(|&bomb| bomb != place);
            // The bug: this lacks an `abs`.
            if place - player.x <= Self::REACH {
                damage.push(Damage { amount: 3 });
            }
        }
    }
}

fn walk(keys: EventReader<Key>, player: &mut Player) {
    player.x += keys.iter().map(|key| i32::from(matches!(key, Key::Right))).sum::<i32>();
}

/// Space lights the nearest bomb.
fn light(keys: EventReader<Key>, player: &Player, bombs: &Bombs, mut lit: EventWriter<Lit>) {
    if keys.iter().any(|key| matches!(key, Key::Space)) {
        lit.extend(
            bombs.0.iter().min_by_key(|bomb| bomb.abs_diff(player.x)).map(|&bomb| Lit(bomb)),
        );
    }
}

fn hurt(damage: EventReader<Damage>, player: &mut Player) {
    player.hp -= damage.iter().map(|damage| damage.amount).sum::<i32>();
}

gameloop! {
    #[save]
    struct Game;
    resources { Player = Player { x: 0, hp: 3 }, Bombs = Bombs(vec![4, 7, 30]) }
    events { extern frame Key[8], frame Lit[1], pass Damage[1] }
    main {
        pass { walk, light, Bombs::explode }
        commit
        pass { hurt }
    }
}

/// Lights one bomb from afar, walks well past the next, and lights that one.
fn record(file: &str) -> Result<(), Error> {
    let mut game = Recorder::new(Game::new(), File::create(file)?)?;
    for frame in 0..600 {
        match frame {
            20 | 411 => game.send(Key::Space)?,
            30..400 if frame % 30 == 0 => game.send(Key::Right)?,
            _ => {}
        }
        game.run_frame(Duration::from_millis(16), ())?;
    }
    game.finish().1.map(drop)
}

fn main() -> Result<ExitCode, Error> {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [flag, file] if flag == "--record" => record(file).map(|()| ExitCode::SUCCESS),
        _ => Ok(helios::inspect::main(Game::new)),
    }
}
