//! Turns one polygon after another into triangles.

use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};
use lyon::path::Polygon;
use lyon::tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};
use smallvec::SmallVec;

use super::crop::Cropper;
use super::penumbra::{MOST_PER_PIECE, Penumbra, Penumbrae};
use super::{Plain, Shaded};
use crate::fog::cull::Needed;
use crate::fog::painter::Layer;
use crate::fog::{Camera, Mesher, Vision};
use crate::geometry::{Point, Rect, Segment, ring_edges};
use crate::sight::{Border, Eye, Face, Visibility};

/// How far an arc's chords may stray from it, in pixels.
const ARC_TOLERANCE: f64 = 0.25;
/// lyon joins corners this close, in pixels. Its default moves thin polygons visibly.
const LYON_TOLERANCE: f32 = 0.001;

/// A light is all but spent at its rim, so its arcs may stray by this share of its range.
const LIGHT_ARC_TOLERANCE: f64 = 0.01;
/// Degrees of softness that only smooth an edge.
const LEAST_SOFTNESS: f64 = 1e-3;

/// The least and the greatest position of no vertices.
pub const NO_EXTENT: [Vec2; 2] = [Vec2::INFINITY, Vec2::NEG_INFINITY];

/// What all the polygons of one picture share.
pub struct Style {
    camera: Camera,
    /// Pixels to a unit, and clip space to a pixel.
    scale: Point,
    to_clip: Vec2,
    mesher: Mesher,
    /// If edges are soft, the tangent of a penumbra's angle and its least width in world units.
    soft: Option<(f64, f64)>,
}

impl Style {
    pub fn new(camera: &Camera, vision: &Vision, layer: Layer) -> Self {
        let scale = camera.scale();
        // Memory is looked at close up, through a filter that needs a wider ramp to stay straight.
        let feather = if layer == Layer::Memory { 2.25 } else { 1.25 } / scale.abs().min_element();
        let tangent = LEAST_SOFTNESS.max(vision.softness).min(45.0).to_radians().tan();
        let soft = layer.is_feathered(vision).then_some((tangent, feather));
        let to_clip = Vec2::new(2.0, -2.0) / camera.size.as_vec2();
        Self { camera: *camera, scale, to_clip, mesher: vision.mesher, soft }
    }
}

/// The picture as one eye finds it. Points are measured from the eye, in world units.
#[derive(Clone, Copy)]
struct Lens<'a> {
    style: &'a Style,
    eye: Point,
    eye_pixel: Point,
    per_range: f64,
    shown: Rect,
    /// Beyond this, corners would lose precision as f32.
    near: Rect,
    has_faces: bool,
}

impl<'a> Lens<'a> {
    fn new(style: &'a Style, eye: &Eye) -> Self {
        let bounds = style.camera.bounds();
        let shown = Rect { min: bounds.min - eye.position, max: bounds.max - eye.position };
        let near = Rect { min: shown.min - shown.size(), max: shown.max + shown.size() };
        let eye_pixel = (eye.position - style.camera.top_left) * style.scale;
        Self {
            style,
            eye: eye.position,
            eye_pixel,
            per_range: eye.range.recip(),
            shown,
            near,
            has_faces: eye.face_depth > 0.0,
        }
    }

    /// Crops to `area` of the world. Long thin triangles cost a GPU more than their pixels do.
    fn narrowed_to(&self, area: &Rect) -> Self {
        let pixel = self.style.scale.abs().min_element().recip();
        let area = Rect { min: area.min - self.eye, max: area.max - self.eye }.grown(0.25 * pixel);
        Self { shown: self.shown.intersection(&area), near: self.near.intersection(&area), ..*self }
    }

    #[inline]
    fn pixel(&self, point: Point) -> Vec2 {
        (self.eye_pixel + point * self.style.scale).as_vec2()
    }

    #[inline]
    fn vertex(&self, pixel: Vec2, point: Point) -> Plain {
        let position = pixel * self.style.to_clip + Vec2::new(-1.0, 1.0);
        Plain { position, reach: (point * self.per_range).as_vec2() }
    }

