//! Opening, editing, saving and reloading maps, in the real window.

use image::RgbaImage;
use serde_json::{Value, json};

use crate::common::agree;
use crate::maps::{area, folder_of_maps, info};
use crate::support::desktop::Window;
use crate::support::{Folder, ROOM};

/// Beside the panel, the room's middle is at pixel 450,300, a unit is 30 pixels, and sight is white.
pub const IN_ROOM: &str = "--at 0,0 --effect mask --size 1200x600";
/// Behind the wall that `draw_wall` draws, and a place that nothing hides.
const WEST: (u32, u32) = (200, 300);
const SOUTH: (u32, u32) = (450, 520);
/// A pixel of each tool's button.
const TOOLS: [u32; 6] = [19, 76, 121, 187, 228, 288];

fn sees(screen: &RgbaImage, pixel: (u32, u32)) -> bool {
    screen[pixel].0 == [255; 4]
}

#[track_caller]
pub fn wait_for_west(window: &mut Window, is_seen: bool) {
    window.wait_to_see("sight to the west to change", |screen| {
        sees(screen, SOUTH) && sees(screen, WEST) == is_seen
    });
}

/// A question dims all else.
#[track_caller]
fn wait_for_question(window: &mut Window) {
    window.wait_to_see("a question", |screen| (100..250).contains(&screen[SOUTH].0[0]));
}

#[track_caller]
fn wait_for_log(window: &mut Window, words: &str) {
    window.wait_until(words, |window| window.log().contains(words));
}

#[track_caller]
pub fn press_for_tool(window: &mut Window, key: &str, tool: usize) {
    window.xdotool(&format!("key {key}"));
    window.wait_to_see("the tool in hand", |screen| screen[(TOOLS[tool - 1], 26)].0 == [140, 92, 30, 255]);
}

fn edit(folder: &Folder, file: &str) -> Window {
    let mut window = Window::open(folder, &format!("{file} {IN_ROOM}"));
    press_for_tool(&mut window, "F2", 1);
    window
}

/// From -4,-6 to -4,6.
pub fn draw_wall(window: &mut Window) {
    press_for_tool(window, "2", 2);
    window.xdotool("mousemove 330 120 mousedown 1 mousemove 330 480 mouseup 1");
    wait_for_west(window, false);
}

pub fn saved(window: &mut Window, folder: &Folder) -> Value {
    window.xdotool("key ctrl+s");
    wait_for_log(window, "Saved room.fogmap");
    serde_json::from_slice(&std::fs::read(folder.path("room.fogmap")).unwrap()).unwrap()
}

fn recovery_copies(folder: &Folder) -> usize {
    let files = std::fs::read_dir(folder.path("data/fogline/recovery")).into_iter().flatten().flatten();
    files.filter(|file| file.path().extension().is_some_and(|end| end == "fogmap")).count()
}

#[test]
fn a_wall_is_drawn_undone_redone_saved_and_opened_again() {
    let folder = Folder::new();
    let mut window = edit(&folder, "room.wkt");
    draw_wall(&mut window);
    window.wait_until("a star in the title", |window| window.title().contains("room.wkt*"));
    window.xdotool("key ctrl+z");
    wait_for_west(&mut window, true);
    window.wait_until("no star in the title", |window| !window.title().contains('*'));
    window.xdotool("key ctrl+y");
    wait_for_west(&mut window, false);
    let map = saved(&mut window, &folder);
    assert_eq!(map["shapes"][1], json!({"kind": "wall", "points": [[-4.0, -6.0], [-4.0, 6.0]]}));
    assert_eq!(std::fs::read_to_string(folder.path("room.wkt")).unwrap(), ROOM);
    window.xdotool("key ctrl+q");
    window.wait_until("it closes with no question", |window| !window.is_running());
    assert_eq!(recovery_copies(&folder), 0);

    wait_for_west(&mut Window::open(&folder, &format!("room.fogmap {IN_ROOM}")), false);
}

#[test]
fn sight_follows_a_drag_and_esc_takes_it_back() {
    let folder = Folder::new();
    let mut window = edit(&folder, "room.wkt");
    window.xdotool("mousemove 585 300 mousedown 1 mousemove 285 300");
    wait_for_west(&mut window, false);
    window.xdotool("key Escape");
    wait_for_west(&mut window, true);
    window.wait_until("no star in the title", |window| !window.title().contains('*'));
}

