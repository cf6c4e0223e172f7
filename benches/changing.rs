//! Times a world that changes: edits, doors and moving occluders, in the CPU time of one thread.

#[path = "../tests/common/mod.rs"]
mod common;

use std::hint::black_box;
use std::path::Path;

use common::{exact_areas, median, real_maps};
use cpu_time::ThreadTime;
use fogline::geometry::{Figure, Point, Rect};
use fogline::map::Map;
use fogline::sight::{Eye, Shape, Visibility, WallKind, World};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

fn main() {
    let Some(folder) = real_maps("the benchmarks of a changing world") else { return };
    edits(Site::open(&folder.join("wkt/scene_sp_pol_06.wkt")));
    occluders(Site::open(&folder.join("wkt/scene_mp_2p_01.wkt")));
}

struct Site {
    world: World,
    spots: Vec<Point>,
    dice: StdRng,
}

impl Site {
    fn open(path: &Path) -> Self {
        let spots = exact_areas(path).iter().map(|&[x, y, _]| Point::new(x, y)).collect();
        Self { world: Map::open(path).unwrap().world().unwrap(), spots, dice: StdRng::seed_from_u64(1) }
    }

    fn offset(&mut self, reach: f64) -> Point {
        Point::from([(); 2].map(|()| self.dice.random_range(-reach..reach)))
    }

    /// A wall up to 14 units long, or a box 2 units wide, somewhere near the floor.
    fn shape(&mut self) -> Shape {
        let at = self.spots[self.dice.random_range(0..self.spots.len())] + self.offset(3.0);
        match self.dice.random() {
            true => Shape::wall([at, at + self.offset(10.0)]),
            false => Shape::solid(Rect::centered(at, [2.0, 2.0]).corners()),
        }
    }

    fn polygon_microseconds(&self) -> f64 {
        let eyes: Vec<Eye> = self.spots.iter().map(|&spot| Eye::at(spot)).collect();
        1e3 * median(&mut [(); 31].map(|()| milliseconds(|| look(&self.world, &eyes)))) / eyes.len() as f64
    }
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let clock = ThreadTime::now();
    black_box(work());
    1e3 * clock.elapsed().as_secs_f64()
}

fn look(world: &World, eyes: &[Eye]) {
    let mut seen = Visibility::default();
    for eye in eyes {
        world.see_into(eye, &mut seen).unwrap();
        black_box(seen.corners());
    }
}

fn edits(mut site: Site) {
    println!("Edits on scene_sp_pol_06, with 200 added shapes standing; median ms each");
    let before = site.polygon_microseconds();
    let mut standing = [(); 200].map(|()| site.shape()).map(|shape| site.world.add(shape).unwrap());
    let mut times = [(); 3].map(|()| Vec::new());
    for round in 0..36_000 {
        let (shape, step, slot) = (site.shape(), site.offset(0.5), round % standing.len());
        let moved = standing[site.dice.random_range(0..standing.len())];
        times[1].push(milliseconds(|| site.world.move_by(moved, step).unwrap()));
        times[2].push(milliseconds(|| site.world.remove(standing[slot]).unwrap()));
        times[0].push(milliseconds(|| standing[slot] = site.world.add(shape).unwrap()));
    }
    for (name, rounds) in [("edits 1 to 6,000", 0..2_000), ("edits 102,001 to 108,000", 34_000..36_000)] {
        let [add, moving, remove] = times.each_mut().map(|times| median(&mut times[rounds.clone()]));
        println!("  {name:<26}add {add:.3}   move {moving:.3}   remove {remove:.3}");
    }
    standing.into_iter().for_each(|id| drop(site.world.remove(id).unwrap()));
    println!("  a polygon: {before:.2} µs before the edits, {:.2} µs after", site.polygon_microseconds());

    let door =
        site.world.add(Shape::wall_of(WallKind::ShutDoor, [site.spots[0], site.spots[0] + 2.0])).unwrap();
    let mut swings: Vec<f64> =
        (0..1000).map(|swing| milliseconds(|| site.world.set_door(door, swing % 2 == 0))).collect();
    println!("  a door: {:.4} ms", median(&mut swings));
}

fn occluders(mut site: Site) {
    println!("500 moving occluders and 100 viewers of range 20 on scene_mp_2p_01; median ms a frame");
    for (name, discs) in [("discs", 500), ("half and half", 250), ("boxes", 0)] {
        let mut frames = [(); 301].map(|()| {
            let first = site.dice.random_range(0..500);
            let spots: Vec<Point> =
                (first..first + 500).map(|index| site.spots[index] + site.offset(0.2)).collect();
            let body = |(index, &at): (usize, &Point)| match index < discs {
                true => Figure::circle(at, 0.5),
                false => Figure::polygon(Rect::centered(at, [1.0, 1.0]).corners()),
            };
            let bodies: Vec<Figure> = spots.iter().enumerate().map(body).collect();
            let eyes: Vec<Eye> = spots.iter().step_by(5).map(|&at| Eye::at(at).with_range(20.0)).collect();
            milliseconds(|| {
                site.world.set_occluders(&bodies).unwrap();
                look(&site.world, &eyes);
            })
        });
        println!("  {name:<15}{:.3}", median(&mut frames));
    }
}
