//! The console's commands.

use std::fmt;
use std::ops::RangeInclusive;

use glam::Vec2;
use helios::Pace;
use helios::prelude::*;
use helios::spawn::{Pool, Spawn};
use serde::{Deserialize, Serialize};

use super::body::ARENA;
use super::combat::Damage;
use super::console::Console;
use super::enemy::{Enemy, Kind};
use super::input::MAX_KEYS;
use super::screen::Screen;
use super::ship::Ship;
use super::tempo::Simulation;
use super::waves::Director;

helios::plugin! {
    /// Carries out the console's lines.
    pub plugin Cheats;
    needs {
        Console, Director, Pace<Simulation>, Pool<Enemy>, Ship,
        state Screen, command Damage, command Spawn<Enemy>,
    }
    commands { Cheat[MAX_KEYS] }
}

const MAX_SUMMONED: u32 = 50;
const MAX_WAVE: u32 = 99;
const MAX_STEPS: u32 = 600;
const SPEEDS: RangeInclusive<f32> = 0.05..=4.0;
const HELP: [&str; 8] = [
    "spawn KIND [COUNT]  add drifters, seekers, weavers, brutes or shards",
    "wave NUMBER         jump to a wave",
    "lives COUNT         set the lives",
    "god                 switch immortality on or off",
    "speed FACTOR        slow the game down or speed it up: 1 is normal",
    "freeze              stop the game's clock, or start it again",
    "step [COUNT]        freeze, and take steps once the console closes",
    "nuke                destroy every enemy",
];

/// A line of the console, understood.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cheat {
    /// Lists the commands.
    Help,
    /// Adds so many enemies of one kind.
    Spawn(Kind, u32),
    /// Sets the wave's number.
    Wave(u32),
    /// Sets the lives.
    Lives(u32),
    /// Switches immortality on or off.
    God,
    /// Scales the game's time.
    Speed(f32),
    /// Stops the game's clock, or starts it again.
    Freeze,
    /// Stops the game's clock, and asks for so many steps.
    Step(u32),
    /// Destroys every enemy.
    Nuke,
}

/// What is wrong with a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadLine<'a> {
    /// The first word is no command.
    UnknownCommand(&'a str),
    /// A kind of enemy is missing or misspelt.
    ExpectedKind,
    /// A number from one to this is missing or malformed.
    ExpectedNumber(u32),
    /// A speed is missing, malformed or out of range.
    ExpectedSpeed,
    /// This word follows a complete command.
    Unexpected(&'a str),
}

impl Cheat {
    /// Reads a line.
    ///
    /// # Errors
    /// Says what is wrong with it.
    pub fn parse(line: &str) -> Result<Self, BadLine<'_>> {
        let mut words = line.split_whitespace();
        let cheat = match words.next().unwrap_or_default() {
            "help" => Self::Help,
            "spawn" => {
                Self::Spawn(kind(words.next())?, number(words.next().or(Some("1")), MAX_SUMMONED)?)
            }
            "wave" => Self::Wave(number(words.next(), MAX_WAVE)?),
            "lives" => Self::Lives(number(words.next(), Ship::MAX_LIVES)?),
            "god" => Self::God,
            "speed" => Self::Speed(speed(words.next())?),
            "freeze" => Self::Freeze,
            "step" => Self::Step(number(words.next().or(Some("1")), MAX_STEPS)?),
            "nuke" => Self::Nuke,
            word => return Err(BadLine::UnknownCommand(word)),
        };
        words.next().map_or(Ok(cheat), |word| Err(BadLine::Unexpected(word)))
    }

    /// Carries the line out, and answers in the console.
    fn execute(
        self,
        (console, screen): (&mut Console, &Screen),
        (ship, director, enemies): (&mut Ship, &mut Director, &Pool<Enemy>),
        pace: &mut Pace<Simulation>,
        mut spawns: CommandWriter<Spawn<Enemy>>,
        mut damage: CommandWriter<Damage>,
    ) {
        // Many lines can arrive in one frame, so these pushes may find their channels full.
        match self {
            Self::Help => HELP.iter().for_each(|line| console.print(line)),
            _ if matches!(screen, Screen::Title | Screen::GameOver) => {
                console.print("start a game first");
            }
            Self::Spawn(kind, count) => {
                let summoned = (0..count).take(enemies.free_slots()).map(|index| {
                    let along = (index as f32 + 0.5) / count as f32;
                    Spawn(Enemy::new(kind, ARENA * Vec2::new(along, 0.15), along))
                });
                let added = summoned.map_while(|spawn| spawns.try_push(spawn).ok()).count();
                console.print(format_args!("spawning {added} of {count}"));
            }
            Self::Wave(wave) => {
                director.wave = wave;
                console.print(format_args!("this is wave {wave}"));
            }
            Self::Lives(lives) => {
                ship.lives = lives;
                console.print(format_args!("lives: {lives}"));
            }
            Self::God => {
                ship.immortal = !ship.immortal;
                console.print(if ship.immortal { "immortal" } else { "mortal again" });
            }
            Self::Speed(speed) => {
                pace.set_speed(speed);
                console.print(format_args!("speed: {speed}"));
            }
            Self::Freeze if pace.is_paused() => {
                pace.resume();
                console.print("moving again");
            }
            Self::Freeze => {
                pace.pause();
                console.print("frozen");
            }
            Self::Step(count) => {
                pace.pause();
                (0..count).for_each(|_| pace.single_step());
                console.print(format_args!("frozen, and stepping by {count}"));
            }
            Self::Nuke => {
                let blasts = enemies.iter().map(|(handle, _)| Damage::Blast(handle));
                let destroyed = blasts.map_while(|blast| damage.try_push(blast).ok()).count();
                console.print(format_args!("destroyed: {destroyed}"));
            }
        }
    }
}

fn kind(word: Option<&str>) -> Result<Kind, BadLine<'_>> {
    let name = word.map(|word| word.strip_suffix('s').unwrap_or(word));
    Kind::ALL.into_iter().find(|kind| Some(kind.traits().name) == name).ok_or(BadLine::ExpectedKind)
}

fn number(word: Option<&str>, max: u32) -> Result<u32, BadLine<'_>> {
    let number = word.and_then(|word| word.parse().ok());
    number.filter(|number| (1..=max).contains(number)).ok_or(BadLine::ExpectedNumber(max))
}

fn speed(word: Option<&str>) -> Result<f32, BadLine<'_>> {
    let speed = word.and_then(|word| word.parse().ok());
    speed.filter(|speed| SPEEDS.contains(speed)).ok_or(BadLine::ExpectedSpeed)
}

impl fmt::Display for BadLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownCommand(word) => write!(f, "unknown command `{word}`: try `help`"),
            Self::ExpectedKind => {
                f.write_str("expected one of:")?;
                Kind::ALL.iter().try_for_each(|kind| write!(f, " {}", kind.traits().name))
            }
            Self::ExpectedNumber(max) => write!(f, "expected a number from 1 to {max}"),
            Self::ExpectedSpeed => {
                write!(f, "expected a speed from {} to {}", SPEEDS.start(), SPEEDS.end())
            }
            Self::Unexpected(word) => write!(f, "unexpected `{word}` after the command"),
        }
    }
}
