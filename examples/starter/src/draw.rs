//! The picture. It only reads the game, so it is no part of the loop or of a recording.

use helios::hecs::{Query, With};
use macroquad::prelude::*;
use starter::orchard::{Apple, BASKET_Y, Basket, LIVES, Position, REACH, SIDE, Score};
use starter::screens::{Menu, Pause, Screen};

/// Scales the field to the window, whatever its shape.
pub fn background() {
    let window = vec2(screen_width(), screen_height());
    let zoom = 2.0 / SIDE * window.min_element() / window;
    set_camera(&Camera2D { target: Vec2::splat(SIDE / 2.0), zoom, ..Default::default() });
    draw_rectangle(0.0, 0.0, SIDE, SIDE, Color::from_hex(0x1d_3557));
}

pub fn game(
    (screen, menu, pause): (&Screen, &Menu, &Pause),
    basket: &Basket,
    score: &Score,
    mut apples: Query<With<&Position, &Apple>>,
) {
    if *screen == Screen::Title {
        let score = format!("Last score: {}", score.caught);
        return match menu {
            Menu::Main => text(220.0, &["APPLES", &score, "Enter: play", "Esc: help"]),
            Menu::Help => text(220.0, &["Arrows: move", "Esc: pause", "S: save", "L: load"]),
        };
    }
    for apple in &mut apples {
        draw_circle(apple.x, apple.y, 12.0, RED);
    }
    draw_rectangle(basket.x - REACH, BASKET_Y, 2.0 * REACH, 16.0, BEIGE);
    let lives = LIVES.saturating_sub(score.missed);
    text(30.0, &[&format!("Score: {}   Lives: {lives}", score.caught)]);
    if *pause == Pause::On {
        text(220.0, &["PAUSED", "Esc: play on", "Enter: give up"]);
    }
}

/// Centres the lines, from `y` downwards.
pub fn text(mut y: f32, lines: &[&str]) {
    for line in lines {
        draw_text(line, (SIDE - measure_text(line, None, 32, 1.0).width) / 2.0, y, 32.0, WHITE);
        y += 44.0;
    }
}
