use helios::Pace;
use helios_examples::Shooter;
use helios_examples::game::console::Console;
use helios_examples::game::enemy::{Kind, MAX_ENEMIES};
use helios_examples::game::input::Key;
use helios_examples::game::screen::Screen;
use helios_examples::game::tempo::Simulation;
use helios_examples::game::waves::Director;
use helios_tests::allocations;

use crate::player::{enemies, place, press, ship, started, wait};

fn keys(lines: &str) -> impl Iterator<Item = Key> {
    let typed = lines.chars().map(|c| if c == '\n' { Key::Enter } else { Key::Char(c) });
    [Key::Console].into_iter().chain(typed).chain([Key::Enter, Key::Console])
}

/// Opens the console, types, closes it, and returns its last answer.
fn enter<'a>(game: &'a mut Shooter, lines: &str) -> &'a str {
    assert_eq!(allocations::count(|| press(game, keys(lines))), 0);
    game.resource::<Console>().log().last().unwrap()
}

#[test]
fn lines_become_commands() {
    let mut game = started();
    assert_eq!(enter(&mut game, " spawn  weavers 4 "), "spawning 4 of 4");
    assert!(enemies(&game).values().iter().map(|enemy| enemy.kind).eq([Kind::Weaver; 4]));
    assert_eq!(enter(&mut game, "nuke"), "destroyed: 4");
    assert!(enemies(&game).is_empty());
    assert!(enter(&mut game, "help").starts_with("nuke"));

    enter(&mut game, "wave 7\nlives 5\ngod");
    place(&mut game, Kind::Seeker, 0.0);
    wait(&mut game, 5);
    assert_eq!((game.resource::<Director>().wave, ship(&game).lives), (7, 5));
}

/// The steps that the game takes while a line is entered, and in the 40 frames from that one on.
fn steps_after(game: &mut Shooter, line: &str) -> u64 {
    let steps = |game: &Shooter| game.resource::<Pace<Simulation>>().steps();
    let before = steps(game);
    enter(game, line);
    wait(game, 39);
    steps(game) - before
}

#[test]
fn the_console_controls_the_games_clock() {
    let mut game = started();
    let lines = ["speed 2", "speed 0.5", "freeze", "step", "step 20", "freeze", "step 3"];
    assert_eq!(lines.map(|line| steps_after(&mut game, line)), [80, 20, 0, 1, 20, 20, 3]);
}

#[test]
fn a_new_game_runs_at_the_normal_speed() {
    let mut game = started();
    enter(&mut game, "speed 3\nfreeze");
    for key in [Key::Escape, Key::Char('q'), Key::Enter] {
        press(&mut game, [key]);
    }
    assert_eq!(steps_after(&mut game, "god"), 40);
}

#[test]
fn a_bad_line_gets_a_message_and_changes_nothing() {
    let mut game = started();
    for (line, message) in [
        ("fly", "unknown command `fly`: try `help`"),
        ("spawn", "expected one of: drifter seeker weaver brute shard"),
        ("spawn dragon", "expected one of: drifter seeker weaver brute shard"),
        ("spawn brute 51", "expected a number from 1 to 50"),
        ("lives 0", "expected a number from 1 to 9"),
        ("wave -1", "expected a number from 1 to 99"),
        ("speed", "expected a speed from 0.05 to 4"),
        ("speed 0", "expected a speed from 0.05 to 4"),
        ("speed nan", "expected a speed from 0.05 to 4"),
        ("step 601", "expected a number from 1 to 600"),
        ("lives 5 now", "unexpected `now` after the command"),
    ] {
        assert_eq!(enter(&mut game, line), message);
    }
    assert_eq!((ship(&game).lives, enemies(&game).len()), (3, 0));
    assert_eq!(enter(&mut Shooter::new(1), "god"), "start a game first");
}

#[test]
fn a_line_of_wide_characters_stops_at_the_limit() {
    let answer = format!("unknown command `{}`: try `help`", "€".repeat(16));
    assert_eq!(enter(&mut started(), &"€".repeat(60)), answer);
}

#[test]
fn the_open_console_keeps_the_keys_and_stops_the_game() {
    let mut game = started();
    press(&mut game, [Key::Console, Key::Char('p'), Key::Char('x'), Key::Backspace]);
    wait(&mut game, 120);
    assert_eq!(game.resource::<Console>().typed(), "p");
    assert_eq!((game.state(), enemies(&game).len()), (Screen::Running, 0));
}

#[test]
fn a_flood_of_lines_overflows_nothing() {
    let mut game = started();
    for _ in 0..3 {
        enter(&mut game, &"spawn brute 50\n".repeat(4));
    }
    assert_eq!(enemies(&game).len(), MAX_ENEMIES);
    enter(&mut game, &"nuke\n".repeat(12));
    assert!(enemies(&game).is_empty());
}