#[test]
fn every_tool_makes_its_thing_and_corners_snap() {
    let folder = Folder::new();
    let mut window = edit(&folder, "room.wkt");
    let strokes = [
        (4, "mousemove 210 120 mousedown 1 mousemove 270 180 mouseup 1"),
        // It begins three pixels from a corner of the box.
        (3, "mousemove 273 181 click 1 mousemove 360 180 click 1 mousemove 360 240 click 1 click 1"),
        (5, "mousemove 300 420 click 1"),
        (6, "mousemove 510 420 click 1 mousemove 540 480 click 1"),
    ];
    for (tool, stroke) in strokes {
        press_for_tool(&mut window, &tool.to_string(), tool);
        window.xdotool(stroke);
    }
    window.xdotool("key Delete");
    let map = saved(&mut window, &folder);
    assert_eq!(map["shapes"][1]["points"], json!([[-8.0, -6.0], [-6.0, -6.0], [-6.0, -4.0], [-8.0, -4.0]]));
    assert_eq!(
        map["shapes"][2],
        json!({"kind": "solid", "points": [[-6.0, -4.0], [-3.0, -4.0], [-3.0, -2.0]]})
    );
    assert_eq!(
        [&map["viewers"][0]["at"], &map["lights"][0]["at"]],
        [&json!([-5.0, 4.0]), &json!([2.0, 4.0])]
    );
    assert_eq!(map["lights"].as_array().unwrap().len(), 1);
}

#[test]
fn a_click_on_its_ring_closes_a_leak() {
    let folder = folder_of_maps();
    let mut window = Window::open(&folder, "leaky.wkt --size 1200x600");
    let has_ring = |screen: &RgbaImage| (436..442).any(|x| screen[(x, 300)].0 == [255, 72, 96, 255]);
    window.wait_to_see("the ring", has_ring);
    window.xdotool("mousemove 450 300 click 1");
    window.wait_to_see("no ring", |screen| !has_ring(screen));
    window.xdotool("key ctrl+s");
    wait_for_log(&mut window, "Saved leaky.fogmap");
    assert!(agree(area(&folder, "leaky.fogmap --at 9,5"), 100.0, 1e-12));
}

#[test]
fn a_saved_file_reloads_under_the_same_camera_and_a_broken_one_does_not() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "room.wkt --at 0,0 --effect mask --size 900x600 --no-hud");
    wait_for_west(&mut window, true);
    // So much larger that fitting it anew would move every edge in the picture.
    folder.write("room.wkt", "POLYGON ((-4 -10, 90 -10, 90 90, -4 90, -4 -10))");
    let is_new = |screen: &RgbaImage| {
        sees(screen, (333, 300)) && !sees(screen, (327, 300)) && sees(screen, (800, 300))
    };
    window.wait_to_see("the new room", is_new);
    folder.write("room.wkt", "POLYGON ((-4 -10, 90");
    wait_for_log(&mut window, "The last good map is kept");
    assert!(is_new(&window.screen()));
    folder.write("room.wkt", ROOM);
    wait_for_west(&mut window, true);
}

#[test]
fn the_picker_takes_a_choice_out_of_the_walls() {
    let folder = folder_of_maps();
    let mut window = Window::open(&folder, "yard.tmx --at 5,15 --effect mask --size 1200x600");
    window.wait_to_see("a wall", |screen| sees(screen, (200, 300)) && !sees(screen, (520, 300)));
    // The list opens, and pushes the slider that lies under its row for `tiles/collides` away.
    let has_slider = |screen: &RgbaImage| screen[(912, 172)].0 == [140, 92, 30, 255];
    window.wait_to_see("the panel", has_slider);
    window.xdotool("mousemove 990 100 click 1");
    let has_list = |screen: &RgbaImage| (110..270).all(|y| screen[(912, y)].0 != [140, 92, 30, 255]);
    window.wait_to_see("the list of choices", has_list);
    window.xdotool("mousemove 970 172 click 1");
    window.wait_to_see("no wall", |screen| sees(screen, (520, 300)));
}

#[test]
fn a_saved_tileset_reloads_its_map() {
    let folder = folder_of_maps();
    let mut window = Window::open(&folder, "yard.tmx --at 5,15 --effect mask --no-hud --size 400x300");
    window.wait_to_see("a wall", |screen| sees(screen, (150, 250)) && !sees(screen, (350, 250)));
    let tileset = std::fs::read_to_string(folder.path("yard.tsx")).unwrap();
    folder.write("yard.tsx", tileset.replace("\"true\"", "\"false\""));
    window.wait_to_see("no wall", |screen| sees(screen, (350, 250)));
}

