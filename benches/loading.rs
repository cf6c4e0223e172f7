//! How long maps take to open: each real sample, and made-up maps of growing size.
//!
//! `cargo bench --no-default-features --features maps --bench loading`

#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../tests/maps/samples.rs"]
mod samples;

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use cpu_time::ProcessTime;
use fogline::map::{Corner, Editor, Map, Target};
use serde_json::{Value, json};

const RUNS: usize = 3;

/// Makes the text of a map from the number of rooms along its side.
type Maker = fn(usize) -> String;

/// Each side gives a file at least as large as the largest sample of its format.
const MAKERS: [(&str, usize, Maker); 5] = [
    ("dd2vtt", 60, uvtt),
    ("tmx", 50, tiled),
    ("ldtk", 32, ldtk),
    ("svg", 60, svg),
    ("geojson", 90, geojson),
];

fn main() {
    println!("CPU time in ms, the median of {RUNS} runs");
    println!(
        "{:<40} {:>8} {:>8} {:>8} {:>8} {:>8} {:>8}",
        "map", "kB", "open", "prepare", "leaks", "found", "drag"
    );
    if let Some(folder) = common::real_maps("loading real maps") {
        samples::all_maps(&folder).iter().for_each(|path| measure(path));
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sheet.png"), picture(64)).unwrap();
    for (extension, side, make) in MAKERS {
        for times in [1, 10] {
            let path = folder.path().join(format!("made-up-x{times}.{extension}"));
            std::fs::write(&path, make((side as f64 * f64::from(times).sqrt()).ceil() as usize)).unwrap();
            measure(&path);
        }
    }
}

fn measure(path: &Path) {
    let (map, open) = timed(|| Map::open(path).unwrap());
    let (mut editor, prepare) = timed(|| Editor::new(map.clone()).unwrap());
    let (leaks, search) = timed(|| editor.leaks().len());
    let corner = Corner { shape: map.shapes.len() / 2, ring: 0, index: 1 };
    let mut place = editor.grab(Target::Corner(corner), [0.0, 0.0]).unwrap();
    let nudge = map.leak_width();
    let ((), drag) = timed(|| {
        place += nudge;
        editor.drag_to(place).unwrap();
    });
    let (name, size) = (path.file_name().unwrap().to_string_lossy(), path.metadata().unwrap().len() / 1000);
    println!("{name:<40} {size:>8} {open:>8.1} {prepare:>8.1} {search:>8.1} {leaks:>8} {drag:>8.2}");
}

fn timed<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let (mut result, mut times) = (None, [0.0; RUNS]);
    for time in &mut times {
        let start = ProcessTime::now();
        let made = work();
        *time = start.elapsed().as_secs_f64() * 1e3;
        result = Some(made);
    }
    (result.unwrap(), common::median(&mut times))
}

/// Outlines in a square of `side` by `side`, four units apart. Each stops `short` of closing.
fn rooms(side: usize, short: f64) -> impl Iterator<Item = [[f64; 2]; 5]> {
    (0..side * side).map(move |room| {
        let [x, y] = [room % side, room / side].map(|place| 4.0 * place as f64 + 0.5);
        [[x, y], [x + 3.0, y + 0.25], [x + 3.0, y + 3.0], [x, y + 2.75], [x, y + short]]
    })
}

/// Cells in a square of `4 * side`, with a pillar of two in each room.
fn cells(side: usize) -> impl Iterator<Item = (usize, usize, bool)> {
    let width = 4 * side;
    (0..width * width)
        .map(move |cell| (cell % width, cell / width))
        .map(|(x, y)| (x, y, x % 4 < 2 && y % 4 == 1))
}

fn picture(side: u32) -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    let image =
        image::RgbImage::from_fn(side, side, |x, y| image::Rgb([x as u8, y as u8, (x * y / 64) as u8]));
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

fn uvtt(side: usize) -> String {
    let lines: Vec<_> = rooms(side, 0.05).map(|room| room.map(|[x, y]| json!({"x": x, "y": y}))).collect();
    let resolution = json!({"map_size": {"x": 4 * side, "y": 4 * side}});
    let image = STANDARD.encode(picture(32 * side as u32));
    json!({"format": 0.3, "resolution": resolution, "line_of_sight": lines, "image": image}).to_string()
}

fn tiled(side: usize) -> String {
    let (size, tile) = (format!("width='{0}' height='{0}'", 4 * side), "tilewidth='16' tileheight='16'");
    let layer = |name, [open, pillar]: [&str; 2]| {
        let numbers: Vec<_> =
            cells(side).map(|(.., is_pillar)| if is_pillar { pillar } else { open }).collect();
        format!("<layer name='{name}' {size}><data encoding='csv'>{}</data></layer>", numbers.join(","))
    };
    let layers = layer("ground", ["1", "1"]) + &layer("walls", ["0", "2"]);
    format!(
        "<map {size} {tile}><tileset firstgid='1' {tile}><image source='sheet.png'/></tileset>{layers}</map>"
    )
}

fn ldtk(side: usize) -> String {
    let layer = json!({
        "__cWid": 4 * side, "__cHei": 4 * side, "__gridSize": 16, "__tilesetRelPath": "sheet.png",
        "intGridCsv": cells(side).map(|(.., is_pillar)| u8::from(is_pillar)).collect::<Value>(),
        "autoLayerTiles": cells(side).map(|(x, y, _)| json!({"px": [16 * x, 16 * y], "src": [0, 0]})).collect::<Value>(),
    });
    let level = json!({"pxWid": 64 * side, "pxHei": 64 * side, "layerInstances": [layer]});
    json!({"jsonVersion": "1.5.3", "levels": [level]}).to_string()
}

fn svg(side: usize) -> String {
    let room = |room: [[f64; 2]; 5]| {
        let points = room.map(|[x, y]| format!("{x},{y}")).join(" ");
        format!("<polyline points='{points}' fill='white' stroke='black' stroke-width='0.1'/>")
    };
    let content: String = rooms(side, 0.01).map(room).collect();
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} {0}'>{content}</svg>", 4 * side)
}

fn geojson(side: usize) -> String {
    let feature = |room: [[f64; 2]; 5]| {
        let geometry =
            json!({"type": "Polygon", "coordinates": [room.map(|[x, y]| [5.0 + x / 3e4, 50.0 + y / 3e4])]});
        json!({"type": "Feature", "properties": {"building": "yes"}, "geometry": geometry})
    };
    json!({"type": "FeatureCollection", "features": rooms(side, 0.0).map(feature).collect::<Value>()})
        .to_string()
}
