//! The window: winit's loop, input, file watching and the panel.

mod app;
mod controls;
mod desk;
mod easel;
mod editor;
mod folder;
mod keepsakes;
mod menu;
mod notices;
mod panel;
mod screen;
mod viewport;
mod watch;
mod workbench;

use std::time::Duration;

use anyhow::{Result, anyhow};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::render::Look;
use crate::scene::Play;
use app::{App, Flow};
pub use desk::{Loading, Occasion};
pub use workbench::EffectOrder;

const ADVICE: &str = if cfg!(target_os = "linux") {
    "With no display, `fogline render -o picture.png` draws the same scene, and `xvfb-run fogline` gives it a \
    display. On Debian and Ubuntu a window needs `apt install libwayland-client0 libxkbcommon0` under Wayland, and \
    `apt install libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0` under X11"
} else {
    "With no display, `fogline render -o picture.png` draws the same scene"
};

/// How long a map may take before the window opens without it. Most faults show sooner.
const HEAD_START: Duration = Duration::from_millis(100);

/// What the window opens with.
pub struct Launch {
    pub name: String,
    pub play: Play,
    /// The map that takes the place of `play` once it is read.
    pub loading: Option<Loading>,
    /// Whether the start screen comes first.
    pub menu: bool,
    /// For the first scene that is chosen there.
    pub seed: u64,
    pub look: Look,
    pub effects: EffectOrder,
    /// In points.
    pub size: UVec2,
    /// If given, the window runs this many frames of one tick each, and closes.
    pub frames: Option<u32>,
}

struct Handler {
    launch: Option<Launch>,
    app: Option<App>,
    outcome: Result<()>,
}

pub fn run(mut launch: Launch) -> Result<()> {
    let event_loop = event_loop();
    // What is wrong with the map is told even where there is no display.
    let patience = if event_loop.is_ok() { HEAD_START } else { Duration::MAX };
    launch.loading = launch.loading.map(|loading| loading.wait(patience)).transpose()?;
    let mut handler = Handler { launch: Some(launch), app: None, outcome: Ok(()) };
    event_loop?.run_app(&mut handler)?;
    handler.outcome
}

fn event_loop() -> Result<EventLoop<()>> {
    // winit panics if it finds a display but not the keyboard library.
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let attempt = std::panic::catch_unwind(EventLoop::new);
    std::panic::set_hook(hook);
    match attempt {
        Ok(Ok(event_loop)) => Ok(event_loop),
        Ok(Err(error)) => {
            // Its message begins with the place in winit's source.
            let cause = error.to_string();
            Err(anyhow!(
                "cannot open a window: {}\n{ADVICE}",
                cause.split_once(": ").map_or(&*cause, |(_, cause)| cause)
            ))
        }
        Err(_) => Err(anyhow!("cannot open a window: a system library is missing.\n{ADVICE}")),
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(launch) = self.launch.take() {
            self.outcome = App::new(event_loop, launch).map(|app| self.app = Some(app));
        }
        if self.outcome.is_err() {
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(app) = &mut self.app else { return };
        match app.handle(event) {
            Ok(Flow::Go) => {}
            ended => self.end(event_loop, ended.map(drop)),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(app) = &mut self.app else { return };
        match app.keep_seat() {
            Ok(due) => event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil)),
            Err(error) => self.end(event_loop, Err(error)),
        }
    }
}

impl Handler {
    fn end(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        (self.outcome, self.app) = (outcome, None);
        event_loop.exit();
    }
}
