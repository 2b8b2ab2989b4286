//! Plays the game in a window.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use helios::tick::Mode;
use softbuffer::{Context, Surface};
use tiny_skia::{IntSize, Pixmap};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{CursorIcon, Window, WindowId};

use super::controls::{self, Controls, Shortcut};
use super::screenshot::arena_size;
use super::session::Session;
use super::{Outcome, files};
use crate::draw::{Renderer, View};
use crate::game::body::ARENA;
use crate::game::input::Input;
use crate::game::screen::Screen;
use crate::game::ship::Ship;

/// The processor draws every pixel, so a taller window gets a smaller picture, enlarged.
const MAX_DRAWN_HEIGHT: u32 = 1200;

/// A different seed in every run.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// A connection to the system's display.
pub struct Display(EventLoop<()>);

impl Display {
    /// Connects.
    ///
    /// # Errors
    /// If there is no display, or a library for it is missing.
    pub fn connect() -> Outcome<Self> {
        // winit reports the other libraries, but panics for this one.
        #[cfg(target_os = "linux")]
        xkbcommon_dl::x11::xkbcommon_x11_option()
            .ok_or("the library libxkbcommon-x11 is not installed")?;
        EventLoop::new().map(Self).map_err(|error| {
            // winit begins with a place in its own source, which is no help to a player.
            let message = error.to_string();
            let located = message.strip_prefix("os error at ").and_then(|it| it.split_once(": "));
            located.map_or(message.as_str(), |(_, cause)| cause).into()
        })
    }

    /// Plays until the window is closed, the frames are up or the replay is over. F5 and F9 use
    /// the file `quick_save`.
    ///
    /// # Errors
    /// If the window cannot be opened or drawn to, or the recording or the replay fails.
    pub fn play(self, game: &mut Session, frame_limit: Option<u64>, quick_save: &Path) -> Outcome {
        let mut app = App {
            game,
            quick_save,
            replayed_ahead: Duration::ZERO,
            controls: Controls::default(),
            renderer: Renderer::new(arena_size(), Mode::Background),
            surface: None,
            last_frame: Instant::now(),
            frame_period: Duration::from_secs(1) / 60,
            frames: 0,
            frame_limit,
            failure: None,
        };
        self.0.run_app(&mut app)?;
        app.failure.map_or(Ok(()), Err)
    }
}

struct App<'a> {
    game: &'a mut Session,
    quick_save: &'a Path,
    /// How far a replay is ahead of the wall clock.
    replayed_ahead: Duration,
    controls: Controls,
    renderer: Renderer,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    last_frame: Instant,
    frame_period: Duration,
    frames: u64,
    frame_limit: Option<u64>,
    failure: Option<Box<dyn Error>>,
}

impl App<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Outcome {
        let attributes = Window::default_attributes()
            .with_title("helios")
            .with_inner_size(LogicalSize::new(ARENA.x, ARENA.y))
            .with_cursor(CursorIcon::Crosshair);
        let window = Rc::new(event_loop.create_window(attributes)?);
        let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        if let Some(millihertz @ 1..) = rate {
            self.frame_period = Duration::from_secs(1000) / millihertz;
        }
        window.request_redraw();
        self.surface = Some(Surface::new(&Context::new(window.clone())?, window)?);
        Ok(())
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Outcome {
        if self.frame_limit == Some(self.frames) {
            event_loop.exit();
            return Ok(());
        }
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let now = Instant::now();
        event_loop.set_control_flow(ControlFlow::WaitUntil(now + self.frame_period));

        let PhysicalSize { width, height } = surface.window().inner_size();
        let ship = self.game.resource::<Ship>().body.position;
        let input = self.controls.input(View::fit(width.max(1), height.max(1)), ship);
        let delta = now - std::mem::replace(&mut self.last_frame, now);
        if !self.advance(delta, &input)? {
            event_loop.exit();
            return Ok(());
        }
        self.draw().map_err(window_failed)
    }

    /// Runs one frame, or as many of a replay as are due. Returns whether there are more.
    fn advance(&mut self, delta: Duration, input: &Input) -> Outcome<bool> {
        if !self.game.is_replay() {
            self.frames += 1;
            return self.game.frame(delta, input);
        }
        while self.replayed_ahead < delta {
            if self.frame_limit == Some(self.frames) || !self.game.frame(delta, input)? {
                return Ok(false);
            }
            self.frames += 1;
            self.replayed_ahead = self.replayed_ahead.saturating_add(self.game.time().delta());
        }
        self.replayed_ahead -= delta;
        Ok(true)
    }

