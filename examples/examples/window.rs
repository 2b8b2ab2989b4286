//! A main loop under winit. The title counts the keys that are pressed, and Escape quits.

use helios::clock::Clock;
use helios::prelude::*;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

#[derive(Clone, Copy, Default, PartialEq, State)]
enum Life {
    #[default]
    Running,
    Quitting,
}

#[derive(Default)]
struct Presses(usize);

fn read_keys(keys: EventReader<Key>, presses: &mut Presses, mut life: NextState<Life>) {
    presses.0 += keys.len();
    if keys.contains(&Key::Named(NamedKey::Escape)) {
        life.set(Life::Quitting);
    }
}

fn show(presses: &Presses, window: &Window) {
    window.set_title(&format!("{} keys", presses.0));
}

gameloop! {
    struct Game;
    fn update(window: &Window);

    resources { Presses }
    states { Life }
    events { extern frame Key[64] }
    main { pass { read_keys, show if helios::conditions::on_event::<Key> } }
}

struct Host {
    game: Game,
    clock: Clock,
    window: Option<Window>,
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.window = Some(events.create_window(Window::default_attributes()).expect("a window"));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &self.window else { return };
        match event {
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                // A full channel means more keys in one frame than anyone can press.
                let _ = self.game.send(event.logical_key);
            }
            WindowEvent::RedrawRequested => {
                self.game.update(self.clock.tick(), window);
                window.request_redraw();
            }
            WindowEvent::CloseRequested => self.game.set_state(Life::Quitting),
            _ => {}
        }
        if self.game.state::<Life>() == Life::Quitting {
            events.exit();
        }
    }
}

fn main() -> Result<(), EventLoopError> {
    // With a renderer that waits for the display, leave the rate out.
    let mut host = Host { game: Game::new(), clock: Clock::new().with_rate(60), window: None };
    EventLoop::new()?.run_app(&mut host)?;
    println!("{} keys were pressed", host.game.resource::<Presses>().0);
    Ok(())
}
