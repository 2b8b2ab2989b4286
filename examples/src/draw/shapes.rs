//! The outline of each sprite.

use std::f32::consts::TAU;

use glam::Vec2;
use tiny_skia::PathBuilder;

use super::canvas::{Canvas, Ink, polylines};
use crate::game::enemy::Kind;
use crate::game::palette::WHITE;
use crate::game::sprites::{Shape, Sprite};

/// A polygon that faces right and has a radius of about one.
type Outline = &'static [[f32; 2]];

const SHIP: Outline =
    &[[1.15, 0.0], [-0.3, 0.5], [-0.8, 0.9], [-0.45, 0.0], [-0.8, -0.9], [-0.3, -0.5]];
const PROJECTILE: Outline = &[[1.0, 0.0], [0.3, 0.25], [-1.6, 0.0], [0.3, -0.25]];
const BLADE: Outline = &[[0.0, 0.0], [1.1, 0.0], [0.6, 0.6]];
const DART: Outline = &[[1.3, 0.0], [0.0, 0.75], [-1.3, 0.0], [0.0, -0.75]];
const SQUARE: Outline = &[[0.85, 0.85], [-0.85, 0.85], [-0.85, -0.85], [0.85, -0.85]];
const DIAMOND: Outline = &[[0.85, 0.0], [0.0, 0.85], [-0.85, 0.0], [0.0, -0.85]];
const PLATE: Outline = &[[1.05, 0.0], [0.525, 0.91], [0.25, 0.43], [0.5, 0.0]];
const SPLINTER: Outline = &[[1.3, 0.0], [-0.8, 0.8], [-0.8, -0.8]];

pub fn draw(canvas: &mut Canvas, sprite: &Sprite) {
    let &Sprite { position, radius, colour, opacity, .. } = sprite;
    // The polygons, and how many times they repeat around the centre.
    let (outlines, repeats): (&[Outline], u8) = match sprite.shape {
        Shape::Ring => return ring(canvas, position, radius, 1.5, Ink(colour, opacity)),
        Shape::Ship => (&[SHIP], 1),
        Shape::Projectile => (&[PROJECTILE], 1),
        Shape::Enemy(Kind::Drifter) => (&[BLADE], 4),
        Shape::Enemy(Kind::Seeker) => (&[DART], 1),
        Shape::Enemy(Kind::Weaver) => (&[SQUARE, DIAMOND], 1),
        Shape::Enemy(Kind::Brute) => (&[PLATE], 6),
        Shape::Enemy(Kind::Shard) => (&[SPLINTER], 1),
    };
    let polygons = (0..repeats).flat_map(|repeat| {
        let angle = sprite.angle + TAU * f32::from(repeat) / f32::from(repeats);
        let facing = Vec2::from_angle(angle) * radius;
        outlines.iter().map(move |outline| {
            let closed = outline.iter().chain(outline.first());
            closed.map(move |&corner| position + facing.rotate(corner.into()))
        })
    });
    let Some(path) = polylines(polygons) else { return };
    let is_solid = colour == WHITE || sprite.shape == Shape::Projectile;
    canvas.glow(position, 2.2 * radius + 12.0, Ink(colour, 0.38 * opacity));
    canvas.fill(&path, Ink(colour, if is_solid { opacity } else { 0.2 * opacity }));
    if !is_solid {
        canvas.stroke(&path, 2.2, Ink(colour, opacity));
    }
    canvas.stroke(&path, 0.7, Ink(WHITE, 0.7 * opacity));
}

pub fn ring(canvas: &mut Canvas, centre: Vec2, radius: f32, width: f32, ink: Ink) {
    if let Some(path) = PathBuilder::from_circle(centre.x, centre.y, radius) {
        canvas.stroke(&path, width, ink);
    }
}
