//! Short files that stand for far too much.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fogline::map::{Map, OpenOptions};

use crate::support::{Folder, assert_refused, assert_says, parse};

const CORNERS: usize = 1 << 22;
const NODES: usize = 1 << 22;
const GEOJSON_VALUES: usize = 1 << 24;
const TOO_MANY_CORNERS: &str = "pass the limit of 4194304 corners";

fn svg(content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{content}</svg>")
}

/// `path` copied ten to the power of `levels` times.
fn copied(path: &str, levels: usize) -> String {
    let group =
        |level| format!("<g id='a{}'>{}</g>", level + 1, format!("<use href='#a{level}'/>").repeat(10));
    svg(&format!("<path id='a0' d='{path}'/>{}", (0..levels).map(group).collect::<String>()))
}

fn tiled(content: &str) -> String {
    format!("<map width='4' height='4' tilewidth='8' tileheight='8'>{content}</map>")
}

#[test]
fn nodes_and_values_are_counted_before_they_are_built() {
    assert_refused(&format!("{{\"features\":[{}", "{},".repeat(NODES)), "limit of 4194304 JSON objects");
    let values = format!("{{\"coordinates\":\"{}\"}}", ",".repeat(GEOJSON_VALUES + 1));
    assert_refused(&values, "limit of 16777216 JSON values");
    assert_refused(&svg(&"<g/>".repeat(NODES)), "limit of 4194304 XML nodes");
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "a".repeat(100_000));
    assert_refused(&(entity + &svg(&"&a;".repeat(10_000))), "entities may take it past the limit of 512 MiB");
}

#[test]
fn a_fogmap_may_pass_the_limits_on_corners_and_objects() {
    let (points, braces) = ("[0,0],".repeat(CORNERS), "{".repeat(NODES));
    let map = parse(&format!(
        r#"{{"fogmap":1,"bounds":[[0,0],[9,9]],"projected":"{braces}",
        "shapes":[{{"kind":"wall","points":[{points}[9,9]]}}]}}"#
    ));
    assert_eq!(map.shapes[0].rings()[0].len(), CORNERS + 1);
}

#[test]
fn each_use_counts_as_a_copy() {
    assert_refused(&copied("M0 0H5V5Z", 9), "passes the limit of 1000000 elements");
    assert_refused(&copied(&"M0 0H5V5Z".repeat(10_000), 4), "paths pass the limit of 128 MiB");
    let chain: String = (0..200).map(|link| format!("<use id='a{link}' href='#a{}'/>", link + 1)).collect();
    assert_refused(&svg(&chain), "as a copy, elements nest deeper than the limit of 128");
    assert_eq!(parse(&svg("<g id='a'><path d='M0 0H5V5Z'/><use href='#a'/></g>")).shapes.len(), 2);
}

#[test]
fn each_marker_counts_as_a_copy_however_it_is_set() {
    let path = format!("d='M0 0{}'", "h1.0000000v1.0000000".repeat(2_000));
    let drawing = |style: &str, group: &str| {
        svg(&format!(
            "<style>{style}</style><marker id='m'><path {path}/></marker><g {group}><path {path}/></g>"
        ))
    };
    for (style, group) in [
        ("", "marker-mid='url(#m)'"),
        ("", "style='marker: url(#m)'"),
        ("g > path { marker-mid: url(#m) }", ""),
    ] {
        assert_refused(&drawing(style, group), "paths pass the limit of 128 MiB");
    }
    let arrow = drawing(".other { marker: url(#m) }", "marker-end='url(#m)'");
    assert!(Map::parse_with("m", &arrow, &OpenOptions::default().without_art()).is_ok());
}

#[test]
fn vast_curves_are_not_followed_to_the_end() {
    for end in ["-3e38 25", "35 -3e38e999", "0.5.3e38"] {
        assert_refused(
            &svg(&format!("<path d='M0 0A3 3 0 0 1 {end}'/>")),
            "a number past their limit of 1e15",
        );
    }
    assert_refused(&svg(&format!("<path d='M0 0{}'/>", "q9e9 9e9 1 0".repeat(200_000))), TOO_MANY_CORNERS);
}

