//! Splits walls until they meet only at their ends. This is the one place where input is rounded.
//!
//! The first pass cuts each wall where another ends on it, which makes overlaps identical. The second
//! cuts where they cross. A rounded crossing bends its walls by a hair, which can make new crossings.
//! Later passes add no points: they send one of
//! the two pieces through an end of the other. That always leaves shorter pieces over the same
//! finite set of points, so it comes to an end.

use std::ops::ControlFlow;

use super::cavity::RimEdge;
use super::stacks::Stacks;
use crate::geometry::predicates::{by_position, side};
use crate::geometry::{BoxTree, Point, Rect, Segment};
use crate::sight::error::without_underflow;
use crate::sight::mesh::{Source, ascends, at_horizon};
use crate::sight::{MAX_CROSSINGS, MAX_NEAR_PAIRS, ShapeId, SightError, World};

/// A wall that ends this near another, as a share of the other's largest coordinate, touches it.
/// Turning or moving a junction opens gaps of this size, and they have no real width.
pub const WELD: f64 = 8.0 * f64::EPSILON;

/// A crossing cuts two pieces.
const MAX_CUTS: usize = 2 * MAX_CROSSINGS;

/// Far more than any tangle has been seen to need.
const MAX_PASSES: usize = 500;

/// The most cuts in all the later passes. Rounded crossings need few; only ends within rounding of each other need more.
const MAX_DETOURS: usize = 500_000;

/// A pass that meets more pairs than this for each piece is among pieces that lie on each other.
const USUAL_PAIRS: usize = 8;

/// A stretch of one wall, running the wall's way.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub segment: Segment,
    pub source: Source,
    /// Whether it has yet to be checked against the others.
    pub is_new: bool,
}

pub enum Tangle {
    /// An edge of the cavity's rim would have to be cut, or a piece strays outside it: the cavity is too small.
    ReachesRim,
    Refused(SightError),
}

/// The largest gap to `wall` that counts as touching it.
pub fn weld_distance(wall: &Segment) -> f64 {
    WELD * wall.bounds().magnitude()
}

/// The number of a piece, and a point to send it through.
pub type Cut = (usize, Point);
type Pair = [(usize, Segment); 2];

/// `added` tells the shapes that are being laid now from those already there.
pub fn split_where_they_meet(
    mut pieces: Vec<Piece>,
    rim: &[RimEdge],
    world: &World,
    added: impl Fn(ShapeId) -> bool,
) -> Result<Vec<Piece>, Tangle> {
    let mut tree = BoxTree::default();
    let mut crosses = vec![false; pieces.len()];
    let most_pairs = if world.refuses_heaps { MAX_NEAR_PAIRS } else { usize::MAX };
    let mut cuts = find_cuts(&pieces, &mut tree, world, &mut { most_pairs }, |number, pair, cut| {
        weld(pair, world, &added, cut);
        let do_cross = pair[0].segment.crosses(&pair[1].segment);
        crosses[number] |= do_cross;
        do_cross
    })?;
    // All the later passes share one allowance.
    let mut pairs_left = most_pairs;
    if !cuts.is_empty() || crosses.contains(&true) {
        pieces = cut_up(&pieces, &mut cuts, |number| crosses[number]);
        cuts = find_cuts_by_place(&pieces, &mut tree, world, &mut pairs_left, |pair, cut| {
            if let Some(point) = pair[0].1.crossing(&pair[1].1) {
                (0..2).for_each(|which| cut(which, without_underflow(point)));
            }
            ends_on_pieces(pair, cut);
        })?;
    }
    let mut detours = 0;
    for _ in 0..MAX_PASSES {
        if cuts.is_empty() {
            return if is_clear(rim, &pieces, &mut tree) { Ok(pieces) } else { Err(Tangle::ReachesRim) };
        }
        pieces = cut_up(&pieces, &mut cuts, |_| false);
        cuts = find_cuts_by_place(&pieces, &mut tree, world, &mut pairs_left, untangle)?;
        detours += cuts.len();
        if world.refuses_heaps && detours > MAX_DETOURS {
            return Err(Tangle::Refused(SightError::Tangled(cuts[0].1)));
        }
    }
    Err(Tangle::Refused(SightError::Tangled(pieces[0].segment.from)))
}

