//! Viewers who share what they see.

use rayon::prelude::*;

use super::{Eye, Moment, SightError, Visibility, World};
use crate::geometry::{BoxTree, Figure, Rect};

/// Fewer figures or viewers than this are not worth waking another thread for.
const PER_TASK: usize = 256;

/// What a group of viewers sees between them. Keep one for each team and call
/// [`look`](Self::look) every tick; its memory is reused.
///
/// ```
/// use fogline::geometry::Figure;
/// use fogline::sight::{Eye, Shape, Team, World};
///
/// let world = World::new([Shape::wall([[5.0, -9.0], [5.0, 9.0]])])?;
/// let mut guards = Team::default();
/// guards.look(&world, &[Eye::at([0.0, 0.0]).with_range(20.0)])?;
/// let thieves = [Figure::circle([7.0, 0.0], 0.5), Figure::circle([-7.0, 0.0], 0.5)];
/// assert_eq!(guards.seen_among(&thieves), [1]);
/// # Ok::<(), fogline::sight::SightError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Team {
    views: Vec<Visibility>,
    bounds: Vec<Rect>,
    tree: BoxTree,
    moment: Moment,
}

impl Team {
    /// Works out what `eyes` see now, on all cores. An eye that has not moved, and near which nothing
    /// has changed, keeps its polygon. After an error the team sees nothing.
    pub fn look(&mut self, world: &World, eyes: &[Eye]) -> Result<(), SightError> {
        let result = world.see_again(eyes, &mut self.views, &mut self.moment).map(drop);
        self.views
            .par_iter()
            .with_min_len(PER_TASK)
            .map(Visibility::bounds)
            .collect_into_vec(&mut self.bounds);
        self.tree.rebuild(self.bounds.iter().copied());
        result
    }

    /// Makes every eye look afresh next time: for benchmarks.
    #[doc(hidden)]
    pub fn forget(&mut self) {
        self.moment = Moment::default();
    }

    /// What each viewer sees, in the order of the eyes.
    pub fn views(&self) -> &[Visibility] {
        &self.views
    }

    /// Whether any viewer sees any part of `figure`.
    pub fn sees(&self, figure: &Figure) -> bool {
        let bounds = figure.bounds();
        let seen = std::cell::Cell::new(false);
        self.tree.search(
            |rect| !seen.get() && rect.overlaps(&bounds),
            |viewer| seen.set(self.views[viewer].sees(figure)),
        );
        seen.get()
    }

    /// The indices of the `figures` that the team sees, in order, worked out on all cores.
    pub fn seen_among(&self, figures: &[Figure]) -> Vec<usize> {
        let indices = (0..figures.len()).into_par_iter().with_min_len(PER_TASK);
        indices.filter(|&index| self.sees(&figures[index])).collect()
    }
}