    #[inline]
    fn plain(&self, point: Point) -> Plain {
        self.vertex(self.pixel(point), point)
    }

    /// What smooths an edge that is no shadow, if edges are soft.
    fn feather(&self, side: Segment) -> Option<Penumbra> {
        let (_, feather) = self.style.soft.filter(|_| side.bounds().overlaps(&self.near))?;
        Penumbra::along(side, feather)
    }

    fn shows(&self, ring: &[Point]) -> bool {
        Rect::around(ring.iter().copied()).overlaps(&self.shown)
    }
}

/// What varies over a shaded piece.
struct Shading<'a> {
    color: [f32; 3],
    penumbrae: &'a [Penumbra],
    depth: &'a dyn Fn(Point) -> f64,
}

#[derive(Default)]
pub struct Builder {
    pub plain: VertexBuffers<Plain, u32>,
    pub shaded: Vec<Shaded>,
    outline: Vec<Point>,
    borders: Vec<Border>,
    penumbrae: Vec<Penumbra>,
    run: Vec<Point>,
    pixels: Vec<lyon::math::Point>,
    cropper: Cropper,
    lyon: FillTessellator,
}

impl Builder {
    pub fn clear(&mut self) {
        self.plain.clear();
        self.shaded.clear();
    }

    /// The least and the greatest position of its vertices.
    pub fn extent(&self) -> [Vec2; 2] {
        let vertices = self.plain.vertices.iter().chain(self.shaded.iter().map(|vertex| &vertex.plain));
        let [least, most] = NO_EXTENT.map(|start| start.xyxy());
        // Four wide, since that is one instruction.
        let (least, most) = vertices
            .map(|&vertex| bytemuck::cast::<_, Vec4>(vertex))
            .fold((least, most), |(least, most), vertex| (least.min(vertex), most.max(vertex)));
        [least.xy(), most.xy()]
    }

