//! Turns the keyboard and the mouse into the game's [`Input`] and [`Key`]s.

use std::collections::HashSet;

use glam::Vec2;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use crate::draw::View;
use crate::game::input::{Input, Key};

/// Left, right, up and down. These are places on the keyboard, whatever its layout.
type Stick = [KeyCode; 4];

const MOVE: Stick = [KeyCode::KeyA, KeyCode::KeyD, KeyCode::KeyW, KeyCode::KeyS];
const AIM: Stick = [KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::ArrowUp, KeyCode::ArrowDown];

/// A key that is for the host, not for the game.
#[derive(Clone, Copy)]
pub enum Shortcut {
    Save,
    Load,
}

/// The shortcut that an event amounts to, if any.
pub fn shortcut(event: &WindowEvent) -> Option<Shortcut> {
    let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return None };
    match event.physical_key {
        _ if event.repeat || !event.state.is_pressed() => None,
        PhysicalKey::Code(KeyCode::F5) => Some(Shortcut::Save),
        PhysicalKey::Code(KeyCode::F9) => Some(Shortcut::Load),
        _ => None,
    }
}

/// What is held down.
#[derive(Default)]
pub struct Controls {
    keys: HashSet<KeyCode>,
    button: bool,
    /// In pixels.
    cursor: Option<Vec2>,
    /// Keeps the aim from snapping back to a resting mouse when the arrows are let go.
    aims_with_arrows: bool,
}

impl Controls {
    /// Notes an event, and returns the key press that it amounts to, if any.
    pub fn handle(&mut self, event: &WindowEvent) -> Option<Key> {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                return self.key(event).filter(|_| !is_synthetic);
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.button = state.is_pressed();
                self.aims_with_arrows = false;
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = Some(Vec2::new(position.x as f32, position.y as f32));
                self.aims_with_arrows = false;
            }
            WindowEvent::Focused(false) => *self = Self::default(),
            _ => {}
        }
        None
    }

    /// The input for a ship at `ship`, in a window that shows `view`.
    pub fn input(&self, view: View, ship: Vec2) -> Input {
        let arrows = self.tilt(AIM);
        let aim = match self.cursor {
            Some(cursor) if arrows == Vec2::ZERO && !self.aims_with_arrows => {
                view.to_arena(cursor) - ship
            }
            _ => arrows,
        };
        let fire = self.button || arrows != Vec2::ZERO || self.keys.contains(&KeyCode::Space);
        Input { thrust: self.tilt(MOVE), aim, fire }
    }

    fn tilt(&self, stick: Stick) -> Vec2 {
        let [left, right, up, down] = stick.map(|key| f32::from(self.keys.contains(&key)));
        Vec2::new(right - left, down - up)
    }

    fn key(&mut self, event: &KeyEvent) -> Option<Key> {
        let PhysicalKey::Code(code) = event.physical_key else { return None };
        if !event.state.is_pressed() {
            self.keys.remove(&code);
            return None;
        }
        self.keys.insert(code);
        self.aims_with_arrows |= AIM.contains(&code);
        match code {
            KeyCode::Backspace => Some(Key::Backspace),
            _ if event.repeat => None,
            KeyCode::Enter | KeyCode::NumpadEnter => Some(Key::Enter),
            KeyCode::Escape => Some(Key::Escape),
            KeyCode::Tab | KeyCode::Backquote => Some(Key::Console),
            _ => {
                let typed = event.text.as_ref()?.chars().find(|typed| !typed.is_control())?;
                Some(Key::Char(typed.to_ascii_lowercase()))
            }
        }
    }
}
