//! Walls, then edits, then polygons: every way of asking must give one answer.
//!
//! Corners lie on a small grid, so that touching and lining up are the rule. They may be nudged by a hair,
//! and the whole may be turned, scaled and moved far off.
#![no_main]

#[expect(dead_code, reason = "only areas are compared")]
#[path = "../../../tests/sight/brute.rs"]
mod brute;

use brute::Brute;
use fogline::geometry::{Figure, Point, Rect};
use fogline::sight::{Eye, Role, Shape, SightError, Struck, WallKind, World};
use glam::DAffine2;
use libfuzzer_sys::arbitrary::{Result, Unstructured};

const KINDS: [WallKind; 7] = {
    use WallKind::*;
    [Plain, ShutDoor, OpenDoor, Window, Curtain, OneWay, Low]
};
const MOST_SHAPES: usize = 24;
const MOST_EDITS: usize = 12;

struct Script<'a> {
    bytes: Unstructured<'a>,
    placing: DAffine2,
    scale: f64,
    /// How far a nudge goes, in cells.
    hair: f64,
    /// Whether the corners are just on the grid. If not, walls that coincide there may part.
    is_plain: bool,
}

impl<'a> Script<'a> {
    fn new(data: &'a [u8]) -> Result<Self> {
        let mut bytes = Unstructured::new(data);
        let scale = *bytes.choose(&[1.0, 1.0, 0.1, 1e-9, 1e9, 1e-30, 1e30])?;
        let degrees: f64 = *bytes.choose(&[0.0, 0.0, 31.7, 45.0, 1e-9])?;
        let offset = Point::new(0.6, -0.8) * scale * *bytes.choose(&[0.0, 0.0, 1e3, 5e6])?;
        let placing =
            DAffine2::from_scale_angle_translation(Point::splat(scale), degrees.to_radians(), offset);
        let hair = *bytes.choose(&[0.0, 0.0, 3e-16, 2e-15, 1e-14, 1e-12, 1e-9])?;
        Ok(Self { bytes, placing, scale, hair, is_plain: placing == DAffine2::IDENTITY && hair == 0.0 })
    }

    fn corner(&mut self) -> Result<Point> {
        let [x, y] = self
            .bytes
            .arbitrary::<[u8; 2]>()?
            .map(|byte| f64::from(byte % 16) - 8.0 + f64::from(byte / 16) * self.hair);
        Ok(self.placing.transform_point2(Point::new(x, y)))
    }

    /// On no wall and in line with no two corners, all but surely.
    fn stray_point(&mut self, salt: f64) -> Result<Point> {
        let cell = Point::from(self.bytes.arbitrary::<[u8; 2]>()?.map(|byte| f64::from(byte % 16) - 8.0));
        Ok(self.placing.transform_point2(cell + Point::new(salt.sqrt(), salt.cbrt()).fract()))
    }

    fn ring(&mut self, fewest: usize) -> Result<Vec<Point>> {
        (0..self.bytes.int_in_range(fewest..=5)?).map(|_| self.corner()).collect()
    }

    fn shape(&mut self) -> Result<Shape> {
        let role = match self.bytes.int_in_range(0..=9)? {
            7 | 8 => Role::Solid,
            9 => Role::Floor,
            kind => Role::Wall(KINDS[kind]),
        };
        let shape = Shape::new(role, self.ring(1)?);
        Ok(shown(if self.bytes.int_in_range(0..=7)? == 7 { shape.with_hole(self.ring(3)?) } else { shape }))
    }

    fn edit(&mut self, world: &mut World) -> Result<()> {
        let shapes: Vec<_> = world.shapes().map(|(id, shape)| (id, shape.role())).collect();
        let outcome = match shown((self.bytes.int_in_range(0..=4)?, self.bytes.choose(&shapes).ok().copied()))
        {
            (1, Some((id, _))) => world.remove(id).map(drop),
            (2, Some((id, _))) => world.replace(id, self.shape()?).map(drop),
            (3, Some((id, _))) => world.move_by(id, shown(self.corner()? - self.corner()?)),
            (4, Some((id, Role::Wall(_)))) => world.set_kind(id, shown(*self.bytes.choose(&KINDS)?)),
            _ => world.add(self.shape()?).map(drop),
        };
        // Each edit among corners that are within rounding of each other multiplies their pieces, up to the limit.
        if self.hair == 0.0 || outcome != Err(SightError::TooCrowded) {
            outcome.unwrap();
        }
        Ok(())
    }

    fn eye(&mut self, position: Point) -> Result<Eye> {
        let range = self.scale * *self.bytes.choose(&[f64::INFINITY, 30.0, 5.0, 1.0, 1e-9])?;
        let facing = 15.0 * f64::from(self.bytes.arbitrary::<u8>()?);
        Ok(Eye::at(position)
            .with_range(range)
            .with_cone(facing, *self.bytes.choose(&[360.0, 180.0, 90.0, 271.0, 1e-3])?))
    }