/// [`find_cuts`] for a `judge` that goes by place alone, so that one piece can stand for all that lie on it.
fn find_cuts_by_place(
    pieces: &[Piece],
    tree: &mut BoxTree,
    world: &World,
    pairs_left: &mut usize,
    judge: impl Fn(Pair, &mut dyn FnMut(usize, Point)),
) -> Result<Vec<Cut>, Tangle> {
    let mut search = |pieces: &[Piece], pairs_left: &mut usize| {
        find_cuts(pieces, tree, world, pairs_left, |_, pair, cut| {
            judge(in_order(pair), cut);
            false
        })
    };
    match search(pieces, &mut (USUAL_PAIRS * pieces.len())) {
        Err(Tangle::Refused(SightError::TooCrowded)) => {}
        outcome => return outcome,
    }
    let stacks = Stacks::of(pieces);
    let cuts = Vec::from_iter(stacks.share(search(&stacks.tops, pairs_left)?).take(MAX_CUTS + 1));
    cuts.get(MAX_CUTS).map(|cut| Tangle::Refused(SightError::Tangled(cut.1))).map_or(Ok(cuts), Err)
}

/// Shows `judge` each pair of nearby pieces of which one is new, after the number of the first. It
/// cuts piece 0 or 1 of the pair, and says whether it has left a crossing for the next pass to cut.
fn find_cuts(
    pieces: &[Piece],
    tree: &mut BoxTree,
    world: &World,
    pairs_left: &mut usize,
    mut judge: impl FnMut(usize, [&Piece; 2], &mut dyn FnMut(usize, Point)) -> bool,
) -> Result<Vec<Cut>, Tangle> {
    tree.rebuild(pieces.iter().map(|piece| if piece.is_new { piece.segment.bounds() } else { Rect::EMPTY }));
    let margin = 2.0 * WELD * world.magnitude;
    let (mut cuts, mut crossings, mut pairs) = (Vec::new(), 0, 0);
    let refusal = |cuts: usize, crossings: usize, pairs: usize| {
        let is_too_crossed = cuts > MAX_CUTS || (world.refuses_heaps && crossings > MAX_CROSSINGS);
        (is_too_crossed.then_some(SightError::TooManyCrossings))
            .or((pairs > *pairs_left).then_some(SightError::TooCrowded))
    };
    let mut show = |pair: [usize; 2]| {
        let mut cut = |which: usize, point| cuts.push((pair[which], point));
        crossings += usize::from(judge(pair[0], [&pieces[pair[0]], &pieces[pair[1]]], &mut cut));
        pairs += 1;
        refusal(cuts.len(), crossings, pairs).map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    };
    let mut flow = tree.pairs(margin, &mut show);
    for (old, piece) in pieces.iter().enumerate().filter(|(_, piece)| !piece.is_new) {
        if flow.is_continue() {
            let zone = piece.segment.bounds().grown(margin);
            tree.search(|rect| rect.overlaps(&zone), |new| flow = show([new, old]));
        }
    }
    if let Some(error) = refusal(cuts.len(), crossings, pairs) {
        return Err(Tangle::Refused(error));
    }
    *pairs_left -= pairs;
    Ok(cuts)
}

/// A pair in a form that does not depend on its order or direction, so that pieces which lie on
/// each other are cut alike and stay together. Each segment comes after its place in the pair.
fn in_order(pair: [&Piece; 2]) -> Pair {
    let [first, second] = [0, 1].map(|which| (which, ascending(pair[which].segment)));
    let order = by_position(first.1.from, second.1.from).then_with(|| by_position(first.1.to, second.1.to));
    if order.is_le() { [first, second] } else { [second, first] }
}

pub fn ascending(segment: Segment) -> Segment {
    if ascends(segment) { segment } else { segment.reversed() }
}

/// Sends each piece through those ends of the other that touch it.
fn weld(
    pair: [&Piece; 2],
    world: &World,
    added: impl Fn(ShapeId) -> bool,
    cut: &mut dyn FnMut(usize, Point),
) {
    for (which, piece, other) in [(0, pair[0], pair[1]), (1, pair[1], pair[0])] {
        let Segment { from, to } = piece.segment;
        let near = piece.segment.bounds().grown(WELD * world.magnitude);
        for end in [other.segment.from, other.segment.to] {
            if end == from || end == to || !near.contains(end) {
                continue;
            }
            let wall = world.original(piece.source);
            let gap = weld_distance(&wall).max(weld_distance(&world.original(other.source)));
            // A detour to a point just past an end closes a corner. It lengthens the piece, so it is
            // made only once, when the wall is laid.
            let may_detour = (from - end).dot(to - end) < 0.0 || added(piece.source.shape);
            let touches = |line: Segment| side(line.from, line.to, end).abs() <= gap * line.vector().length();
            if may_detour
                && piece.segment.bounds().grown(gap).contains(end)
                && [wall, piece.segment].map(ascending).into_iter().any(touches)
            {
                cut(which, end);
                if added(piece.source.shape) {
                    // Its own ends take their turn, so that all pieces leave a cluster by one point.
                    [from, to].into_iter().for_each(|own_end| cut(which, own_end));
                }
            }
        }
    }
}

