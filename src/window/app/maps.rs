//! Joins the desk and the editor's tools to the scene in the window.

use anyhow::Result;
use fogline::geometry::{Point, Rect};
use fogline::map::{EditError, Editor};
use glam::UVec2;

use super::{App, Flow};
use crate::games::Sandbox;
use crate::scene::Play;
use crate::window::desk::{Departure, Errand, Loaded, Occasion};
use crate::window::editor::{Action, Pointer, Tools};
use crate::window::panel;
use crate::window::viewport::Viewport;

/// The tools for the scene's map, if it has one to edit.
pub fn tools_for(play: &Play) -> Option<Tools> {
    Sandbox::in_play(play)
        .map(|sandbox| Tools::new(sandbox.editor(), sandbox.pace(), sandbox.editor().leaks()))
}

pub fn editor_of(play: &Play) -> Option<&Editor> {
    Sandbox::in_play(play).map(Sandbox::editor)
}

impl App {
    /// The one way to leave the map: if it has unsaved edits, the user is asked first.
    /// [`depart`](Self::depart) then carries it out.
    pub(super) fn leave(&mut self, departure: Departure) {
        self.keep_score();
        self.act(Action::Finish);
        self.desk.ask_to_leave(editor_of(&self.play), departure);
    }

    /// Carries out the departure that has been cleared, if there is one.
    pub(super) fn depart(&mut self) -> Flow {
        let editor = editor_of(&self.play);
        match self.desk.take_cleared() {
            Some(Departure::Quit) => {
                self.desk.forget_edits();
                return Flow::Quit;
            }
            Some(Departure::Open(path)) => self.desk.open(editor, path),
            Some(Departure::Play(name)) => {
                if let Err(error) = self.enter_scene(name) {
                    self.notices.post(Err(error));
                }
            }
            Some(Departure::Reread(walls)) => self.desk.reread(editor, walls),
            None => {}
        }
        Flow::Go
    }

    pub(super) fn follow_desk(&mut self, size: UVec2) -> Result<()> {
        match self.desk.update(editor_of(&self.play), &mut self.notices)? {
            Some((Occasion::Reread, loaded)) => self.swap_map(loaded, size),
            Some((occasion, loaded)) => self.enter_map(loaded, occasion),
            None => {}
        }
        Ok(())
    }

    fn enter_map(&mut self, Loaded { sandbox, view, leaks, .. }: Loaded, occasion: Occasion) {
        self.tools = Some(Tools::new(sandbox.editor(), sandbox.pace(), leaks));
        self.keep_score();
        (self.play, self.menu.is_open) = (Play::new(Box::new(sandbox)), false);
        (self.play.view, self.viewport) = (view, Viewport::default());
        self.look.reveal |= occasion == Occasion::Open;
        self.forget_what_was_seen();
    }

    /// Takes the same file's new content, and keeps the camera and the viewers where they are.
    fn swap_map(&mut self, Loaded { sandbox: fresh, leaks, .. }: Loaded, size: UVec2) {
        let shown = self.camera(size).bounds();
        let (Some(sandbox), Some(tools)) = (Sandbox::of(&mut self.play), &mut self.tools) else { return };
        let center = fresh.editor().map().to_world(sandbox.editor().map().to_file(shown.center()));
        let is_in_view = fresh.editor().map().bounds.overlaps(&Rect::centered(center, shown.size()));
        sandbox.reload(fresh);
        tools.start_over(sandbox.editor(), leaks);
        self.notices.post(Ok(format!("Reloaded {}", sandbox.editor().map().name)));
        self.play.describe(1.0);
        if is_in_view {
            self.viewport.show(self.base_camera(size), center, shown.size().x);
        } else {
            self.viewport = Viewport::default();
        }
    }

    pub(super) fn is_editing(&self) -> bool {
        Sandbox::in_play(&self.play).is_some_and(Sandbox::is_editing)
    }

    pub(super) fn has_unsaved_edits(&self) -> bool {
        editor_of(&self.play).is_some_and(Editor::is_dirty)
    }

    pub(super) fn pointer(&self, size: UVec2) -> Pointer {
        Pointer {
            camera: self.camera(size),
            pixels_per_point: self.easel.hud.context.pixels_per_point().into(),
            mouse: self.controls.mouse.filter(|&mouse| !panel::covers(&self.easel.hud.context, mouse)),
            modifiers: self.easel.hud.context.input(|input| input.modifiers),
            is_pressed: self.easel.hud.context.input(|input| input.pointer.any_down()),
        }
    }

    /// Uses the tools on the map, if there is one, and tells of an edit that is refused.
    pub(super) fn edit(&mut self, work: impl FnOnce(&mut Tools, &mut Editor) -> Result<(), EditError>) {
        if let (Some(tools), Some(sandbox)) = (&mut self.tools, Sandbox::of(&mut self.play))
            && let Err(error) = work(tools, sandbox.editor_mut())
        {
            self.notices.post(Err(error.into()));
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        self.edit(|tools, editor| tools.act(editor, action));
    }

    pub(super) fn click(&mut self, pixel: Point, size: UVec2) {
        let (pointer, is_editing) = (self.pointer(size), self.is_editing());
        let marks_leaks = is_editing || (self.look.hud && self.workbench.effects.needs().dressing);
        let tools = self.tools.as_ref().filter(|tools| marks_leaks && (!is_editing || tools.only_points()));
        let leak = tools.and_then(|tools| tools.leak_at(&pointer, pixel));
        self.edit(|tools, editor| tools.release(editor, &pointer));
        match leak {
            Some(leak) => self.act(Action::CloseLeak(leak)),
            None if is_editing => {}
            None => self.controls.input.click = Some(pointer.camera.to_world(pixel)),
        }
    }

    /// One step out: of a drag or a selection, then of the editor, then to the start screen and back.
    pub(super) fn go_back(&mut self) {
        match self.tools.as_ref().filter(|_| self.is_editing() && !self.menu.is_open) {
            Some(tools) if tools.holds_anything() => self.act(Action::Cancel),
            Some(_) => self.toggle_editor(),
            None => self.toggle_menu(),
        }
    }

    pub(super) fn toggle_editor(&mut self) {
        self.act(Action::Finish);
        if let Some(sandbox) = Sandbox::of(&mut self.play) {
            sandbox.set_editing(!sandbox.is_editing());
            self.look.hud = true;
        }
        // On our own map the scene's camera changes too, and a zoom and a pan from before would mislead.
        let before = self.play.frame.view;
        self.play.describe(self.ticker.blend());
        if self.play.frame.view != before {
            self.viewport = Viewport::default();
        }
    }

    pub(super) fn save(&mut self) {
        self.act(Action::Finish);
        if let Some(sandbox) = Sandbox::of(&mut self.play) {
            self.desk.save(sandbox.editor_mut(), &mut self.notices);
        }
    }

    pub(super) fn choose_file(&mut self, errand: Errand) {
        self.act(Action::Finish);
        let editor = editor_of(&self.play);
        if editor.is_some() || errand == Errand::Open {
            self.desk.choose_file(errand, editor);
        }
    }
}
