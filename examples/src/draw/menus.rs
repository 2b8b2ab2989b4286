//! The status line, the screens around a game, and the console.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};
use helios::Time;

use super::canvas::{Align, Canvas, Ink};
use super::shapes;
use crate::game::body::ARENA;
use crate::game::console::Console;
use crate::game::enemy::Kind;
use crate::game::palette::{CYAN, GOLD, GREEN, GREY, ORANGE, PINK, Rgb, WHITE};
use crate::game::score::Score;
use crate::game::ship::Ship;
use crate::game::sprites::{Shape, Sprite};

const EDGE: f32 = 32.0;
const CONSOLE_HEIGHT: f32 = 250.0;
const CONTROLS: [(&str, &str); 4] = [
    ("w a s d", "move"),
    ("arrows or mouse", "aim and fire"),
    ("p or esc", "pause"),
    ("tab", "console"),
];

pub fn status(canvas: &mut Canvas, score: &Score, wave: u32, ship: &Ship) {
    let multiplier = format!("x{}", score.multiplier());
    canvas.text(&score.points.to_string(), vec2(EDGE, 42.0), Align::Left, 24.0, Ink(WHITE, 1.0));
    canvas.text(&multiplier, vec2(EDGE, 74.0), Align::Left, 15.0, Ink(GOLD, 1.0));
    centred(canvas, &format!("wave {}", wave.max(1)), 38.0, 15.0, GREY);
    let best = format!("best {}", score.best);
    canvas.text(&best, vec2(ARENA.x - EDGE, 74.0), Align::Right, 12.0, Ink(GREY, 1.0));
    for life in 0..ship.lives {
        let position = vec2(ARENA.x - EDGE - 10.0 - 30.0 * life as f32, 42.0);
        shapes::draw(canvas, &Sprite::new(Shape::Ship, position, -FRAC_PI_2, 11.0, CYAN));
    }
}

pub fn title(canvas: &mut Canvas, time: &Time) {
    canvas.glow(vec2(ARENA.x / 2.0, 150.0), 300.0, Ink(ORANGE, 0.3));
    centred(canvas, "helios", 150.0, 96.0, GOLD);
    centred(canvas, "a twin-stick shooter", 240.0, 15.0, WHITE);
    for (column, kind) in Kind::ALL.into_iter().enumerate() {
        let traits = kind.traits();
        let position = vec2(ARENA.x / 2.0 + 160.0 * (column as f32 - 2.0), 335.0);
        let (shape, angle) = (Shape::Enemy(kind), time.elapsed().as_secs_f32());
        shapes::draw(canvas, &Sprite::new(shape, position, angle, traits.radius, traits.colour));
        for (label, below, colour) in
            [(traits.name, 62.0, traits.colour), (&traits.bounty.to_string(), 84.0, GREY)]
        {
            canvas.text(label, position + Vec2::Y * below, Align::Centre, 12.0, Ink(colour, 1.0));
        }
    }
    controls(canvas, 485.0);
    invitation(canvas, "press enter", 640.0, time);
}

pub fn paused(canvas: &mut Canvas) {
    canvas.dim(f32::INFINITY);
    centred(canvas, "paused", 250.0, 60.0, CYAN);
    controls(canvas, 350.0);
    centred(canvas, "enter: resume    q: give up", 500.0, 16.0, WHITE);
}

pub fn game_over(canvas: &mut Canvas, score: &Score, wave: u32, time: &Time) {
    canvas.dim(f32::INFINITY);
    centred(canvas, "game over", 240.0, 66.0, PINK);
    centred(canvas, &format!("{} points", score.points), 345.0, 30.0, GOLD);
    let record = if score.points == score.best { ": your best yet" } else { "" };
    centred(canvas, &format!("wave {wave}{record}"), 400.0, 15.0, GREY);
    invitation(canvas, "press enter to play again", 500.0, time);
}

pub fn console(canvas: &mut Canvas, console: &Console) {
    // Twice, so that what lies behind does not get in the way of reading.
    canvas.dim(CONSOLE_HEIGHT);
    canvas.dim(CONSOLE_HEIGHT);
    canvas.line(vec2(0.0, CONSOLE_HEIGHT), vec2(ARENA.x, CONSOLE_HEIGHT), 1.5, Ink(GREEN, 0.8));
    let prompt = format!("> {}_", console.typed());
    let log = console.log().iter().map(|line| (line, WHITE));
    for (row, (line, colour)) in log.chain([(&prompt, GREEN)]).enumerate() {
        let at = vec2(EDGE, 28.0 + 24.0 * row as f32);
        canvas.text(line, at, Align::Left, 12.0, Ink(colour, 1.0));
    }
}

fn controls(canvas: &mut Canvas, top: f32) {
    for (row, (keys, action)) in CONTROLS.into_iter().enumerate() {
        let middle = vec2(ARENA.x / 2.0, top + 27.0 * row as f32);
        canvas.text(keys, middle - Vec2::X * 16.0, Align::Right, 12.0, Ink(WHITE, 1.0));
        canvas.text(action, middle + Vec2::X * 16.0, Align::Left, 12.0, Ink(GREY, 1.0));
    }
}

fn invitation(canvas: &mut Canvas, text: &str, y: f32, time: &Time) {
    let pulse = 0.75 + 0.25 * (4.0 * time.elapsed().as_secs_f32()).cos();
    canvas.text(text, vec2(ARENA.x / 2.0, y), Align::Centre, 21.0, Ink(CYAN, pulse));
}

fn centred(canvas: &mut Canvas, text: &str, y: f32, height: f32, colour: Rgb) {
    canvas.text(text, vec2(ARENA.x / 2.0, y), Align::Centre, height, Ink(colour, 1.0));
}
