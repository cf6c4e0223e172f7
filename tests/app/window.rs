//! The sandbox, in the real window.

use image::RgbaImage;

use crate::support::Folder;
use crate::support::desktop::Window;

/// The room fills the window at 20 pixels a unit, and sight is white.
const PLAIN: &str = "--effect mask --no-hud --size 400x400";

fn sees(screen: &RgbaImage, x: u32, y: u32) -> bool {
    screen[(x, y)].0 == [255; 4]
}

#[test]
fn the_mouse_aims_and_the_keys_walk_as_far_as_a_wall() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, &format!("room.wkt --at 0,0 --fov 110 {PLAIN}"));
    window.xdotool("mousemove 200 20");
    window.wait_to_see("the cone pointing up", |screen| sees(screen, 200, 100) && !sees(screen, 200, 300));
    window.xdotool("mousemove 5 200");
    window.wait_to_see("the cone pointing left", |screen| sees(screen, 100, 200) && !sees(screen, 240, 200));
    window.xdotool("keydown d");
    window.wait_to_see("the eye at the pillar", |screen| sees(screen, 272, 200));
    std::thread::sleep(std::time::Duration::from_millis(600));
    assert!(
        sees(&window.screen(), 272, 200) && !sees(&window.screen(), 282, 200),
        "it walked into the pillar"
    );
    window.xdotool("keydown Down");
    window.wait_to_see("the eye sliding round it", |screen| sees(screen, 350, 290));
}

#[test]
fn the_wheel_zooms_a_drag_pans_and_the_picture_follows_the_window() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, &format!("room.wkt --at 0,0 --range 2 {PLAIN}"));
    window.wait_to_see("a small disc", |screen| sees(screen, 200, 230) && !sees(screen, 200, 260));
    window.xdotool("mousemove 200 200 click --repeat 4 4");
    window.wait_to_see("a larger disc", |screen| sees(screen, 200, 260));
    window.xdotool("mousedown 1 sleep 0.2 mousemove 50 50 sleep 0.2 mouseup 1");
    window.wait_to_see("it moved", |screen| sees(screen, 50, 50) && !sees(screen, 200, 200));
    window.xdotool(
        "key 0 windowsize ID 1 1 sleep 0.2 windowunmap ID sleep 0.2 windowmap ID windowsize ID 900 600",
    );
    window.wait_to_see("it in the middle of a larger window", |screen| {
        sees(screen, 450, 345) && !sees(screen, 100, 100)
    });
}

#[test]
fn a_click_opens_a_door_and_shuts_it() {
    let folder = Folder::new();
    let floor = r#"{"kind":"floor","points":[[0,0],[20,0],[20,20],[0,20]]}"#;
    let door = r#"{"kind":"shut-door","points":[[10,0],[10,20]]}"#;
    folder.write(
        "door.fogmap",
        format!(r#"{{"fogmap":1,"bounds":[[0,0],[20,20]],"grid":1,"shapes":[{floor},{door}]}}"#),
    );
    let mut window = Window::open(&folder, &format!("door.fogmap --at 5,10 {PLAIN}"));
    for is_open in [false, true, false] {
        window.wait_to_see("the door swing", |screen| {
            sees(screen, 100, 100) && sees(screen, 300, 200) == is_open
        });
        window.xdotool("mousemove 203 200 click 1");
    }
}

#[test]
fn the_default_window_shows_the_sandbox_and_its_panel_at_a_high_density() {
    let folder = Folder::new();
    let mut command = folder.command("--size 900x580");
    command.env("WINIT_X11_SCALE_FACTOR", "1.5");
    let mut window = Window::start(command);
    assert_eq!(window.title(), "fogline - sandbox - fog");
    let is_lit = |screen: &RgbaImage| screen[(560, 450)].0[0] > 100;
    let has_panel =
        |screen: &RgbaImage| (200..800).filter(|&y| screen[(1346, y)].0 == [20, 22, 30, 255]).count() > 300;
    window.wait_to_see("lit ground and the panel", |screen| is_lit(screen) && has_panel(screen));
    window.xdotool("key f");
    window.wait_until("another effect", |window| !window.title().ends_with("- fog"));
    window.xdotool("key F12");
    window.wait_until("a screenshot", |window| window.log().contains("Saved fogline-001.png"));
    assert_eq!(image::image_dimensions(folder.path("fogline-001.png")).unwrap(), (900, 870));
}