    fn draw(&mut self) -> Outcome {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let PhysicalSize { width, height } = surface.window().inner_size();
        // A minimised window has no size.
        let Some((columns, rows)) = NonZeroU32::new(width).zip(NonZeroU32::new(height)) else {
            return Ok(());
        };
        let zoom = height.div_ceil(MAX_DRAWN_HEIGHT);
        if let Some(size) = IntSize::from_wh(width.div_ceil(zoom), height.div_ceil(zoom)) {
            self.renderer.resize(size);
        }
        surface.resize(columns, rows)?;
        let mut buffer = surface.buffer_mut()?;
        enlarge(self.renderer.draw(self.game), zoom as usize, &mut buffer, width as usize);
        Ok(buffer.present()?)
    }

    fn handle(&mut self, event: &WindowEvent, event_loop: &ActiveEventLoop) -> Outcome {
        self.controls.handle(event).map_or(Ok(()), |key| self.game.press(key))?;
        controls::shortcut(event).map_or(Ok(()), |shortcut| self.save_or_load(shortcut))?;
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(false) if self.game.state::<Screen>() == Screen::Running => {
                self.game.pause()?;
            }
            WindowEvent::RedrawRequested if !event_loop.exiting() => self.frame(event_loop)?,
            _ => {}
        }
        Ok(())
    }

    /// A bad file is reported, and the game goes on.
    fn save_or_load(&mut self, shortcut: Shortcut) -> Outcome {
        let done = match shortcut {
            Shortcut::Save => self.game.save(self.quick_save).map(|()| "saved"),
            Shortcut::Load if self.game.is_replay() => Err("a replay cannot load a game".into()),
            Shortcut::Load => match files::load(self.quick_save) {
                Ok(saved) => self.game.edit(|game| *game = saved).map(|()| Ok("loaded"))?,
                Err(error) => Err(error),
            },
        };
        let title = match done {
            Ok(done) => format!("helios: {done} '{}'", self.quick_save.display()),
            Err(error) => {
                eprintln!("error: {error}");
                format!("helios: {error}")
            }
        };
        if let Some(surface) = &self.surface {
            surface.window().set_title(&title);
        }
        Ok(())
    }

    fn stop_on_error(&mut self, outcome: Outcome, event_loop: &ActiveEventLoop) {
        if let Err(error) = outcome {
            self.failure.get_or_insert(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = self.open(event_loop).map_err(window_failed);
        self.stop_on_error(outcome, event_loop);
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        let is_due = self.last_frame.elapsed() >= self.frame_period;
        if (is_due || matches!(cause, StartCause::ResumeTimeReached { .. }))
            && let Some(surface) = &self.surface
        {
            // A hidden window may never be redrawn, and must not spin meanwhile.
            event_loop.set_control_flow(ControlFlow::Wait);
            surface.window().request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.handle(&event, event_loop);
        self.stop_on_error(outcome, event_loop);
    }
}

fn window_failed(error: Box<dyn Error>) -> Box<dyn Error> {
    format!("the window failed: {error}").into()
}

/// Copies a picture into a window's pixels, each of its own `zoom` times across and down.
fn enlarge(picture: &Pixmap, zoom: usize, pixels: &mut [u32], width: usize) {
    let pack = |&rgba: &[u8; 4]| u32::from_be_bytes(rgba) >> 8;
    let (source, _) = picture.data().as_chunks();
    if zoom == 1 {
        return pixels.iter_mut().zip(source).for_each(|(pixel, rgba)| *pixel = pack(rgba));
    }
    let source_rows = source.chunks(picture.width() as usize);
    for (rows, source) in pixels.chunks_mut(width * zoom).zip(source_rows) {
        let (first, rest) = rows.split_at_mut(width);
        for (run, rgba) in first.chunks_mut(zoom).zip(source) {
            run.fill(pack(rgba));
        }
        for row in rest.chunks_mut(width) {
            row.copy_from_slice(first);
        }
    }
}