    /// Adds convex pieces of ground at full strength.
    pub fn add_covered<'a>(&mut self, style: &Style, rings: impl Iterator<Item = &'a [Point]>) {
        let lens = Lens::new(style, &Eye::at(style.camera.top_left));
        for ring in rings {
            self.run.clear();
            self.run.extend(ring.iter().map(|&corner| corner - style.camera.top_left));
            if let [apex, rest @ ..] = &self.run[..] {
                fan(&mut self.plain, &lens, *apex, rest, false);
            }
        }
    }

    /// Adds a viewer's polygon as far as it is `needed`, or with a `color` a light's.
    pub fn add(&mut self, style: &Style, view: &Visibility, needed: Option<Needed>, color: Option<[f32; 3]>) {
        let (eye, lens) = (view.eye().position, Lens::new(style, view.eye()));
        let (mut outline, mut penumbrae) =
            (std::mem::take(&mut self.outline), std::mem::take(&mut self.penumbrae));
        outline.clear();
        penumbrae.clear();
        self.borders.clear();
        let slack = if color.is_some() { LIGHT_ARC_TOLERANCE * view.eye().range } else { 0.0 };
        view.flatten(slack.max(ARC_TOLERANCE / style.scale.abs().max_element()), |corner, border| {
            outline.push(corner - eye);
            self.borders.push(border);
        });
        if let Some((tangent, feather)) = style.soft {
            let shadows =
                ring_edges(&outline).zip(&self.borders).filter(|(_, border)| **border == Border::Shadow);
            penumbrae.extend(shadows.filter_map(|(side, _)| Penumbra::of_shadow(side, tangent, feather)));
        }
        if style.soft.is_some() || needed.is_some() {
            self.fill_by_sectors(&lens, &outline, needed, &penumbrae, color);
        } else {
            self.fill(&lens, &outline);
        }
        for face in view.faces() {
            self.add_face(&lens, view, face, &penumbrae, color.unwrap_or_default());
        }
        (self.outline, self.penumbrae) = (outline, penumbrae);
    }

    /// Shades the sectors that need it one by one, and fills each run of the others as a whole.
    fn fill_by_sectors(
        &mut self,
        lens: &Lens,
        outline: &[Point],
        needed: Option<Needed>,
        all: &[Penumbra],
        color: Option<[f32; 3]>,
    ) {
        let mut run = std::mem::take(&mut self.run);
        // What of the run is needed, in the world.
        let mut wanted = Rect::EMPTY;
        let end_run = |builder: &mut Self, run: &mut Vec<Point>, wanted: &mut Rect| {
            if !run.is_empty() {
                builder.fill(&needed.map_or(*lens, |_| lens.narrowed_to(wanted)), run);
                run.clear();
            }
            *wanted = Rect::EMPTY;
        };
        run.clear();
        let count = outline.len();
        for side in 0..count {
            if self.borders[side] == Border::Shadow {
                // Two in a row meet at the eye, and what lies between them is not seen.
                if self.borders[(side + 1) % count] == Border::Shadow {
                    end_run(self, &mut run, &mut wanted);
                }
                continue;
            }
            let [before, right, left, after] =
                [count - 1, 0, 1, 2].map(|step| outline[(side + step) % count]);
            let Some(part) = needed.map_or(Some(Rect::EMPTY), |needed| needed.between(right, left)) else {
                end_run(self, &mut run, &mut wanted);
                continue;
            };
            wanted = wanted.union(&part);
            // A nearer neighbour's corner lies on this sector's ray. Unless it is a corner here too,
            // rounding opens a crack between them.
            let stub = |shadow: usize, corner: Point, end: Point| {
                let is_nearer = corner != Point::ZERO && corner.length_squared() < end.length_squared();
                (self.borders[shadow % count] == Border::Shadow && is_nearer).then_some(corner)
            };
            let stubs = [stub(side + count - 1, before, right), stub(side + 1, after, left)];
            let mut sector: SmallVec<[Point; 5]> =
                [Some(Point::ZERO), stubs[0], Some(right), Some(left), stubs[1]]
                    .into_iter()
                    .flatten()
                    .collect();
            // The rim fades by itself, and a solid's face carries on from its outline.
            let ends_hard = self.borders[side] == Border::Wall
                || (self.borders[side] == Border::Solid && !lens.has_faces);
            let mut penumbrae =
                Penumbrae::from_iter(lens.feather(Segment::new(right, left)).filter(|_| ends_hard));
            if !all.is_empty() {
                Penumbra::choose(all, middle(right, left), &[right, left], &mut penumbrae);
            }
            if penumbrae.is_empty() && color.is_none() {
                for &corner in &sector[usize::from(!run.is_empty())..] {
                    run.extend((run.last() != Some(&corner)).then_some(corner));
                }
                continue;
            }
            end_run(self, &mut run, &mut wanted);
            // A fan from a stub has no triangle that lies flat along a ray.
            let first = if stubs[0].is_some() { 1 } else { sector.len() - 1 };
            sector.rotate_left(first);
            let color = color.unwrap_or_default();
            self.shade(lens, &sector, &Shading { color, penumbrae: &penumbrae, depth: &|_| -1.0 });
        }
        end_run(self, &mut run, &mut wanted);
        self.run = run;
    }

    fn add_face(&mut self, lens: &Lens, view: &Visibility, face: &Face, all: &[Penumbra], color: [f32; 3]) {
        let Eye { position, face_depth, .. } = *view.eye();
        let corners = face.corners.map(|corner| corner - position);
        let depth = |point: Point| ((point - corners[0]).dot(face.inward) / face_depth).max(0.0);
        let backs = [1, 2].map(|corner| Segment::new(corners[corner], corners[corner + 1]));
        let exits = backs.into_iter().filter(|back| depth(back.from.midpoint(back.to)) < 0.99);
        let mut penumbrae: Penumbrae = exits.filter_map(|exit| lens.feather(exit)).collect();
        Penumbra::choose(all, middle(corners[0], corners[4]), &corners, &mut penumbrae);

        // A grazing ray stays near the surface's line long after the surface has ended.
        let (start, along) = (face.surface.from - position, face.inward.perp());
        let ends = [-face_depth, face.surface.vector().length() + face_depth];
        let from_start =
            corners.map(|corner| Point::new((corner - start).dot(along), corner.dot(face.inward)));
        let beside = Rect::new([ends[0], f64::MIN], [ends[1], f64::MAX]);
        let mut kept = SmallVec::<[Point; 8]>::from_slice(&corners);
        if !from_start.iter().all(|&corner| beside.contains(corner)) {
            let back = |corner: &Point| along * (corner.x + start.dot(along)) + face.inward * corner.y;
            kept = self.cropper.crop(&from_start, &beside).iter().map(back).collect();
        }
        self.shade(lens, &kept, &Shading { color, penumbrae: &penumbrae, depth: &depth });
    }

    fn shade(&mut self, lens: &Lens, convex: &[Point], shading: &Shading) {
        if !lens.shows(convex) {
            return;
        }
        let vertex = |&point: &Point| {
            let (mut clearances, mut widths) = ([0.0; MOST_PER_PIECE], [0.0; MOST_PER_PIECE]);
            for (slot, penumbra) in shading.penumbrae.iter().enumerate() {
                [clearances[slot], widths[slot]] = penumbra.at(point).map(|feathers| feathers as f32);
            }
            let depth = (shading.depth)(point) as f32;
            Shaded { plain: lens.plain(point), color: shading.color, depth, clearances, widths }
        };
        let corners: SmallVec<[Shaded; 9]> =
            self.cropper.crop(convex, &lens.near).iter().map(vertex).collect();
        for pair in corners.windows(2).skip(1).filter(|pair| pair[0].plain.position != pair[1].plain.position)
        {
            self.shaded.extend([corners[0], pair[0], pair[1]]);
        }
    }

    /// Fills an outline that the eye sees all of.
    fn fill(&mut self, lens: &Lens, ring: &[Point]) {
        let bounds = Rect::around(ring.iter().copied());
        if !bounds.overlaps(&lens.shown) || (lens.style.mesher == Mesher::Lyon && self.tessellate(lens, ring))
        {
            return;
        }
        if lens.near.contains(bounds.min) && lens.near.contains(bounds.max) {
            // The flat triangles along shadows stay: they plug the cracks that rounding opens there.
            return match ring {
                [Point::ZERO, rim @ ..] => fan(&mut self.plain, lens, Point::ZERO, rim, false),
                rim => fan(&mut self.plain, lens, Point::ZERO, rim, true),
            };
        }
        for triangle in ring_edges(ring).map(|side| [Point::ZERO, side.from, side.to]) {
            if lens.shows(&triangle)
                && let [apex, rest @ ..] = self.cropper.crop(&triangle, &lens.near)
            {
                fan(&mut self.plain, lens, *apex, rest, false);
            }
        }
    }

    /// Whether lyon could do it. If not, it has added nothing.
    fn tessellate(&mut self, lens: &Lens, ring: &[Point]) -> bool {
        let cropped = self.cropper.crop(ring, &lens.near);
        self.pixels.clear();
        self.pixels
            .extend(cropped.iter().map(|&corner| lyon::math::Point::from(lens.pixel(corner).to_array())));
        let mut output = BuffersBuilder::new(&mut self.plain, |vertex: FillVertex| {
            let pixel = Vec2::from(vertex.position().to_array());
            lens.vertex(pixel, (pixel.as_dvec2() - lens.eye_pixel) / lens.style.scale)
        });
        let options = FillOptions::non_zero().with_tolerance(LYON_TOLERANCE);
        self.lyon
            .tessellate_polygon(Polygon { points: &self.pixels, closed: true }, &options, &mut output)
            .is_ok()
    }
}

fn middle(right: Point, left: Point) -> Point {
    right.normalize_or_zero() + left.normalize_or_zero()
}

fn fan(mesh: &mut VertexBuffers<Plain, u32>, lens: &Lens, apex: Point, rim: &[Point], closed: bool) {
    let first = mesh.vertices.len() as u32;
    let last = first + rim.len() as u32;
    mesh.vertices.push(lens.plain(apex));
    mesh.vertices.extend(rim.iter().map(|&corner| lens.plain(corner)));
    mesh.indices.extend((first + 1..last).flat_map(|corner| [first, corner, corner + 1]));
    mesh.indices.extend(closed.then_some([first, last, first + 1]).into_iter().flatten());
}
