//! How a map file is opened, and what a user may pick as its walls.

use std::fmt;
use std::sync::Arc;

/// How to open a map. The default takes the format's own rule for walls, and decodes the art.
///
/// ```no_run
/// use fogline::map::{Map, OpenOptions};
///
/// let map = Map::open_with("cave.tmx", &OpenOptions::default().with_walls(["Rock"]).without_art())?;
/// # Ok::<(), fogline::map::MapError>(())
/// ```
#[derive(Clone, Default)]
pub struct OpenOptions {
    /// The [choices](super::Map::choices) to use in place of the default rule. A name may also be one part
    /// of a name with slashes, in any case. A name that matches nothing is an error.
    pub walls: Option<Vec<String>>,
    /// Leaves [`Map::art`](super::Map::art) empty, which is quicker.
    pub skip_art: bool,
    /// Called on the opening thread as the work goes on.
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

/// How far the opening of a map has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, in plain words.
    pub stage: &'static str,
    /// A rough share of the whole, which grows from 0 to 1.
    pub share: f32,
}

/// A layer, style or value in a map file that can be taken as walls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// Its name for [`OpenOptions::walls`].
    pub name: String,
    /// How many cells, shapes or levels it holds.
    pub count: usize,
    /// Whether it is in use.
    pub chosen: bool,
    /// The set that it belongs to, if just one of a set is in use: an LDtk `world` or `depth`.
    pub one_of: Option<&'static str>,
}

impl OpenOptions {
    /// Takes these choices as the walls.
    #[must_use]
    pub fn with_walls(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { walls: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Skips the art.
    #[must_use]
    pub fn without_art(self) -> Self {
        Self { skip_art: true, ..self }
    }

    /// Reports progress to `listener`.
    #[must_use]
    pub fn with_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(listener)), ..self }
    }

    pub(super) fn report(&self, stage: &'static str, share: f32) {
        if let Some(listener) = &self.progress {
            listener(Progress { stage, share });
        }
    }
}

impl fmt::Debug for OpenOptions {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = out.debug_struct("OpenOptions");
        fields.field("walls", &self.walls).field("skip_art", &self.skip_art).finish_non_exhaustive()
    }
}
