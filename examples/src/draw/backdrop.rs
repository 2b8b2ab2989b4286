//! The sky and the arena's floor. They take too long to paint for one frame, so a pipeline does it.

use std::convert::Infallible;

use fastrand::Rng;
use glam::{Vec2, vec2};
use helios::tick::{Job, Mode, Pipeline};
use tiny_skia::{Color, IntSize, Pixmap};

use super::blank;
use super::canvas::{Canvas, Ink, polylines};
use crate::game::body::ARENA;
use crate::game::palette::{BLUE, CYAN, PINK, VIOLET, WHITE};

const SKY_SEED: u64 = 11;
const CLOUDS: usize = 28;
const STARS: usize = 260;
const FLOOR_TILE: usize = 40;

pub struct Backdrop {
    pipeline: Pipeline<Paint>,
    /// The latest size, until the pipeline has room for it.
    wanted: Option<IntSize>,
    painted: Option<Pixmap>,
}

impl Backdrop {
    pub fn new(size: IntSize, mode: Mode) -> Self {
        Self { pipeline: Pipeline::new(mode, 1), wanted: Some(size), painted: None }
    }

    pub fn resize(&mut self, size: IntSize) {
        self.wanted = Some(size);
    }

    pub fn is_loading(&self) -> bool {
        self.wanted.is_some() || self.pipeline.pending() > 0
    }

    pub fn advance(&mut self) {
        self.wanted.take_if(|size| self.pipeline.submit(Paint(*size)).is_ok());
        match self.pipeline.advance(Ok).map(|finished| finished.result) {
            Some(Ok(picture)) => self.painted = Some(picture),
            Some(Err(error)) => eprintln!("Playing without a backdrop: {error}"),
            None => {}
        }
    }

    /// Until a backdrop of the right size is ready, the frame starts out dark.
    pub fn copy_to(&self, frame: &mut Pixmap) {
        let size = |picture: &Pixmap| (picture.width(), picture.height());
        match &self.painted {
            Some(painted) if size(painted) == size(frame) => {
                frame.data_mut().copy_from_slice(painted.data());
            }
            _ => frame.fill(night()),
        }
    }
}

struct Paint(IntSize);

impl Job for Paint {
    type Loaded = Pixmap;
    type Decoded = Pixmap;
    type Error = Infallible;

    fn load(self) -> Result<Pixmap, Infallible> {
        let mut picture = blank(self.0);
        picture.fill(night());
        paint_sky(&mut Canvas::new(&mut picture));
        Ok(picture)
    }

    fn decode(mut picture: Pixmap) -> Result<Pixmap, Infallible> {
        paint_floor(&mut Canvas::new(&mut picture));
        Ok(picture)
    }
}

fn night() -> Color {
    Color::from_rgba8(4, 5, 16, 255)
}

fn paint_sky(canvas: &mut Canvas) {
    let mut rng = Rng::with_seed(SKY_SEED);
    for colour in [BLUE, VIOLET, BLUE, PINK].into_iter().cycle().take(CLOUDS) {
        let along = rng.f32();
        let centre = ARENA * vec2(along, 0.55 - 0.8 * along + 0.7 * rng.f32());
        canvas.glow(centre, 120.0 + 240.0 * rng.f32(), Ink(colour, 0.05));
    }
    for _ in 0..STARS {
        let (centre, size) = (ARENA * vec2(rng.f32(), rng.f32()), rng.f32().powi(3));
        canvas.glow(centre, 1.6 + 1.8 * size, Ink(WHITE, 0.3 + 0.5 * size));
    }
}

fn paint_floor(canvas: &mut Canvas) {
    let marks = |length: f32| (0..length as usize).step_by(FLOOR_TILE).map(|mark| mark as f32);
    let down = marks(ARENA.x).map(|x| [vec2(x, 0.0), vec2(x, ARENA.y)]);
    let across = marks(ARENA.y).map(|y| [vec2(0.0, y), vec2(ARENA.x, y)]);
    if let Some(tiles) = polylines(down.chain(across)) {
        canvas.stroke(&tiles, 1.0, Ink(BLUE, 0.13));
    }
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];
    if let Some(walls) = polylines([corners.map(|corner| corner * ARENA)]) {
        for (width, ink) in [(26.0, Ink(BLUE, 0.1)), (12.0, Ink(BLUE, 0.25)), (4.0, Ink(CYAN, 0.7))]
        {
            canvas.stroke(&walls, width, ink);
        }
    }
}
