//! The open window: one frame after another.

mod faults;
mod maps;
mod scenes;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use fogline::fog::{Camera, Memory, gpu};
use fogline::geometry::Point;
use glam::UVec2;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;

use super::Launch;
use super::controls::{Command, Controls};
use super::desk::{Departure, Desk};
use super::easel::Easel;
use super::editor::Tools;
use super::keepsakes;
use super::menu::Menu;
use super::notices::{Notices, log};
use super::panel::{self, History, Panel};
use super::screen::Screen;
use super::viewport::Viewport;
use super::workbench::Workbench;
use crate::render::{Compiler, Look, Shot, Side, clear_to};
use crate::scene::{Play, TICK_SECONDS, Ticker};

/// How long to rest when there is nothing to draw on.
const IDLE: Duration = Duration::from_millis(30);

/// How long an online scene may go without a tick while no frames are drawn.
const LONGEST_SILENCE: Duration = Duration::from_millis(100);

/// How much of the world is shown round a place that is looked up, as a share of the whole picture.
const CLOSE_UP: f64 = 0.05;

pub enum Flow {
    Go,
    Quit,
}

pub struct App {
    name: String,
    play: Play,
    menu: Menu,
    next_seed: u64,
    desk: Desk,
    /// Only for a scene whose map can be edited.
    tools: Option<Tools>,
    look: Look,
    /// Outside a game, and in one. A game needs the whole picture, so there it starts folded.
    is_panel_open: [bool; 2],
    workbench: Workbench,
    easel: Easel,
    /// When the graphics device has failed of late.
    failures: Vec<Instant>,
    controls: Controls,
    commands: Vec<Command>,
    viewport: Viewport,
    ticker: Ticker,
    history: History,
    notices: Notices,
    title: String,
    /// In seconds of play.
    time: f64,
    last_frame: Instant,
    last_advance: Instant,
    frames: u32,
    frame_limit: Option<u32>,
    screen: Screen,
}

impl App {
    pub fn new(event_loop: &ActiveEventLoop, launch: Launch) -> Result<Self> {
        let screen = Screen::open(event_loop, launch.size)?;
        let (gpu, format) = (&screen.gpu, screen.format());
        screen.window.request_redraw();
        Ok(Self {
            name: launch.name,
            menu: Menu::new(launch.menu),
            next_seed: launch.seed,
            desk: Desk::new(launch.loading),
            tools: maps::tools_for(&launch.play),
            play: launch.play,
            look: Look { always_remember: true, ..launch.look },
            is_panel_open: [panel::fits_in(launch.size), false],
            workbench: Workbench::new(Compiler::new(&screen.adapter, gpu, format), launch.effects)?,
            easel: Easel::new(&screen),
            failures: Vec::new(),
            controls: Controls::default(),
            commands: Vec::new(),
            viewport: Viewport::default(),
            ticker: Ticker::default(),
            history: History::default(),
            notices: Notices::default(),
            title: String::new(),
            time: 0.0,
            last_frame: Instant::now(),
            last_advance: Instant::now(),
            frames: 0,
            frame_limit: launch.frames,
            screen,
        })
    }

    pub fn handle(&mut self, event: WindowEvent) -> Result<Flow> {
        let _ = self.easel.egui_input.on_window_event(&self.screen.window, &event);
        let context = &self.easel.hud.context;
        let is_asking = self.desk.is_asking() || self.menu.is_open;
        self.controls.is_game = self.is_game();
        let is_typing = is_asking || context.text_edit_focused();
        let width = f64::from(self.picture_size(self.screen.size()).x);
        let is_covered = |pixel: Point| is_asking || pixel.x >= width || panel::covers(context, pixel);
        let command = self.controls.handle(&event, is_covered, is_typing);
        self.commands.extend(command);
        match event {
            WindowEvent::CloseRequested => self.leave(Departure::Quit),
            WindowEvent::Destroyed => return Ok(Flow::Quit),
            WindowEvent::DroppedFile(path) => self.open(&path),
            WindowEvent::RedrawRequested => self.guarded_frame().map_err(|error| self.salvage(error))?,
            _ => {}
        }
        if self.frame_limit == Some(self.frames) {
            log(&self.history.summary(&self.screen.adapter.name()));
            return Ok(Flow::Quit);
        }
        Ok(self.depart())
    }

    /// Plays an online scene on in a window that is hidden, and so draws nothing. Gives when to call again.
    pub fn keep_seat(&mut self) -> Result<Option<Instant>> {
        if !self.play.scene.is_online() {
            return Ok(None);
        }
        if self.last_advance.elapsed() >= LONGEST_SILENCE && self.frame_limit.is_none() {
            let elapsed = self.take_elapsed();
            self.advance(elapsed, self.picture_size(self.screen.size().max(UVec2::ONE)))?;
        }
        Ok(Some(Instant::now() + LONGEST_SILENCE))
    }