#[test]
fn an_outside_change_keeps_unsaved_edits_and_saving_over_it_asks() {
    let folder = Folder::new();
    folder.ok("convert room.wkt room.fogmap");
    let mut window = edit(&folder, "room.fogmap");
    draw_wall(&mut window);
    let theirs = r#"{"fogmap":1,"bounds":[[-10,-10],[10,10]]}"#;
    folder.write("room.fogmap", theirs);
    wait_for_log(&mut window, "Your unsaved edits are kept");
    wait_for_west(&mut window, false);
    window.xdotool("key ctrl+s");
    wait_for_question(&mut window);
    assert_eq!(std::fs::read_to_string(folder.path("room.fogmap")).unwrap(), theirs);
    window.xdotool("key Return");
    wait_for_log(&mut window, "Saved room.fogmap");
    assert_eq!(info(&folder, "room.fogmap")["walls"], 1);
}

#[test]
fn unsaved_edits_wait_behind_the_start_screen_and_another_scene_asks_first() {
    let folder = Folder::new();
    let mut window = edit(&folder, "room.wkt");
    draw_wall(&mut window);
    // The selection goes first, and then the editor with its toolbar.
    window.xdotool("key Escape key Escape");
    window.wait_to_see("the room with no toolbar", |screen| {
        sees(screen, SOUTH) && screen[(TOOLS[1], 26)].0 != [140, 92, 30, 255]
    });
    window.xdotool("key Escape");
    let play_button_is_lit = |screen: &RgbaImage| screen[(670, 270)].0 == [255, 190, 96, 255];
    window.wait_to_see("the start screen", play_button_is_lit);
    window.xdotool("mousemove 600 150 click 1");
    window.wait_to_see("a question", |screen| !play_button_is_lit(screen));
    window.xdotool("key Escape");
    window.wait_to_see("the start screen again", play_button_is_lit);
    window.xdotool("key Escape");
    wait_for_west(&mut window, false);
}

#[test]
fn closing_with_unsaved_edits_asks_first() {
    let folder = Folder::new();
    let mut window = edit(&folder, "room.wkt");
    draw_wall(&mut window);
    window.xdotool("key ctrl+q");
    wait_for_question(&mut window);
    window.xdotool("key Escape");
    wait_for_west(&mut window, false);
    window.xdotool("key ctrl+q");
    wait_for_question(&mut window);
    window.xdotool("key Return");
    window.wait_until("it closes", |window| !window.is_running());
    assert_eq!(info(&folder, "room.fogmap")["walls"], 1);
}

/// Answers the chooser that `keys` call up.
fn choose(window: &mut Window, keys: &str, name: &str) {
    window.xdotool(&format!("key {keys}"));
    wait_for_question(window);
    let has_focus = |screen: &RgbaImage| (380..430).any(|y| screen[(750, y)].0 == [255; 4]);
    window.wait_to_see("the field for the name", has_focus);
    window.xdotool(&format!("type {name}"));
    window.xdotool("key Return");
}

#[test]
fn edits_are_exported_and_opening_another_map_asks_first() {
    let folder = folder_of_maps();
    let mut window = edit(&folder, "room.wkt");
    draw_wall(&mut window);
    choose(&mut window, "ctrl+e", "table");
    wait_for_log(&mut window, "Exported table.dd2vtt");
    assert_eq!(info(&folder, "table.dd2vtt")["format"], "Universal VTT");
    wait_for_west(&mut window, false);
    choose(&mut window, "ctrl+o", "yard.tmx");
    window.wait_to_see("a smaller question", |screen| (100..250).contains(&screen[(600, 430)].0[0]));
    assert!(window.title().contains("room.wkt*"));
    window.wait_until("the other map, after a click on Discard", |window| {
        window.xdotool("mousemove 596 330 sleep 0.2 click 1");
        window.title().contains("yard.tmx")
    });
    assert!(!folder.path("room.fogmap").exists() && recovery_copies(&folder) == 0);
}

#[test]
fn edits_are_offered_back_after_a_kill() {
    let folder = Folder::new();
    let mut window = edit(&folder, "room.wkt");
    draw_wall(&mut window);
    window.wait_until("a recovery copy", |_| recovery_copies(&folder) == 1);
    window.kill();
    assert_wall_is_offered_back(&folder);
}

pub fn assert_wall_is_offered_back(folder: &Folder) {
    let mut window = Window::open(folder, &format!("room.wkt {IN_ROOM}"));
    wait_for_question(&mut window);
    window.xdotool("key Return");
    wait_for_west(&mut window, false);
    assert_eq!(saved(&mut window, folder)["shapes"][1]["kind"], "wall");
    assert_eq!(recovery_copies(folder), 0);
}
