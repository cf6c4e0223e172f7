//! Finds which of many boxes lie near something.

use super::Rect;

const LEAF_SIZE: usize = 8;

/// A balanced tree of boxes, cheap enough to rebuild every frame.
#[derive(Clone, Debug, Default)]
pub struct BoxTree {
    /// Each box and its number, ordered so that a node covers a run of them.
    items: Vec<(Rect, u32)>,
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
            self.descend(&self.items, 0, &near, &mut found);
        }
    }

    fn descend(
        &self,
        items: &[(Rect, u32)],
        node: usize,
        near: &impl Fn(&Rect) -> bool,
        found: &mut impl FnMut(usize),
    ) {
        if !near(&self.nodes[node]) {
            return;
        }
        if items.len() <= LEAF_SIZE {
            items.iter().filter(|(rect, _)| near(rect)).for_each(|&(_, number)| found(number as usize));
        } else {
            let (low, high) = items.split_at(items.len() / 2);
            self.descend(low, 2 * node + 1, near, found);
            self.descend(high, 2 * node + 2, near, found);
        }
    }
}

fn split(items: &mut [(Rect, u32)], nodes: &mut [Rect], node: usize) {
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
