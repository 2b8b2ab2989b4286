//! Turns the game into pixels, with or without a window.

mod backdrop;
mod canvas;
mod font;
mod menus;
mod shapes;
mod world;

use glam::Vec2;
use helios::Time;
use helios::tick::Mode;
use tiny_skia::{IntSize, Pixmap};

use self::backdrop::Backdrop;
use self::canvas::Canvas;
use crate::Shooter;
use crate::game::body::ARENA;
use crate::game::console::{Console, Prompt};
use crate::game::effects::Effects;
use crate::game::particles::Particles;
use crate::game::score::Score;
use crate::game::screen::Screen;
use crate::game::ship::Ship;
use crate::game::sprites::Sprites;
use crate::game::waves::Director;

/// How the arena lies in a picture: as large as fits, and centred.
#[derive(Clone, Copy, Debug)]
pub struct View {
    scale: f32,
    origin: Vec2,
}

impl View {
    /// The view for a picture of this size.
    pub fn fit(width: u32, height: u32) -> Self {
        let size = Vec2::new(width as f32, height as f32);
        let scale = (size / ARENA).min_element();
        Self { scale, origin: (size - ARENA * scale) / 2.0 }
    }

    /// The point of the arena under a pixel.
    pub fn to_arena(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.scale
    }

    fn to_pixel(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }
}

/// Draws frames.
pub struct Renderer {
    backdrop: Backdrop,
    frame: Pixmap,
}

impl Renderer {
    /// A renderer of pictures of one size, whose backdrop is painted where `mode` says.
    pub fn new(size: IntSize, mode: Mode) -> Self {
        Self { backdrop: Backdrop::new(size, mode), frame: blank(size) }
    }

    /// Changes the size of the pictures.
    pub fn resize(&mut self, size: IntSize) {
        if (size.width(), size.height()) != (self.frame.width(), self.frame.height()) {
            self.frame = blank(size);
            self.backdrop.resize(size);
        }
    }

    /// Paints the backdrop to the end now, where [`draw`](Self::draw) takes a few frames over it.
    pub fn finish_loading(&mut self) {
        while self.backdrop.is_loading() {
            self.backdrop.advance();
        }
    }

    /// Draws the game as its last `update` left it.
    pub fn draw(&mut self, game: &Shooter) -> &Pixmap {
        self.backdrop.advance();
        self.backdrop.copy_to(&mut self.frame);

        let mut canvas = Canvas::new(&mut self.frame);
        let (score, time): (&Score, &Time) = (game.resource(), game.time());
        let effects = game.resource::<Effects>();
        let wave = game.resource::<Director>().wave;
        world::draw(
            &mut canvas.shifted(effects.camera_offset()),
            game.resource::<Sprites>(),
            game.resource::<Particles>(),
            effects,
        );
        let screen = game.state::<Screen>();
        if screen != Screen::Title {
            menus::status(&mut canvas, score, wave, game.resource::<Ship>());
        }
        match screen {
            Screen::Title => menus::title(&mut canvas, time),
            Screen::Running => {}
            Screen::Paused => menus::paused(&mut canvas),
            Screen::GameOver => menus::game_over(&mut canvas, score, wave, time),
        }
        if game.state::<Prompt>() == Prompt::Open {
            menus::console(&mut canvas, game.resource::<Console>());
        }
        &self.frame
    }
}

fn blank(size: IntSize) -> Pixmap {
    Pixmap::new(size.width(), size.height()).expect("a picture the size of a screen fits in memory")
}
