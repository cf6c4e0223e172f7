//! Where a cell is, in each of Tiled's orientations.

use glam::{DAffine2, DMat2, IVec2};
use roxmltree::Node;

use crate::geometry::{Point, Rect};
use crate::map::import::{Document, quoted};
use crate::map::{MapError, grid};
use crate::sight::Shape;

pub struct Layout {
    kind: Kind,
    /// The size of the box round a cell.
    pub cell: Point,
    /// Columns and rows.
    size: IVec2,
    /// For each axis, -1 if tiles are drawn from its far end, else 1.
    order: Point,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Orthogonal,
    Isometric,
    /// Hexagons, or diamonds if `side` is 0. Along `axis` every other line of cells is shifted:
    /// those whose number has this `parity`.
    Staggered {
        axis: usize,
        parity: i32,
        side: f64,
        is_hexagonal: bool,
    },
}

impl Layout {
    pub fn read(document: Document, map: Node) -> Result<Self, MapError> {
        let positive = |name| match document.required::<i32>(map, name)? {
            ..=0 => Err(document.error_in(map, format!("`{name}` must be above 0"))),
            value => Ok(value),
        };
        let mut cell = IVec2::new(positive("tilewidth")?, positive("tileheight")?).as_dvec2();
        let size = IVec2::new(document.required(map, "width")?, document.required(map, "height")?);
        let kind = match map.attribute("orientation").unwrap_or("orthogonal") {
            "orthogonal" => Kind::Orthogonal,
            "isometric" => Kind::Isometric,
            name @ ("staggered" | "hexagonal") => {
                let axis = usize::from(map.attribute("staggeraxis") != Some("x"));
                let is_hexagonal = name == "hexagonal";
                let side = document.number(map, "hexsidelength")?.filter(|_| is_hexagonal).unwrap_or(0.0);
                // Tiled rounds the slanted parts down to whole pixels.
                let straight = Point::AXES[axis] * side;
                cell = ((cell - straight) / 2.0).floor() * 2.0 + straight;
                let parity = i32::from(map.attribute("staggerindex") != Some("even"));
                Kind::Staggered { axis, parity, side, is_hexagonal }
            }
            other => {
                return Err(document.error_in(map, format!("the orientation {} is unknown", quoted(other))));
            }
        };
        let order = map.attribute("renderorder").filter(|_| kind == Kind::Orthogonal).unwrap_or("");
        let order = ["left", "up"].map(|backward| if order.contains(backward) { -1.0 } else { 1.0 }).into();
        Ok(Self { kind, cell, size: size.max(IVec2::ONE), order })
    }

    pub fn is_isometric(&self) -> bool {
        self.kind == Kind::Isometric
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.kind, Kind::Staggered { is_hexagonal: true, .. })
    }

    /// A square grid to snap to.
    pub fn grid(&self) -> f64 {
        self.cell.min_element().max(1.0) / if self.kind == Kind::Orthogonal { 1.0 } else { 2.0 }
    }

    /// From cells to pixels, for the two orientations where that is linear.
    fn lattice(&self) -> DAffine2 {
        match self.kind {
            Kind::Isometric => diamonds(self.cell, self.size.y.into()),
            _ => DAffine2::from_scale(self.cell),
        }
    }

    /// From the coordinates that objects are saved in to pixels.
    pub fn object_space(&self) -> DAffine2 {
        match self.kind {
            Kind::Isometric => isometric_objects(self.cell, self.size.y.into()),
            _ => DAffine2::IDENTITY,
        }
    }

    /// The box round a cell.
    pub fn cell_box(&self, cell: IVec2) -> Rect {
        let min = match self.kind {
            Kind::Orthogonal => cell.as_dvec2() * self.cell,
            Kind::Isometric => self.lattice().transform_point2(cell.as_dvec2()) - self.cell.with_y(0.0) / 2.0,
            Kind::Staggered { axis, parity, side, .. } => {
                let mut min = cell.as_dvec2() * self.cell;
                min[axis] = f64::from(cell[axis]) * (self.cell[axis] + side) / 2.0;
                min[1 - axis] += if cell[axis] & 1 == parity { self.cell[1 - axis] / 2.0 } else { 0.0 };
                min
            }
        };
        Rect { min, max: min + self.cell }
    }

    /// Sorts as cells are drawn: row by row on the screen.
    pub fn drawing_order(&self, cell: IVec2) -> [i64; 2] {
        let place = self.cell_box(cell).min * self.order * 2.0;
        [place.y as i64, place.x as i64]
    }

    /// The box round the grid, or round the cells from `first` to `last` of an infinite map.
    pub fn bounds(&self, chunks: Option<[IVec2; 2]>) -> Rect {
        let [first, last] = chunks.unwrap_or([IVec2::ZERO, self.size - 1]);
        // The second line in from each edge may be the one that is shifted outward.
        let lines = [first, (first + 1).min(last), (last - 1).max(first), last];
        let cells = lines.into_iter().flat_map(|column| lines.map(|row| IVec2::new(column.x, row.y)));
        cells.fold(Rect::EMPTY, |all, cell| all.union(&self.cell_box(cell)))
    }

    /// The solids that fill these cells.
    pub fn solids<'a>(
        &'a self,
        cells: impl Iterator<Item = IVec2> + 'a,
    ) -> Box<dyn Iterator<Item = Shape> + 'a> {
        let Kind::Staggered { axis, side, .. } = self.kind else {
            let lattice = self.lattice();
            let place = move |solid: Shape| solid.mapped(|corner| lattice.transform_point2(corner));
            return Box::new(grid::solids(cells).map(place));
        };
        let tip = Point::AXES[axis] * self.cell / 2.0;
        let flank = Point::AXES[1 - axis] * self.cell / 2.0;
        let half_side = Point::AXES[axis] * side / 2.0;
        let mut outline =
            vec![tip, flank + half_side, flank - half_side, -tip, -flank - half_side, half_side - flank];
        outline.dedup();
        let solid = move |center: Point| Shape::solid(outline.iter().map(|&corner| center + corner));
        Box::new(cells.map(move |cell| solid(self.cell_box(cell).center())))
    }
}

/// From cells to pixels on an isometric grid with this many `rows`, whose left corner is at x = 0.
fn diamonds(cell: Point, rows: f64) -> DAffine2 {
    let half = cell / 2.0;
    DAffine2::from_mat2_translation(
        DMat2::from_cols(half, half.with_x(-half.x)),
        Point::new(rows * half.x, 0.0),
    )
}

/// On an isometric grid, objects count both their axes in cell heights.
pub fn isometric_objects(cell: Point, rows: f64) -> DAffine2 {
    let DAffine2 { matrix2, translation } = diamonds(cell, rows);
    DAffine2::from_mat2_translation(matrix2 / cell.y, translation)
}