    /// The polygon, line of sight and ray casts from `eye`.
    fn check_one_answer(&mut self, world: &World, eye: Point) -> Result<()> {
        let seen = world.see(&Eye::at(eye).with_range(1e3 * self.scale)).unwrap();
        for salt in [3.0, 5.0, 7.0, 11.0] {
            let target = self.stray_point(salt)?;
            let is_seen = world.can_see(eye, target).unwrap();
            assert_eq!(seen.contains(target), is_seen, "the polygon, from {eye} to {target}");
            let hit = world.cast_ray(eye, target - eye).unwrap();
            let reaches = hit.is_none_or(|hit| hit.distance > eye.distance(target));
            // A ray stops at an occluder's near side, but all of it is seen.
            let may_be_in_body = !reaches && hit.is_some_and(|hit| matches!(hit.struck, Struck::Occluder(_)));
            assert!(reaches == is_seen || may_be_in_body, "the ray, from {eye} to {target}");
        }
        Ok(())
    }

    /// Such an outline is a wall, which the brute force does not know, and which a hair's nudge undoes.
    fn may_double_back(&self, shape: &Shape) -> bool {
        let sides: Vec<_> = shape.segments().collect();
        let are_in_line = |(first, second): (usize, usize)| {
            let offsets = [sides[second].from, sides[second].to].map(|end| end - sides[first].from);
            offsets
                .iter()
                .all(|&offset| sides[first].vector().perp_dot(offset).abs() < 1e-3 * self.scale.powi(2))
        };
        let mut pairs = (0..sides.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
        !matches!(shape.role(), Role::Wall(_)) && pairs.any(are_in_line)
    }

    /// The edited world against one built at once, and against the brute force.
    fn check_area(&self, world: &World, shapes: &[Shape], eye: &Eye) {
        if shapes.iter().any(|shape| self.may_double_back(shape)) {
            return;
        }
        let eye = eye.with_range(eye.range.min(30.0 * self.scale));
        let area = |world: &World| world.see(&eye).unwrap().area() / self.scale.powi(2);
        // Once walls that coincide have parted, two low ones stop sight where one did not.
        if self.is_plain || shapes.iter().all(|shape| shape.role() != Role::Wall(WallKind::Low)) {
            let (edited, fresh) = (area(world), area(&World::new(shapes.to_vec()).unwrap()));
            assert!((edited - fresh).abs() < 1e-3, "{edited} when edited, {fresh} afresh, for {eye:?}");
        }
        if self.is_plain {
            let (found, expected) = (area(world), Brute::new(shapes).area(&eye));
            assert!((found - expected).abs() < 1e-6, "{found} for {expected}, for {eye:?}");
        }
    }

    fn run(&mut self) -> Result<()> {
        let room = Shape::floor(Rect::centered(Point::ZERO, [16.0, 16.0]).corners());
        let room = self
            .bytes
            .arbitrary::<bool>()?
            .then(|| shown(room.mapped(|corner| self.placing.transform_point2(corner))));
        let shapes: Vec<_> =
            (0..self.bytes.int_in_range(0..=MOST_SHAPES)?).map(|_| self.shape()).collect::<Result<_>>()?;
        let mut world = World::new(shapes.into_iter().chain(room)).unwrap();
        for _ in 0..self.bytes.int_in_range(0..=MOST_EDITS)? {
            self.edit(&mut world)?;
        }
        let shapes: Vec<_> = world.shapes().map(|(_, shape)| shape.clone()).collect();
        let stray = self.stray_point(2.0)?;
        let eye = self.eye(stray)?;
        self.check_area(&world, &shapes, &eye);
        if self.bytes.int_in_range(0..=3)? == 3 {
            let figures = [Figure::circle(self.corner()?, self.scale), Figure::polygon(self.ring(2)?)];
            world.set_occluders(&shown(figures)).unwrap();
        }
        let mut baked = world.clone();
        baked.bake(usize::MAX);
        let mut alone = Vec::new();
        for position in [stray, self.corner()?, self.corner()?.midpoint(self.corner()?)] {
            self.check_one_answer(&world, position)?;
            for eye in [Eye::at(position), self.eye(position)?.with_faces(self.scale)] {
                let seen = world.see(&eye).unwrap();
                let is_endless = !world.is_bounded() && eye.range.is_infinite();
                assert!(
                    seen.area() >= -1e-6 * self.scale.powi(2) && (is_endless || seen.area().is_finite()),
                    "{seen:?}"
                );
                assert_eq!(baked.see(&eye).unwrap(), seen);
                alone.push(seen);
            }
        }
        let (eyes, mut together): (Vec<Eye>, _) =
            (alone.iter().map(|seen| *seen.eye()).collect(), Vec::new());
        world.see_all(&eyes, &mut together).unwrap();
        assert_eq!(together, alone);
        Ok(())
    }
}

/// Prints each step under `scripts/fuzz sight FILE`.
fn shown<T: std::fmt::Debug>(item: T) -> T {
    if std::env::var_os("FOGLINE_SHOW_SHAPES").is_some() {
        eprintln!("{item:?}");
    }
    item
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| Script::new(data).and_then(|mut script| script.run()).unwrap());
