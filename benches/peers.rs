//! Times fogline beside CGAL's exact triangular expansion: the same maps, the same eyes, one thread,
//! CPU time, taking turns in one run. `scripts/bench` installs what it needs.

#[path = "../tests/common/mod.rs"]
mod common;

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use common::{agree, exact_areas, median, real_maps, wkt_maps};
use cpu_time::ThreadTime;
use fogline::geometry::ring_edges;
use fogline::map::Map;
use fogline::sight::{Eye, Visibility, World};

const ROUNDS: usize = 7;
/// Our pass over the eyes is repeated, so that it lasts long enough to time.
const PASSES: usize = 10;
const BAKE_CAP: usize = 256 << 20;

fn main() {
    let Some(folder) = real_maps("the comparison with CGAL") else { return };
    let harness = build_harness();
    // `see_all` then stays on the thread whose clock is read.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    println!(
        "Each of our times is followed by CGAL's over it. `all` is `see_all` on all the eyes, and `one` is\n\
         `see_into` on each. Polygons are in µs, and preparing and baking in ms."
    );
    let ours = ["all", "one", "ranged all", "ranged one", "baked all", "baked one"]
        .map(|title| format!("{title:>13}"));
    println!(
        "{:<16}{:>7}{}{:>10}{:>13}{:>7}{:>7}",
        "map",
        "CGAL",
        ours.concat(),
        "CGAL prep",
        "prep",
        "bake",
        "MB"
    );
    let mut scenes = Vec::new();
    for path in wkt_maps(&folder) {
        let name = path.file_stem().unwrap().to_string_lossy();
        let figures = compare(&path, &harness);
        print_row(&name, figures);
        scenes.extend(name.starts_with("scene_").then_some(figures));
    }
    let mean =
        |column: usize| (scenes.iter().map(|row| row[column].ln()).sum::<f64>() / scenes.len() as f64).exp();
    print_row("scene_* geomean", std::array::from_fn(mean));
}

fn print_row(name: &str, [theirs, ours @ .., their_prep, our_prep, baking, megabytes]: Figures) {
    let beside = |theirs: f64, ours: f64| format!("{ours:>7.2}{:>6.1}", theirs / ours);
    let (polygons, prep) = (ours.map(|ours| beside(theirs, ours)).concat(), beside(their_prep, our_prep));
    println!("{name:<16}{theirs:>7.1}{polygons}{their_prep:>10.1}{prep}{baking:>7.1}{megabytes:>7.1}");
}

/// Medians, in the order of the table's columns. The range is a tenth of the map's width.
type Figures = [f64; 11];

fn compare(path: &Path, harness: &Path) -> Figures {
    let map = Map::open(path).unwrap();
    let eyes: Vec<Eye> = exact_areas(path).iter().map(|&[x, y, _]| Eye::at([x, y])).collect();
    let ranged: Vec<Eye> = eyes.iter().map(|eye| eye.with_range(map.bounds.size().x / 10.0)).collect();
    let mut cgal = Cgal::start(harness, &map, &eyes);
    let rounds = [(); ROUNDS].map(|()| {
        let [their_prep, their_seconds, their_area] = cgal.run();
        let clock = ThreadTime::now();
        let world = map.world().unwrap();
        let our_prep = clock.elapsed().as_secs_f64();
        let [[all, one], [ranged_all, ranged_one]] =
            [&eyes, &ranged].map(|eyes| microseconds_each(&world, eyes));
        let (mut baked, clock) = (world.clone(), ThreadTime::now());
        let megabytes = baked.bake(BAKE_CAP).bytes as f64 / 1e6;
        let baking = clock.elapsed().as_secs_f64();
        let [baked_all, baked_one] = microseconds_each(&baked, &eyes);
        let mut views = Vec::new();
        world.see_all(&eyes, &mut views).unwrap();
        let area: f64 = views.iter().map(Visibility::area).sum();
        assert!(agree(area, their_area, 1e-9), "the areas differ: {area} and CGAL's {their_area}");
        assert!(
            eyes.iter().zip(&views).all(|(eye, view)| baked.see(eye).unwrap() == *view),
            "baking changed a polygon"
        );
        let theirs = 1e6 * their_seconds / eyes.len() as f64;
        let [their_prep, our_prep, baking] = [their_prep, our_prep, baking].map(|seconds| 1e3 * seconds);
        [
            theirs, all, one, ranged_all, ranged_one, baked_all, baked_one, their_prep, our_prep, baking,
            megabytes,
        ]
    });
    std::array::from_fn(|column| median(&mut rounds.map(|round| round[column])))
}

/// For all the eyes at once, keeping every polygon, and for one at a time. Both reuse their polygons'
/// memory, as a game does from one frame to the next.
fn microseconds_each(world: &World, eyes: &[Eye]) -> [f64; 2] {
    let (mut views, mut view) = (Vec::new(), Visibility::default());
    let all: &mut dyn FnMut() = &mut || world.see_all(eyes, black_box(&mut views)).unwrap();
    let one: &mut dyn FnMut() =
        &mut || eyes.iter().for_each(|eye| world.see_into(eye, black_box(&mut view)).unwrap());
    [all, one].map(|pass| {
        pass();
        let clock = ThreadTime::now();
        (0..PASSES).for_each(|_| pass());
        1e6 * clock.elapsed().as_secs_f64() / (PASSES * eyes.len()) as f64
    })
}

fn build_harness() -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/cgal/harness.cpp");
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cgal-harness");
    let changed = |path: &Path| path.metadata().and_then(|about| about.modified()).ok();
    if changed(&program) < changed(&source) {
        eprintln!("Compiling the CGAL harness");
        let mut compiler = Command::new("c++");
        compiler.args(["-std=c++17", "-O3", "-DNDEBUG", "-Wall", "-Wextra", "-o"]).args([&program, &source]);
        let built = compiler.args(["-lgmp", "-lmpfr"]).status().is_ok_and(|status| status.success());
        assert!(built, "the harness needs g++ and libcgal-dev; scripts/bench installs them");
    }
    program
}

struct Cgal(Child);

impl Cgal {
    fn start(harness: &Path, map: &Map, eyes: &[Eye]) -> Self {
        let mut child = Command::new(harness).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let input = child.stdin.as_mut().unwrap();
        // Already split where rings touch, which spares CGAL that work.
        let shorelines = map.world().unwrap().shorelines();
        let edges: Vec<_> = shorelines.iter().flat_map(|ring| ring_edges(ring)).collect();
        writeln!(input, "{}", edges.len()).unwrap();
        for edge in edges {
            writeln!(input, "{} {} {} {}", edge.from.x, edge.from.y, edge.to.x, edge.to.y).unwrap();
        }
        writeln!(input, "{}", eyes.len()).unwrap();
        for eye in eyes {
            writeln!(input, "{} {}", eye.position.x, eye.position.y).unwrap();
        }
        Self(child)
    }

    fn run(&mut self) -> [f64; 3] {
        writeln!(self.0.stdin.as_mut().unwrap(), "run").unwrap();
        let answer = BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        answer.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<f64>>().try_into().unwrap()
    }
}

impl Drop for Cgal {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.0.wait().unwrap();
    }
}