#[test]
fn a_vast_pattern_costs_the_art_and_not_the_walls() {
    let map = parse(&svg("<pattern id='p' width='1e5' height='1e5' patternUnits='userSpaceOnUse'>\
        <path d='M0 0H5V5Z'/></pattern><path d='M0 0H50V50Z' fill='url(#p)' stroke='black'/>"));
    assert_says(&map.warnings[0], "patterns pass the limit of 536870912 pixels");
    assert_eq!((map.shapes.len(), map.art.pictures.len()), (2, 0));
}

#[test]
fn grids_are_limited_in_cells_and_in_corners() {
    assert_refused("height 9000\nwidth 9000\nmap\n", ":3:1: at 9000 by 9000 the grid passes the limit");
    let rows = format!("{}\n{}\n", ".@".repeat(750), "@.".repeat(750)).repeat(750);
    assert_refused(&format!("height 1500\nwidth 1500\nmap\n{rows}"), TOO_MANY_CORNERS);
}

#[test]
fn a_template_counts_each_time_that_it_is_used() {
    let (folder, points) = (Folder::new(), "0,0 1,1 ".repeat(CORNERS / 1000));
    folder.write("long.tx", &format!("<template><object><polyline points='{points}'/></object></template>"));
    let objects = format!("<objectgroup>{}</objectgroup>", "<object template='long.tx'/>".repeat(501));
    assert_says(Map::open(folder.write("map.tmx", &tiled(&objects))).unwrap_err(), TOO_MANY_CORNERS);
}

#[test]
fn zstd_is_unpacked_no_further_than_the_layer_whatever_its_window() {
    // A window of 4 GiB, and blocks that each repeat a zero 128 KiB times.
    let bomb = [&b"\x28\xb5\x2f\xfd\x00\xb0"[..], &b"\x02\x00\x10\x00".repeat(60_000)].concat();
    let data = format!("<data encoding='base64' compression='zstd'>{}</data>", STANDARD.encode(bomb));
    assert_refused(&tiled(&format!("<layer width='4' height='4'>{data}</layer>")), "more than its 16 cells");
}

#[test]
fn a_heap_of_walls_that_never_cross_is_limited_unless_it_is_a_fogmap() {
    let heap = parse(&"LINESTRING (0 0, 9 9)".repeat(15_000));
    assert_says(heap.world().unwrap_err(), "m: more than 100000000 pairs of walls");
    assert_eq!(parse(&heap.to_fogmap().unwrap()).world().unwrap().can_see([1.0, 5.0], [5.0, 1.0]), Ok(false));
}

#[test]
fn a_vast_wall_that_makes_a_heap_of_the_others_is_refused() {
    let map = r#"<map orientation="isometric" width="2" height="1" tilewidth="10" tileheight="10">
        <tileset firstgid="1" tilewidth="10" tileheight="-180" objectalignment="top" tilerendersize="grid"
        fillmode="preserve-aspect-fit"><tileoffset x="1" y="-90"/><grid orientation="isometric" width="10" height="5"/>
        <image source="sheet.png"/><tile id="1" width="5" height="5"><image source="sheet.png" width="0" height="0"/>
        <objectgroup><object width="0.5" height="2"><ellipse/></object></objectgroup></tile></tileset>
        <layer width="2" height="1"><data><tile gid="1"/><tile gid="2"/></data></layer>
        <objectgroup name="Walls"><object x="1" y="2" rotation="30"><polygon points="0,0 4,0 -1e40,-1"/></object>
        <object gid="2" x="3" y="4" width="5" height="6"/><object width="3" height="1"><capsule/></object>
        <object><polyline points="0,0 4,4"/></object></objectgroup></map>"#;
    assert_says(Map::parse("m", map).unwrap().world().unwrap_err(), "m: more than 100000000 pairs of walls");
}
