//! Finds which of many boxes lie near something.

use std::ops::ControlFlow;

use super::Rect;

const LEAF_SIZE: usize = 8;

/// A box and its number.
type Item = (Rect, u32);
/// The items under a node, and the node's number.
type Branch<'a> = (&'a [Item], usize);

/// A balanced tree of boxes, cheap enough to rebuild every frame.
#[derive(Clone, Debug, Default)]
pub struct BoxTree {
    /// Ordered so that a node covers a run of them.
    items: Vec<Item>,
    /// The box around each node. Node `n` has the children `2n + 1` and `2n + 2`.
    nodes: Vec<Rect>,
}

impl BoxTree {
    /// Replaces the boxes, which are numbered in the order given.
    pub fn rebuild(&mut self, boxes: impl IntoIterator<Item = Rect>) {
        self.items.clear();
        self.items.extend(boxes.into_iter().zip(0..).filter(|(rect, _)| !rect.is_empty()));
        self.nodes.resize(2 * self.items.len().div_ceil(LEAF_SIZE).next_power_of_two(), Rect::EMPTY);
        split(&mut self.items, &mut self.nodes, 0);
    }

    /// Calls `found` with the number of each box that passes `near`, which must also pass any box
    /// around one that it passes.
    pub fn search(&self, near: impl Fn(&Rect) -> bool, mut found: impl FnMut(usize)) {
        if !self.items.is_empty() {
            self.descend((&self.items, 0), &near, &mut found);
        }
    }

    /// Calls `found` with the number of each box that overlaps `zone`. Quicker than a search.
    pub fn within(&self, zone: &Rect, mut found: impl FnMut(usize)) {
        if !self.items.is_empty() {
            self.descend_within((&self.items, 0), zone, &mut found);
        }
    }

    fn descend_within(&self, branch: Branch, zone: &Rect, found: &mut impl FnMut(usize)) {
        let Some(halves) = halves(branch) else {
            return overlapping(branch.0, zone).for_each(|item| found(item.1 as usize));
        };
        for half in halves.into_iter().filter(|half| self.nodes[half.1].overlaps(zone)) {
            self.descend_within(half, zone, found);
        }
    }

    /// Calls `found` once with the numbers of each two boxes that are within `margin` of each other,
    /// until it breaks.
    pub fn pairs(
        &self,
        margin: f64,
        mut found: impl FnMut([usize; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.pairs_within((&self.items, 0), margin, &mut found)
    }

    fn pairs_within(
        &self,
        branch: Branch,
        margin: f64,
        found: &mut impl FnMut([usize; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some([low, high]) = halves(branch) else {
            let items = branch.0;
            return (1..items.len())
                .try_for_each(|index| pair_up(&items[index], &items[..index], margin, found));
        };
        self.pairs_within(low, margin, found)?;
        self.pairs_within(high, margin, found)?;
        self.pairs_between(low, high, margin, found)
    }

    fn pairs_between(
        &self,
        first: Branch,
        second: Branch,
        margin: f64,
        found: &mut impl FnMut([usize; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (larger, smaller) =
            if first.0.len() >= second.0.len() { (first, second) } else { (second, first) };
        let zone = self.nodes[smaller.1].grown(margin);
        match halves(larger) {
            Some(halves) => (halves.into_iter().filter(|half| self.nodes[half.1].overlaps(&zone)))
                .try_for_each(|half| self.pairs_between(half, smaller, margin, found)),
            None => overlapping(larger.0, &zone).try_for_each(|item| pair_up(item, smaller.0, margin, found)),
        }
    }

    fn descend(&self, branch: Branch, near: &impl Fn(&Rect) -> bool, found: &mut impl FnMut(usize)) {
        if !near(&self.nodes[branch.1]) {
            return;
        }
        match halves(branch) {
            Some([low, high]) => {
                self.descend(low, near, found);
                self.descend(high, near, found);
            }
            None => {
                branch.0.iter().filter(|(rect, _)| near(rect)).for_each(|&(_, number)| found(number as usize))
            }
        }
    }
}

/// `None` for a leaf.
#[inline]
fn halves((items, node): Branch) -> Option<[Branch; 2]> {
    let (low, high) = items.split_at(items.len() / 2);
    (items.len() > LEAF_SIZE).then_some([(low, 2 * node + 1), (high, 2 * node + 2)])
}

#[inline]
fn pair_up(
    item: &Item,
    leaf: &[Item],
    margin: f64,
    found: &mut impl FnMut([usize; 2]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    overlapping(leaf, &item.0.grown(margin)).try_for_each(|other| found([item.1 as usize, other.1 as usize]))
}

/// The items of a leaf that overlap `zone`. All are tested first, since branches on each mispredict.
#[inline]
fn overlapping<'a>(leaf: &'a [Item], zone: &Rect) -> impl Iterator<Item = &'a Item> + use<'a> {
    let mut bits = leaf.iter().rev().fold(0u32, |bits, item| 2 * bits + u32::from(item.0.overlaps(zone)));
    std::iter::from_fn(move || {
        let item = leaf.get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(item)
    })
}

fn split(items: &mut [Item], nodes: &mut [Rect], node: usize) {
    if items.len() <= LEAF_SIZE {
        nodes[node] = items.iter().fold(Rect::EMPTY, |all, (rect, _)| all.union(rect));
        return;
    }
    let spread = Rect::around(items.iter().map(|(rect, _)| rect.min + rect.max)).size();
    let axis = usize::from(spread.y > spread.x);
    let position = |rect: &Rect| rect.min[axis] + rect.max[axis];
    let half = items.len() / 2;
    items.select_nth_unstable_by(half, |a, b| position(&a.0).total_cmp(&position(&b.0)));
    let (low, high) = items.split_at_mut(half);
    split(low, nodes, 2 * node + 1);
    split(high, nodes, 2 * node + 2);
    nodes[node] = nodes[2 * node + 1].union(&nodes[2 * node + 2]);
}
