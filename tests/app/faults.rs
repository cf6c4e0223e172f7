//! The real window on a Vulkan driver that loses its device and its surface.

use std::process::Command;

use crate::editor::{IN_ROOM, assert_wall_is_offered_back, draw_wall, press_for_tool, saved, wait_for_west};
use crate::support::Folder;
use crate::support::desktop::Window;

const SURVIVED: &str = "and was opened again";

fn open(folder: &Folder, arguments: &str) -> Window {
    let (source, driver) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/failing-driver.c"), folder.path("driver.so"));
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-Wall", "-Werror", source, "-ldl", "-o"]).arg(&driver);
    assert!(compiler.status().unwrap().success());
    let about = serde_json::json!({ "api_version": "1.3.0", "library_path": driver });
    folder.write(
        "driver.json",
        serde_json::json!({ "file_format_version": "1.0.0", "ICD": about }).to_string(),
    );
    let mut command = folder.command(arguments);
    command.env("VK_ICD_FILENAMES", folder.path("driver.json")).env_remove("VK_DRIVER_FILES");
    command.env("WGPU_BACKEND", "vulkan");
    Window::start(command)
}

fn open_with_an_edit(folder: &Folder) -> Window {
    let mut window = open(folder, &format!("room.wkt {IN_ROOM}"));
    press_for_tool(&mut window, "F2", 1);
    draw_wall(&mut window);
    window
}

#[track_caller]
fn survive(window: &mut Window, folder: &Folder, call: &str) {
    let before = window.log().matches(SURVIVED).count();
    folder.write(&format!("lose-at-{call}"), "");
    window.wait_until("a new device", |window| window.log().matches(SURVIVED).count() > before);
}

#[test]
fn an_edit_and_its_history_outlive_a_device_that_is_lost_at_any_call() {
    for call in ["acquire", "submit", "poll", "present"] {
        let folder = Folder::new();
        let mut window = open_with_an_edit(&folder);
        survive(&mut window, &folder, call);
        for (key, is_seen) in [("ctrl+z", true), ("ctrl+y", false)] {
            window.xdotool(&format!("key {key}"));
            wait_for_west(&mut window, is_seen);
        }
        assert_eq!(saved(&mut window, &folder)["shapes"][1]["kind"], "wall", "{call}");
    }
}

#[test]
fn effects_keep_their_values_and_their_image_and_still_reload_on_a_new_device() {
    let folder = Folder::new();
    let effect = |green: u8| {
        let color = format!("vec4f(params.red, {green}.0, image_at(px.uv).g, 1.0)");
        format!("struct Params {{ red: f32 }}\nfn effect(px: Pixel) -> vec4f {{ return {color}; }}")
    };
    folder.write("mine.wgsl", effect(0));
    image::RgbImage::new(1, 1).save(folder.path("black.png")).unwrap();
    let mut window =
        open(&folder, "room.wkt --effect mine.wgsl --set red=1 --image black.png --size 400x400 --no-hud");
    survive(&mut window, &folder, "submit");
    folder.write("mine.wgsl", effect(1));
    window.wait_to_see("yellow", |screen| screen[(200, 380)].0 == [255, 255, 0, 255]);
}

#[test]
fn a_lost_surface_costs_nothing_and_a_device_that_keeps_failing_is_given_up() {
    let folder = Folder::new();
    let mut window = open_with_an_edit(&folder);
    folder.write("lose-surface", "");
    window.wait_until("the loss", |_| !folder.path("lose-surface").exists());
    press_for_tool(&mut window, "3", 3);
    assert!(!window.log().contains("failed"), "{}", window.log());

    (0..3).for_each(|_| survive(&mut window, &folder, "acquire"));
    folder.write("lose-at-acquire", "");
    assert_eq!(window.wait_for_exit(), Some(1), "{}", window.log());
    assert!(window.log().contains("4 times in a minute"), "{}", window.log());
}

#[test]
fn with_no_device_to_be_had_it_says_so_and_keeps_the_edits() {
    let folder = Folder::new();
    let mut window = open_with_an_edit(&folder);
    folder.write("no-device", "");
    folder.write("lose-at-submit", "");
    assert_eq!(window.wait_for_exit(), Some(1), "{}", window.log());
    let log = window.log();
    assert!(log.contains("no other can be had") && log.contains("Your unsaved edits are kept"), "{log}");
    assert_wall_is_offered_back(&folder);
}
