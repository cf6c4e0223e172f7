//! Keeps the sandbox in step with a map that is edited or read again.

use std::any::Any;
use std::sync::Arc;

use fogline::map::Editor;
use fogline::sight::{Baked, Eye, Shape};

use super::Sandbox;
use super::fittings::Fittings;
use crate::scene::{Play, Terrain};

/// Terrain with more corners and tiles than this is too slow to tessellate in every frame of a drag.
/// It is laid again on release, while sight follows the drag all the same.
const MOST_LIVE_PIECES: usize = 3000;

impl Sandbox {
    /// The sandbox, if that is what is being played.
    pub fn of(play: &mut Play) -> Option<&mut Self> {
        (&mut *play.scene as &mut dyn Any).downcast_mut()
    }

    /// The same, to read.
    pub fn in_play(play: &Play) -> Option<&Self> {
        (&*play.scene as &dyn Any).downcast_ref()
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// The world in play is a copy of the editor's, and follows only its edits.
    pub fn editor_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }

    /// About the width of a person, in world units.
    pub fn pace(&self) -> f64 {
        self.terrain.pace
    }

    /// Bakes the world that is played in.
    pub fn bake(&mut self, max_bytes: usize) -> Baked {
        self.played.as_mut().map(|world| world.bake(max_bytes)).unwrap_or_default()
    }

    pub fn is_editing(&self) -> bool {
        self.played.is_none()
    }

    /// The editor shows the map as it will be saved: with no crates or guards, and its doors as drawn.
    pub fn set_editing(&mut self, is_editing: bool) {
        self.played = (!is_editing).then(|| self.editor.world().clone());
        self.fittings = Fittings::of(self.editor.world(), self.pace());
    }

    /// Takes the map of `fresh`, and keeps the viewers and the settings.
    pub fn reload(&mut self, fresh: Self) {
        let (old, new) = (self.editor.map(), fresh.editor.map());
        // A map in degrees is projected about its centre, which may have moved.
        let carry = |eye: &mut Eye| {
            if old.coordinates != new.coordinates {
                eye.position = new.to_world(old.to_file(eye.position));
            }
        };
        self.watchers.iter_mut().for_each(carry);
        if let Some(player) = &mut self.player {
            let mut eye = player.eye(1.0);
            carry(&mut eye);
            player.jump(eye);
        }
        let stands = |player: &super::Player| fresh.editor.world().is_open(player.position());
        if !self.is_posed && !self.player.as_ref().is_some_and(stands) {
            self.player = fresh.player;
        }
        self.lead = fresh.lead.filter(|_| self.lead.is_some());
        (self.editor, self.terrain, self.revisions) = (fresh.editor, fresh.terrain, fresh.revisions);
        self.set_editing(self.is_editing());
    }

    pub(super) fn follow_edits(&mut self) {
        let (map, revision) = (self.editor.map(), self.editor.revision());
        if let (Some(lead), Some(&first), Some(player)) =
            (&mut self.lead, map.viewers.first(), &mut self.player)
            && std::mem::replace(lead, first) != first
        {
            player.jump(first);
        }
        if self.revisions.terrain != revision {
            let corners: usize = map.shapes.iter().flat_map(Shape::rings).map(Vec::len).sum();
            if !self.editor.is_amid_step() || corners + map.art.quads.len() <= MOST_LIVE_PIECES {
                self.terrain = Arc::new(Terrain::of(self.editor.world(), map.bounds, self.pace(), &map.art));
                self.revisions.terrain = revision;
            }
        }
        if std::mem::replace(&mut self.revisions.world, revision) != revision {
            self.set_editing(self.is_editing());
        }
    }
}

/// The editor's revisions that things were last made from.
#[derive(Default)]
pub struct Revisions {
    world: u64,
    terrain: u64,
}
