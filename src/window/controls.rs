//! Turns keys and the mouse into a scene's input, and into commands for the window.

use fogline::geometry::Point;
use winit::event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::desk::Errand;
use super::editor::Action;
use crate::scene::{Input, Key, Scene};

/// A press that moves further than this many pixels is a drag, and no click.
const CLICK_SLACK: f64 = 4.0;
const ZOOM_PER_NOTCH: f64 = 1.2;
const PIXELS_PER_NOTCH: f64 = 50.0;

/// The keys that work in every scene.
const KEYS: &[(&str, &str)] = &[
    ("Wheel", "zoom"),
    ("Drag", "pan"),
    ("0", "recentre"),
    ("F", "effect"),
    ("V", "reveal"),
    ("F12", "screenshot"),
    ("H", "hide"),
    ("Esc", "menu"),
];

/// Those that are worth naming in a game.
const GAME_KEYS: &[(&str, &str)] = &[("F", "effect"), ("Esc", "menu")];

/// The scene's own keys and then the window's, and what each does.
pub fn keys_in(scene: &dyn Scene) -> impl Iterator<Item = (&'static str, &'static str)> {
    let is_game = scene.score().is_some();
    let pause = (is_game && !scene.is_online()).then_some(&("P", "pause"));
    scene.keys().iter().chain(pause).chain(if is_game { GAME_KEYS } else { KEYS }).copied()
}

/// What the user asks of the window itself. Places are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// The left button goes down.
    Press(Point),
    /// It comes up where it went down.
    Click(Point),
    /// The mouse moves with a button down: from where, and to where.
    Drag(Point, Point),
    /// A drag ends.
    Release,
    /// Zooms in on a place in the world.
    Show(Point),
    Zoom(Point, f64),
    Recentre,
    /// So many steps through the list of effects.
    CycleEffect(isize),
    Reveal,
    HideHud,
    Screenshot,
    SaveMemory,
    LoadMemory,
    ResetMemory,
    /// Esc.
    Back,
    ToggleEditor,
    Edit(Action),
    Save,
    ChooseFile(Errand),
    Quit,
}

#[derive(Default)]
pub struct Controls {
    pub input: Input,
    /// In pixels.
    pub mouse: Option<Point>,
    /// The same, but never over the panel.
    pub aim: Option<Point>,
    /// Whether the left button is the scene's own, to hold and to aim with. The others still pan.
    pub is_game: bool,
    press: Option<Press>,
    /// Whether Ctrl or Command is down, which makes a key a shortcut.
    is_chord: bool,
}

struct Press {
    at: Point,
    is_drag: bool,
}

impl Controls {
    /// `on_panel` says whether the panel covers a pixel, and `typing` whether it has the keyboard.
    pub fn handle(
        &mut self,
        event: &WindowEvent,
        on_panel: impl Fn(Point) -> bool,
        typing: bool,
    ) -> Option<Command> {
        let free = self.mouse.filter(|&mouse| !on_panel(mouse));
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let now = Point::new(position.x, position.y);
                let last = self.mouse.replace(now).unwrap_or(now);
                let Some(press) = &mut self.press else {
                    self.aim = Some(now).filter(|&now| !on_panel(now)).or(self.aim);
                    return None;
                };
                let from = if press.is_drag { last } else { press.at };
                press.is_drag |= press.at.distance(now) > CLICK_SLACK;
                press.is_drag.then_some(Command::Drag(from, now))
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } if self.is_game => {
                let pressed_at = free.filter(|_| state.is_pressed());
                self.input.set(Key::Fire, pressed_at.is_some());
                pressed_at.map(Command::Press)
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => {
                self.press = free.map(|at| Press { at, is_drag: false });
                free.filter(|_| button == MouseButton::Left).map(Command::Press)
            }
            WindowEvent::MouseInput { button, .. } => self.press.take().map(|press| match button {
                MouseButton::Left if !press.is_drag => Command::Click(press.at),
                MouseButton::Right if !press.is_drag => Command::Edit(Action::Finish),
                _ => Command::Release,
            }),
            WindowEvent::ModifiersChanged(keys) => {
                self.is_chord = keys.state().control_key() || keys.state().super_key();
                None
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
                };
                free.map(|mouse| Command::Zoom(mouse, ZOOM_PER_NOTCH.powf(notches)))
            }
            WindowEvent::PinchGesture { delta, .. } => free.map(|mouse| Command::Zoom(mouse, delta.exp())),
            WindowEvent::Focused(false) => {
                self.input = Input::default();
                self.press.take().map(|_| Command::Release)
            }
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => self.key(event, typing),
            _ => None,
        }
    }

    fn key(&mut self, event: &KeyEvent, typing: bool) -> Option<Command> {
        let PhysicalKey::Code(code) = event.physical_key else { return None };
        let down = event.state.is_pressed() && !typing && !self.is_chord;
        if let Some(key) = scene_key(code) {
            self.input.set(key, down);
        }
        command(code).filter(|_| down && !event.repeat)
    }
}

fn scene_key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::KeyW | KeyCode::ArrowUp => Key::Up,
        KeyCode::KeyS | KeyCode::ArrowDown => Key::Down,
        KeyCode::KeyA | KeyCode::ArrowLeft => Key::Left,
        KeyCode::KeyD | KeyCode::ArrowRight => Key::Right,
        KeyCode::KeyT => Key::Team,
        KeyCode::KeyN => Key::Night,
        KeyCode::KeyE => Key::Use,
        KeyCode::KeyC => Key::Place,
        KeyCode::Space => Key::Action,
        KeyCode::KeyR => Key::Reload,
        KeyCode::KeyB => Key::Buy,
        KeyCode::Digit1 => Key::First,
        KeyCode::Digit2 => Key::Second,
        KeyCode::Digit3 => Key::Third,
        KeyCode::KeyP => Key::Pause,
        KeyCode::Enter | KeyCode::NumpadEnter => Key::Restart,
        _ => return None,
    })
}

fn command(code: KeyCode) -> Option<Command> {
    Some(match code {
        KeyCode::Digit0 | KeyCode::Home => Command::Recentre,
        KeyCode::KeyF | KeyCode::BracketRight => Command::CycleEffect(1),
        KeyCode::BracketLeft => Command::CycleEffect(-1),
        KeyCode::KeyV => Command::Reveal,
        KeyCode::KeyH => Command::HideHud,
        KeyCode::F12 => Command::Screenshot,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::games::{SCENES, lobby};
    use crate::scene::Setup;
    use crate::scene::online::{Local, Venue};

    #[test]
    fn pause_is_not_offered_online() {
        let dial = Arc::new(|| Local::new(lobby(None, 0, 0).unwrap()).dial(0));
        for entry in SCENES.iter().filter(|entry| entry.takes_venue) {
            let offers_pause = |venue| {
                let scene = (entry.start)(Setup { venue, ..Setup::default() }).unwrap();
                keys_in(&*scene).any(|(key, _)| key == "P")
            };
            assert!(
                offers_pause(None) && !offers_pause(Some(Venue { room: "A".into(), dial: dial.clone() }))
            );
        }
    }
}