    /// The seconds of play since this was last called.
    fn take_elapsed(&mut self) -> f64 {
        let elapsed = std::mem::replace(&mut self.last_advance, Instant::now()).elapsed();
        if self.frame_limit.is_some() { TICK_SECONDS } else { elapsed.as_secs_f64() }
    }

    fn open(&mut self, path: &Path) {
        if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("wgsl")) {
            self.workbench.choose(Side::Main, 0, &path.to_string_lossy());
        } else if image::ImageFormat::from_path(path).is_ok() {
            self.notices.post(self.workbench.open_image(path));
        } else {
            self.leave(Departure::Open(path.to_owned()));
        }
    }

    fn frame(&mut self) -> Result<()> {
        self.screen.window.request_redraw();
        let is_hidden = self.screen.window.is_minimized() == Some(true);
        let Some(picture) = (if is_hidden { None } else { self.screen.acquire()? }) else {
            std::thread::sleep(IDLE);
            return Ok(());
        };
        let outcome = self.frame_on(&picture.texture.create_view(&Default::default()));
        self.screen.present(picture);
        outcome
    }

    fn frame_on(&mut self, target: &wgpu::TextureView) -> Result<()> {
        let size = self.picture_size(gpu::size_of_view(target));
        let interval = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let elapsed = self.take_elapsed();

        self.workbench.update();
        self.follow_desk(size)?;
        let mut output = self.run_panel(size);
        for command in std::mem::take(&mut self.commands) {
            self.obey(command, size);
        }
        let pointer = self.pointer(size);
        self.edit(|tools, editor| tools.update(editor, &pointer));
        self.advance(elapsed, size)?;

        let mut encoder = self.screen.gpu.device.create_command_encoder(&Default::default());
        if self.menu.is_open {
            gpu::begin(&mut encoder, "menu", [gpu::attach(target, clear_to(panel::BACKGROUND))]);
        } else {
            self.draw(&mut encoder, elapsed, size, target)?;
        }
        self.easel.still.draw(&mut encoder, &mut self.easel.hud, &mut output, size.x, target);
        self.easel.hud.draw(&mut encoder, &mut output, target);
        self.screen.gpu.queue.submit([encoder.finish()]);
        if !self.desk.is_starting() {
            self.history.add(interval, self.easel.renderer.report());
            self.frames += 1;
            self.retitle();
        }
        Ok(())
    }

    fn run_panel(&mut self, size: UVec2) -> egui::FullOutput {
        let input = self.easel.egui_input.take_egui_input(&self.screen.window);
        let is_game = usize::from(self.is_game());
        let mut panel = Panel {
            pointer: self.pointer(size),
            widget_takes_escape: panel::takes_escape(&self.easel.hud.context) && !self.menu.is_open,
            is_open: &mut self.is_panel_open[is_game],
            desk: &mut self.desk,
            tools: self.tools.as_mut(),
            departure: None,
            menu: &mut self.menu,
            choice: None,
            play: &mut self.play,
            look: &mut self.look,
            workbench: &mut self.workbench,
            history: &self.history,
            notices: &mut self.notices,
            commands: &mut self.commands,
            adapter: &self.screen.adapter,
        };
        let mut output = self.easel.hud.context.run_ui(input, |ui| panel.show(ui));
        let Panel { departure, choice, .. } = panel;
        departure.into_iter().for_each(|departure| self.leave(departure));
        choice.into_iter().for_each(|choice| self.choose(choice));
        self.easel
            .egui_input
            .handle_platform_output(&self.screen.window, std::mem::take(&mut output.platform_output));
        output
    }

    fn advance(&mut self, elapsed: f64, size: UVec2) -> Result<()> {
        if self.desk.is_starting() || (self.menu.is_open && !self.play.scene.is_online()) {
            return Ok(());
        }
        self.time += elapsed;
        for _ in 0..self.ticker.advance(elapsed) {
            let camera = self.camera(size);
            self.controls.input.pointer = self.controls.aim.map(|pixel| camera.to_world(pixel));
            self.tick()?;
        }
        self.play.describe(if self.frame_limit.is_some() { 1.0 } else { self.ticker.blend() });
        self.viewport.follow(self.base_camera(size), self.play.frame.focus);
        Ok(())
    }

    /// What the panel leaves of a window of this size.
    fn picture_size(&self, window: UVec2) -> UVec2 {
        let is_shown = self.look.hud && !self.menu.is_open && !self.desk.is_starting();
        if is_shown && self.is_panel_open[usize::from(self.is_game())] {
            panel::picture_beside(window, self.easel.hud.context.pixels_per_point())
        } else {
            window
        }
    }

    /// The scene's own camera. A view that the user has fixed spans the whole window, panel and all.
    fn base_camera(&self, size: UVec2) -> Camera {
        let whole =
            self.play.camera(if self.play.view.is_some() { self.screen.size().max(size) } else { size });
        if whole.size == size {
            whole
        } else {
            Camera::new(whole.top_left, whole.to_world(size.as_dvec2()), size)
        }
    }

    fn camera(&self, size: UVec2) -> Camera {
        self.viewport.over(self.base_camera(size))
    }

    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        elapsed: f64,
        size: UVec2,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        let look = Look { reveal: self.is_editing() || self.look.reveal, ..self.look };
        let shot = Shot {
            world: self.play.scene.world(),
            frame: &self.play.frame,
            look: &look,
            camera: self.camera(size),
            time: self.time,
            elapsed,
            cursor: self
                .controls
                .mouse
                .map_or(Point::splat(0.5), |mouse| mouse / size.as_dvec2())
                .as_vec2()
                .into(),
            pixels_per_point: self.screen.window.scale_factor() as f32,
        };
        self.easel.renderer.draw(encoder, &shot, &mut self.workbench.effects, target)
    }

    fn obey(&mut self, command: Command, size: UVec2) {
        let (pointer, is_editing) = (self.pointer(size), self.is_editing());
        let (base, team, gpu) = (self.base_camera(size), self.play.frame.team, &self.screen.gpu);
        match command {
            Command::Press(pixel) if is_editing => {
                self.edit(|tools, editor| tools.press(editor, &pointer, pixel))
            }
            Command::Press(pixel) if self.is_game() => {
                self.controls.input.click = Some(pointer.camera.to_world(pixel))
            }
            Command::Press(_) => {}
            Command::Back => self.go_back(),
            Command::Click(pixel) => self.click(pixel, size),
            Command::Drag(from, to) => {
                if !self.tools.as_mut().is_some_and(|tools| tools.drag(to)) {
                    self.viewport.drag(base, to - from);
                }
            }
            Command::Release => self.edit(|tools, editor| tools.release(editor, &pointer)),
            Command::Show(place) => self.viewport.show(base, place, CLOSE_UP * base.bounds().size().x),
            Command::ToggleEditor => self.toggle_editor(),
            Command::Edit(action) => self.act(action),
            Command::Save => self.save(),
            Command::ChooseFile(errand) => self.choose_file(errand),
            Command::Quit => self.leave(Departure::Quit),
            Command::Zoom(pixel, factor) => self.viewport.zoom_at(base, pixel, factor),
            Command::Recentre => self.viewport = Viewport::default(),
            Command::CycleEffect(steps) => self.workbench.cycle(steps),
            Command::Reveal => self.look.reveal ^= true,
            Command::HideHud => self.look.hud ^= true,
            Command::Screenshot => {
                let outcome = self.screenshot(size);
                self.notices.post(outcome);
            }
            Command::SaveMemory => {
                self.notices.post(keepsakes::save_memory(
                    gpu,
                    self.easel.renderer.memories().get(team),
                    &self.name,
                    team,
                ));
            }
            Command::LoadMemory => {
                self.notices.post(keepsakes::load_memory(
                    gpu,
                    self.easel.renderer.memories().get_mut(team),
                    &self.name,
                    team,
                ));
            }
            Command::ResetMemory => self.forget_what_was_seen(),
        }
    }

    fn forget_what_was_seen(&mut self) {
        self.easel.renderer.memories().iter_mut().for_each(Memory::reset);
        self.workbench.effects.forget();
    }

    /// Saves the picture without the panel. Not every surface can be read, so it is drawn again.
    fn screenshot(&mut self, size: UVec2) -> Result<String> {
        let gpu = self.screen.gpu.clone();
        let picture = gpu.texture("screenshot", size, self.screen.format());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.draw(&mut encoder, 0.0, size, &picture)?;
        gpu.queue.submit([encoder.finish()]);
        keepsakes::save_screenshot(&gpu, &picture)
    }

    fn retitle(&mut self) {
        if let Some(path) = self.desk.path() {
            self.name = path.display().to_string();
        }
        let unsaved = if self.has_unsaved_edits() { "*" } else { "" };
        let effects: Vec<_> = self.workbench.effects.iter().map(|effect| effect.shader().name()).collect();
        let trouble = if self.workbench.errors().next().is_some() { " (shader error)" } else { "" };
        let name = if self.menu.is_open { "menu" } else { &self.name };
        let title = format!("fogline - {name}{unsaved} - {}{trouble}", effects.join(" + "));
        if title != self.title {
            self.screen.window.set_title(&title);
            self.title = title;
        }
    }
}
