//! Everything inside the arena.

use super::canvas::{Align, Canvas, Ink};
use super::shapes;
use crate::game::effects::{Effect, Effects, Look};
use crate::game::particles::{Particle, Particles};
use crate::game::sprites::Sprites;

/// A spark is drawn as the way that it flies in this long.
const STREAK_SECONDS: f32 = 0.045;

pub fn draw(canvas: &mut Canvas, sprites: &Sprites, particles: &Particles, effects: &Effects) {
    for &Particle { position, velocity, colour, life } in particles.pool().values() {
        let tail = position - velocity * STREAK_SECONDS;
        canvas.line(position, tail, 1.7, Ink(colour, (3.0 * life).min(1.0)));
    }
    for sprite in sprites.all() {
        shapes::draw(canvas, sprite);
    }
    for effect in effects.iter() {
        draw_effect(canvas, effect);
    }
}

fn draw_effect(canvas: &mut Canvas, &Effect { look, position, colour, progress }: &Effect) {
    let left = 1.0 - progress;
    let fading = Ink(colour, (3.0 * left).min(1.0));
    match look {
        Look::Shockwave(radius) => {
            canvas.glow(position, radius, Ink(colour, left * left));
            let reach = radius * (1.0 - left.powi(3));
            shapes::ring(canvas, position, reach, 1.0 + 3.0 * left, Ink(colour, 0.8 * left));
        }
        Look::Points(points) => {
            canvas.text(&points.to_string(), position, Align::Centre, 12.0, fading);
        }
        Look::Banner(wave) => {
            let height = 44.0 + 30.0 * left.powi(12);
            canvas.text(&format!("wave {wave}"), position, Align::Centre, height, fading);
        }
    }
}
