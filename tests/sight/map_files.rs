//! Reading maps as people save them, and saying where a broken one is broken.

use fogline::geometry::{Point, Rect};
use fogline::map::Map;
use fogline::sight::Eye;

use crate::tangle::for_seeds;

const GRID: &str = "type octile\nheight 2\nwidth 3\nmap\n.T.\nG.S\n";
const ROOM: &str = "POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))";

fn parse(text: &str) -> Map {
    Map::parse("m", text).unwrap()
}

#[test]
fn spellings_of_a_map_read_alike() {
    let rooms = [
        "\u{feff}polygon((0 0,8 0,8 5,0 5))\r\n\r\n",
        "SRID=3857;POLYGON Z ((0 0 1, 8 0 1, 8e0 +5 1, 0 5 1, 0 0 1))",
        "GEOMETRYCOLLECTION (POINT (1 1), MULTIPOINT (1 1, (2 2)), LINESTRING EMPTY,\n MULTIPOLYGONM (((0 0 7, 8 0 7, 8 5 7, 0 5 7))))",
    ];
    rooms.iter().for_each(|text| assert_eq!(parse(text), parse(ROOM)));
    let grids = [
        GRID.replace('\n', " \r\n\r\n"),
        GRID.to_uppercase(),
        GRID.to_lowercase(),
        format!("Map of my cave\n{GRID}"),
    ];
    grids.iter().for_each(|text| assert_eq!(parse(text), parse(GRID)));
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let deep = "GEOMETRYCOLLECTION(".repeat(100_000);
    let cases = [
        ("POLYGON ((0 0, 8 0,\n 8 x, 0 0))", "m:2:4: expected a number (each point is `x y`), found `x`"),
        ("POLYGON ((0 0, 8 0, 8 5", "m:1:24: expected `,` or `)`, found the end of the file"),
        ("LINESTRING (0 0, NaN 1)", "m:1:18: expected a finite coordinate within ±1e40, found `NaN`"),
        ("POLYGON ((0 0, 1 1))", "m:1:10: a polygon's ring needs 3 points, and this has 2"),
        (&deep, "m:1:1236: collections nest deeper than the limit of 64"),
        (" \n", "m: the file is empty"),
        (&GRID.replace("octile", "hex"), "m:1:6: grids of type `hex` are not read, only `octile`"),
        (&GRID.replace("G.S", "G."), "m:6:3: this row has 2 cells, but the width is 3"),
        (&GRID.replace('T', "é"), "m:5:2: 'é' is none of the cells . G S W @ O T"),
        (&GRID.replace("height 2", "height 99"), "m:7:1: the grid ends after 2 of its 99 rows"),
    ];
    for (text, expected) in cases {
        assert_eq!(Map::parse("m", text).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_damaged_file_never_panics() {
    for_seeds(2000, |dice| {
        let mut letters: Vec<char> = [GRID, ROOM][dice.below(2)].chars().collect();
        for _ in 0..1 + dice.below(3) {
            let place = dice.below(letters.len());
            letters[place] = ['(', ')', ',', ' ', '\n', '\u{a0}', 'é', '0', '@', ';'][dice.below(10)];
        }
        match Map::parse("m", &letters.into_iter().collect::<String>()) {
            Ok(map) => assert!(map.world().is_ok()),
            Err(error) => assert!(error.to_string().starts_with("m:")),
        }
    });
}

#[test]
fn lines_alone_get_a_floor_round_them() {
    assert_eq!(parse("LINESTRING (0 0, 10 0)").bounds, Rect::new([-1.0, -1.0], [11.0, 1.0]));
    assert_eq!(parse("GEOMETRYCOLLECTION EMPTY").warnings, ["the map has no walls"]);
}

#[test]
fn a_grid_is_open_exactly_on_its_open_cells() {
    for_seeds(200, |dice| {
        let blocked = 1 + dice.below(6);
        let rows = [(); 9]
            .map(|()| (0..12).map(|_| if dice.below(6) < blocked { '@' } else { '.' }).collect::<String>());
        let world =
            parse(&format!("type octile\nheight 9\nwidth 12\nmap\n{}", rows.join("\n"))).world().unwrap();
        for (column, row) in (0..13).flat_map(|column| (0..10).map(move |row| (column, row))) {
            let open = rows.get(row).is_some_and(|cells| cells.as_bytes().get(column) == Some(&b'.'));
            assert_eq!(world.is_open(Point::new(column as f64, row as f64) + 0.5), open);
        }
    });
}

#[test]
fn straight_runs_of_cells_are_one_wall() {
    let world = parse("type octile\nheight 2\nwidth 4\nmap\n....\n....").world().unwrap();
    assert_eq!(world.see(&Eye::at([0.5, 0.5])).unwrap().corners().len(), 4);
}
