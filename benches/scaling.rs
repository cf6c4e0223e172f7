//! Times all that sight does, on generated maps from 100 to 1,000,000 walls and on the real ones, in
//! the CPU time of one thread. Arguments pick the maps whose names hold them: `-- city 1000000`.

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "support/generated.rs"]
mod generated;

use std::hint::black_box;

use cpu_time::ThreadTime;
use fogline::geometry::{Figure, Point, Rect};
use fogline::sight::{Eye, Shape, Team, Visibility, World};
use generated::{for_each_map, open_spots};

const SPOTS: usize = 1000;
const EDITS: usize = 100;
/// Each query's figure is the least of this many passes.
const PASSES: usize = 3;
const RANGE: f64 = 20.0;
const BAKE_CAP: usize = 64 << 20;
const COLUMNS: [&str; 15] = [
    "walls", "prep ms", "held MB", "peak MB", "polygon", "ranged", "can_see", "ray", "look", "sees", "edit",
    "worst", "bake ms", "bake %", "baked",
];

fn main() {
    println!(
        "Times are µs each unless marked, at {SPOTS} places all over the map. Ranges are {RANGE}. `look` is for each\n\
         of a team's viewers and `sees` for each disc that it looks for. `edit` adds a box and removes it,\n\
         and `worst` is the slowest of {EDITS}. The bake is capped at {} MiB, and covers `bake %` of the ground.",
        BAKE_CAP >> 20
    );
    println!("{:<16}{}", "map", COLUMNS.map(|title| format!("{title:>9}")).concat());
    // A team's work then stays on the thread whose clock is read.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    for_each_map(print_row);
}

fn print_row(name: &str, shapes: &[Shape]) {
    let decimals = |figure: f64| usize::from(figure < 100.0) + usize::from(figure < 10.0);
    let cells = measure(shapes).map(|figure| format!("{figure:>9.*}", decimals(figure)));
    println!("{name:<16}{}", cells.concat());
}

fn measure(shapes: &[Shape]) -> [f64; COLUMNS.len()] {
    let (mut world, mut preparing) = (World::default(), 0.0);
    let memory = allocation_counter::measure(|| {
        preparing = microseconds(|| world = World::new(shapes.iter().cloned()).unwrap());
    });
    let bounds = shapes.iter().fold(Rect::EMPTY, |bounds, shape| bounds.union(&shape.bounds()));
    let spots = open_spots(&world, bounds, SPOTS);
    let heading = |spot: Point| Point::from_angle(1e3 * spot.x);
    let mut seen = Visibility::default();
    let mut polygons = |world: &World, range| {
        each(&spots, |spot| world.see_into(&Eye::at(spot).with_range(range), black_box(&mut seen)))
    };
    let [unlimited, ranged] = [f64::INFINITY, RANGE].map(|range| polygons(&world, range));
    let can_see = each(&spots, |spot| world.can_see(spot, spot + heading(spot) * RANGE));
    let ray = each(&spots, |spot| world.cast_ray(spot, heading(spot)));

    let eyes: Vec<Eye> = spots.iter().map(|&spot| Eye::at(spot).with_range(RANGE)).collect();
    let mut team = Team::default();
    let look = least(|| {
        team.forget();
        team.look(&world, &eyes).unwrap();
    }) / SPOTS as f64;
    let sees = each(&spots, |spot| team.sees(&Figure::circle(spot + heading(spot) * RANGE / 2.0, 0.5)));

    let mut baked = Default::default();
    let baking = microseconds(|| baked = world.bake(BAKE_CAP));
    let once_baked = polygons(&world, f64::INFINITY);
    world.bake(0);

    let edit = |&spot: &Point| {
        microseconds(|| {
            let id = world.add(Shape::solid(Rect::centered(spot, [2.0, 2.0]).corners())).unwrap();
            world.remove(id).unwrap()
        })
    };
    let mut edits: Vec<f64> = spots[..EDITS].iter().map(edit).collect();
    [
        shapes.iter().flat_map(Shape::segments).count() as f64,
        preparing / 1e3,
        memory.bytes_current as f64 / 1e6,
        memory.bytes_max as f64 / 1e6,
        unlimited,
        ranged,
        can_see,
        ray,
        look,
        sees,
        common::median(&mut edits),
        edits.iter().copied().fold(0.0, f64::max),
        baking / 1e3,
        100.0 * baked.coverage,
        once_baked,
    ]
}

fn each<T>(spots: &[Point], mut query: impl FnMut(Point) -> T) -> f64 {
    least(|| spots.iter().for_each(|&spot| drop(black_box(query(spot))))) / spots.len() as f64
}

fn least(mut work: impl FnMut()) -> f64 {
    (0..PASSES).map(|_| microseconds(&mut work)).fold(f64::INFINITY, f64::min)
}

fn microseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let clock = ThreadTime::now();
    black_box(work());
    1e6 * clock.elapsed().as_secs_f64()
}
