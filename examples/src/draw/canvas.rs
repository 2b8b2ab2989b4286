//! Neon lines, glows and text, in the arena's coordinates.

use glam::Vec2;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::{View, font};
use crate::game::palette::Rgb;

/// A colour and its opacity, from zero to one.
#[derive(Clone, Copy)]
pub struct Ink(pub Rgb, pub f32);

/// Which part of a text is at the given position. Its middle height always is.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Canvas<'a> {
    pixmap: &'a mut Pixmap,
    view: View,
}

impl<'a> Canvas<'a> {
    pub fn new(pixmap: &'a mut Pixmap) -> Self {
        Self { view: View::fit(pixmap.width(), pixmap.height()), pixmap }
    }

    /// The same canvas, on which everything lands `offset` further on.
    pub fn shifted(&mut self, offset: Vec2) -> Canvas<'_> {
        Canvas {
            view: View { origin: self.view.to_pixel(offset), ..self.view },
            pixmap: self.pixmap,
        }
    }

    pub fn stroke(&mut self, path: &Path, width: f32, ink: Ink) {
        let (line_cap, line_join) = (LineCap::Square, LineJoin::Bevel);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        self.pixmap.stroke_path(path, &ink.paint(), &stroke, self.transform(), None);
    }

    pub fn fill(&mut self, path: &Path, ink: Ink) {
        self.pixmap.fill_path(path, &ink.paint(), FillRule::Winding, self.transform(), None);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, ink: Ink) {
        if let Some(path) = polylines([[from, to]]) {
            self.stroke(&path, width, ink);
        }
    }

    /// Writes in capitals that are `height` tall.
    pub fn text(&mut self, text: &str, at: Vec2, align: Align, height: f32, ink: Ink) {
        let width = font::width(text) * height;
        let left = match align {
            Align::Left => 0.0,
            Align::Centre => width / 2.0,
            Align::Right => width,
        };
        let corner = at - Vec2::new(left, height / 2.0);
        let strokes = font::strokes(text).map(|line| line.map(|point| corner + point * height));
        let Some(path) = polylines(strokes) else { return };
        let weight = 0.9 + height / 18.0;
        if height >= 30.0 {
            for spread in [4.0, 2.4] {
                self.stroke(&path, weight * spread, Ink(ink.0, ink.1 * 0.12));
            }
        }
        self.stroke(&path, weight, ink);
    }

    /// Adds light that fades towards `radius`. This is many times faster than a radial gradient.
    pub fn glow(&mut self, centre: Vec2, radius: f32, Ink(Rgb(colour), strength): Ink) {
        let (centre, radius) = (self.view.to_pixel(centre), radius * self.view.scale);
        let (width, height) = (self.pixmap.width() as usize, self.pixmap.height() as usize);
        let span = |middle: f32, reach: f32, limit: usize| {
            ((middle - reach) as usize).min(limit)..((middle + reach + 1.0) as usize).min(limit)
        };
        // The light to add, by the square of the distance: 0 is the centre, and 255 the rim.
        let falloff: [[u8; 4]; 256] = std::array::from_fn(|away| {
            let light = strength * (1.0 - away as f32 / 255.0).powi(3);
            let [red, green, blue] = colour.map(|tint| (f32::from(tint) * light) as u8);
            [red, green, blue, 0]
        });
        let per_square = 255.0 / (radius * radius);
        let (pixels, _) = self.pixmap.data_mut().as_chunks_mut::<4>();
        for y in span(centre.y, radius, height) {
            let down = (y as f32 - centre.y).powi(2);
            let chord = span(centre.x, (radius * radius - down).max(0.0).sqrt(), width);
            let mut across = chord.start as f32 - centre.x;
            for pixel in &mut pixels[y * width..][chord] {
                let light = falloff[usize::from(((across * across + down) * per_square) as u8)];
                *pixel =
                    std::array::from_fn(|channel| pixel[channel].saturating_add(light[channel]));
                across += 1.0;
            }
        }
    }

    /// Darkens the picture from its top down to `bottom`.
    pub fn dim(&mut self, bottom: f32) {
        let rows = self.view.to_pixel(Vec2::splat(bottom)).y as usize;
        let count = rows.saturating_mul(self.pixmap.width() as usize);
        let (pixels, _) = self.pixmap.data_mut().as_chunks_mut::<4>();
        for pixel in pixels.iter_mut().take(count) {
            // A quarter of red, green and blue in one operation; the picture stays opaque.
            *pixel =
                (((u32::from_le_bytes(*pixel) >> 2) & 0x003f_3f3f) | 0xff00_0000).to_le_bytes();
        }
    }

    fn transform(&self) -> Transform {
        let View { scale, origin } = self.view;
        Transform::from_scale(scale, scale).post_translate(origin.x, origin.y)
    }
}

impl Ink {
    fn paint(self) -> Paint<'static> {
        let Self(Rgb([red, green, blue]), opacity) = self;
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
        paint
    }
}

/// Joins each list of points with straight lines. There is no path without any.
pub fn polylines(lines: impl IntoIterator<Item: IntoIterator<Item = Vec2>>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for line in lines {
        for (index, point) in line.into_iter().enumerate() {
            let add = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
            add(&mut path, point.x, point.y);
        }
    }
    path.finish()
}