/// Each end of one piece, after the other piece.
fn ends([first, second]: Pair) -> [(usize, Segment, Point); 4] {
    [(first, second.1.from), (first, second.1.to), (second, first.1.from), (second, first.1.to)]
        .map(|((which, segment), end)| (which, segment, end))
}

fn ends_on_pieces(pair: Pair, cut: &mut dyn FnMut(usize, Point)) {
    for (which, segment, end) in ends(pair) {
        if end != segment.from && end != segment.to && segment.contains(end) {
            cut(which, end);
        }
    }
}

fn untangle(pair: Pair, cut: &mut dyn FnMut(usize, Point)) {
    ends_on_pieces(pair, cut);
    if pair[0].1.crosses(&pair[1].1) {
        // The four ends make a convex quadrilateral, so one sees the other piece at a right angle
        // or wider, and a detour through it shortens that piece.
        let shortens =
            |&(_, segment, end): &(usize, Segment, Point)| (segment.from - end).dot(segment.to - end) <= 0.0;
        let gap = |&(_, segment, end): &(usize, Segment, Point)| {
            side(segment.from, segment.to, end).abs() / segment.vector().length()
        };
        let best = ends(pair).into_iter().min_by(|a, b| {
            (shortens(b).cmp(&shortens(a))).then(gap(a).total_cmp(&gap(b))).then(by_position(a.2, b.2))
        });
        if let Some((which, _, end)) = best {
            cut(which, end);
        }
    }
}

/// Whether the pieces meet the rim's edges only at their ends, and none lies along one.
fn is_clear(rim: &[RimEdge], pieces: &[Piece], tree: &mut BoxTree) -> bool {
    let edges =
        rim.iter().map(|edge| edge.segment).filter(|edge| !(at_horizon(edge.from) && at_horizon(edge.to)));
    let mut edges = edges.peekable();
    if edges.peek().is_some() {
        tree.rebuild(pieces.iter().map(|piece| piece.segment.bounds()));
    }
    edges.all(|edge| {
        let mut clear = true;
        tree.search(
            |rect| rect.overlaps(&edge.bounds()),
            |index| {
                let segment = pieces[index].segment;
                clear &= segment != edge && segment != edge.reversed();
                untangle([(0, edge), (1, segment)], &mut |_, _| clear = false);
            },
        );
        clear
    })
}

/// Makes the cuts. Their pieces are new, and so are the uncut ones whose numbers `stays_new` picks.
fn cut_up(pieces: &[Piece], cuts: &mut [Cut], stays_new: impl Fn(usize) -> bool) -> Vec<Piece> {
    let mut result = Vec::with_capacity(pieces.len() + cuts.len());
    cuts.sort_unstable_by_key(|&(index, _)| index);
    let mut groups = cuts.chunk_by_mut(|a, b| a.0 == b.0).peekable();
    for (index, piece) in pieces.iter().enumerate() {
        let Some(group) = groups.next_if(|group| group[0].0 == index) else {
            result.push(Piece { is_new: stays_new(index), ..*piece });
            continue;
        };
        // Rounding keeps the order of coordinates, so they give the order along the piece.
        let vector = piece.segment.vector();
        let steep = vector.y.abs() > vector.x.abs();
        let along = |point: Point| {
            let signed = point * vector.signum();
            if steep { Point::new(signed.y, signed.x) } else { signed }
        };
        group.sort_unstable_by(|a, b| by_position(along(a.1), along(b.1)));
        let mut from = piece.segment.from;
        for to in group.iter().map(|&(_, point)| point).chain([piece.segment.to]) {
            if to != from {
                result.push(Piece { segment: Segment { from, to }, source: piece.source, is_new: true });
                from = to;
            }
        }
    }
    result
}
