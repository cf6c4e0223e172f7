//! The shader workbench: `fogline effect`, the options for effects, export, and reloading in the window.

use image::AnimationDecoder;

use crate::support::Folder;

const SMALL: &str = "room.wkt --at 0,0 --no-hud --size 40x40";
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// An effect that is red by default, with `body` on its fifth line.
fn effect(body: &str) -> String {
    format!(
        "struct Params {{\n    ink: vec3f, // default=#ff0000\n}}\nfn effect(px: Pixel) -> vec4f {{\n{body}\n}}\n"
    )
}

const PLAIN: &str = "return vec4f(params.ink, 1.0);";
const BROKEN: &str = "return vec4f(params.inc, 1.0);";
const ENDLESS: &str = "var a = px.uv.x; while a < 5.0 { a = sin(a); } return vec4f(a);";

#[test]
fn list_names_each_built_in_first() {
    let list = Folder::new().ok("effect list");
    let names: Vec<_> = list.lines().map(|line| line.split_once("  ").unwrap().0).collect();
    assert!(names.len() >= 11 && names.first() == Some(&"fog") && names.last() == Some(&"mask"), "{list}");
}

#[test]
fn new_writes_a_starter_that_checks_and_never_overwrites() {
    let folder = Folder::new();
    folder.ok("effect new 'my fog.wgsl'");
    let report = folder.ok("effect check 'my fog.wgsl'");
    assert!(report.starts_with("my fog.wgsl: ok") && report.contains("fade=8"), "{report}");
    folder.write("my fog.wgsl", "mine");
    assert!(folder.fails(1, "effect new 'my fog.wgsl'").contains("exists already"));
    assert_eq!(std::fs::read(folder.path("my fog.wgsl")).unwrap(), b"mine");

    folder.ok("effect new copy.wgsl --from sonar");
    assert_eq!(
        folder.render(&format!("{SMALL} --effect copy.wgsl")),
        folder.render(&format!("{SMALL} --effect sonar"))
    );
}

#[test]
fn check_and_render_place_an_error_and_refuse_an_endless_shader() {
    let folder = Folder::new();
    folder.write("broken.wgsl", effect(BROKEN));
    folder.write("endless.wgsl", effect(ENDLESS));
    for command in ["effect check", "render room.wkt -o never.png --effect"] {
        let message = folder.fails(1, &format!("{command} broken.wgsl"));
        let place = message.lines().find(|line| line.starts_with("broken.wgsl:5:21: "));
        assert!(place.is_some() && message.contains(BROKEN), "{message}");
        assert!(
            folder
                .fails(1, &format!("{command} endless.wgsl"))
                .contains("endless.wgsl:4:4: this effect is too slow")
        );
        assert!(folder.fails(1, &format!("{command} gone.wgsl")).contains("gone.wgsl: cannot read it"));
        assert!(folder.fails(1, &format!("{command} trch")).contains("choose from fog, torch"));
    }
    assert!(!folder.path("never.png").exists());
}

#[test]
fn a_file_given_in_the_wrong_way_is_pointed_to() {
    let folder = Folder::new();
    folder.write("mist.wgsl", effect(PLAIN));
    assert!(folder.fails(1, "effect check mist").contains("For the file, write mist.wgsl"));
    assert!(folder.fails(1, "mist.wgsl").contains("--effect mist.wgsl"));
    let told = folder.run(&format!("render {SMALL} --effect mist.wgsl -o m.png")).stderr;
    assert!(crate::support::text(&told).contains("Wrote m.png"));
}

#[test]
fn set_reaches_every_effect_or_the_one_numbered_and_lists_the_known_names() {
    let folder = Folder::new();
    folder.write("a.wgsl", effect(PLAIN));
    let both = format!("{SMALL} --effect a.wgsl --compare a.wgsl");
    for (values, expected) in
        [("", [RED, RED]), ("--set ink=#00f", [BLUE, BLUE]), ("--set 2.ink=0,1,0", [RED, GREEN])]
    {
        let picture = folder.render(&format!("{both} {values}"));
        assert_eq!([picture[(19, 5)].0, picture[(20, 5)].0], expected, "{values}");
    }
    for (value, expected) in
        [("inc=1", "choose from ink\n"), ("3.ink=1", "from 1 to 2"), ("ink", "NAME=VALUE")]
    {
        let message = folder.fails(1, &format!("render -o x.png {both} --set {value}"));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn effects_stack_in_order_and_read_the_users_image() {
    let folder = Folder::new();
    image::RgbaImage::from_pixel(2, 2, GREEN.into()).save(folder.path("green.png")).unwrap();
    folder.write("image.wgsl", effect("return image_at(px.uv);"));
    folder.write("turn.wgsl", effect("return px.color.brga;"));
    let stacked = format!("{SMALL} --effect image.wgsl --effect turn.wgsl");
    assert_eq!(folder.render(&format!("{stacked} --image green.png"))[(5, 5)].0, BLUE);
    let message = folder.fails(1, &format!("render -o x.png {stacked} --image room.wkt"));
    assert!(message.contains("room.wkt: cannot read the image"), "{message}");
}

#[test]
fn a_gif_has_a_frame_for_each_tick() {
    let folder = Folder::new();
    folder.write(
        "blink.wgsl",
        effect("return vec4f(1.0 - previous_at(px.uv).r, 0.0, previous_at(px.uv).r, 1.0);"),
    );
    folder.ok(&format!("render {SMALL} --effect blink.wgsl --frames 3 -o blink.gif"));
    let file = std::io::Cursor::new(std::fs::read(folder.path("blink.gif")).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames();
    assert_eq!(frames.map(|frame| frame.unwrap().buffer()[(5, 5)].0).collect::<Vec<_>>(), [RED, BLUE, RED]);
}

#[test]
fn a_gif_keeps_the_colour_of_a_small_figure() {
    let folder = Folder::new();
    folder.ok("render sandbox --frames 1 --size 640x360 --view 0,0,72,48 --reveal -o walk.gif");
    let frame = image::open(folder.path("walk.gif")).unwrap().into_rgb8();
    assert!(frame.pixels().any(|pixel| pixel[0] > 180 && pixel[1] < 90), "the guards are red");
}

#[test]
fn render_works_up_to_the_adapters_limit_and_names_it_beyond() {
    let folder = Folder::new();
    let message = folder.fails(1, "render room.wkt --size 1000000x8 -o x.png");
    let limit = message.split_once("sides of 1 to ").and_then(|(_, rest)| rest.split(' ').next());
    let limit: u32 = limit.expect(&message).parse().unwrap();
    assert_eq!(folder.render(&format!("room.wkt --size {limit}x8")).dimensions(), (limit, 8));
    assert!(
        folder.fails(1, &format!("render room.wkt --size {}x8 -o x.gif", limit + 1)).contains("not possible")
    );
    assert!(folder.fails(1, "render room.wkt -o nowhere/x.png").contains("no such folder"));
}

#[cfg(target_os = "linux")]
mod in_the_window {
    use super::*;
    use crate::support::desktop::Window;

    fn save_by_rename(folder: &Folder, body: &str) {
        folder.write("live.tmp", effect(body));
        std::fs::rename(folder.path("live.tmp"), folder.path("live.wgsl")).unwrap();
    }

    fn open(folder: &Folder, body: &str) -> Window {
        folder.write("live.wgsl", effect(body));
        Window::open(folder, "room.wkt --at 0,0 --size 700x400 --effect live.wgsl --set ink=#00ff00")
    }

    /// Waits for the effect's colour, and for the dark red plate of an error to be there or not.
    #[track_caller]
    fn wait_for(window: &mut Window, color: [u8; 4], has_error: bool) {
        window.wait_to_see(&format!("{color:?}, error shown: {has_error}"), |screen| {
            screen[(200, 260)].0 == color && (screen[(14, 92)].0 == [84, 16, 22, 255]) == has_error
        });
    }

    #[test]
    fn a_file_goes_from_good_to_broken_to_good_by_rename_and_keeps_its_values() {
        let folder = Folder::new();
        let mut window = open(&folder, PLAIN);
        wait_for(&mut window, GREEN, false);
        save_by_rename(&folder, BROKEN);
        wait_for(&mut window, GREEN, true);
        assert!(
            window.log().contains("live.wgsl:5:21: ") && window.log().contains(BROKEN),
            "{}",
            window.log()
        );
        save_by_rename(&folder, "return vec4f(params.ink.brg, 1.0);");
        wait_for(&mut window, BLUE, false);
        save_by_rename(&folder, ENDLESS);
        wait_for(&mut window, BLUE, true);
        assert!(window.log().contains("too slow"), "{}", window.log());
        save_by_rename(&folder, PLAIN);
        wait_for(&mut window, GREEN, false);
    }

    #[test]
    fn esc_closes_the_colour_picker_and_no_more() {
        let folder = Folder::new();
        folder.write("live.wgsl", effect("return vec4f(0.0, 0.0, 1.0, 1.0);"));
        let mut window = Window::open(&folder, "room.wkt --at 0,0 --size 900x800 --effect live.wgsl");
        let swatch = |screen: &image::RgbaImage| (0..800).find(|&y| screen[(630, y)].0 == RED);
        window.wait_to_see("the swatch", |screen| swatch(screen).is_some());
        let top = swatch(&window.screen()).unwrap();
        let has_picker = |screen: &image::RgbaImage| {
            (0..800).filter(|&y| matches!(screen[(780, y)].0, [100..=255, 0..100, 0..100, _])).count() > 40
        };
        window.xdotool(&format!("mousemove 630 {} click 1", top + 5));
        window.wait_to_see("the picker", has_picker);
        window.xdotool("key Escape");
        window.wait_to_see("the panel with no picker", |screen| {
            swatch(screen).is_some() && !has_picker(screen)
        });
        window.xdotool("key F12");
        window.wait_until("a key that the start screen would not take", |window| {
            window.log().contains("Saved")
        });
    }

    #[test]
    fn a_file_may_start_broken_be_truncated_and_be_deleted_and_return() {
        let folder = Folder::new();
        let mut window = open(&folder, BROKEN);
        folder.write("live.wgsl", effect(PLAIN));
        wait_for(&mut window, GREEN, false);
        folder.write("live.wgsl", "");
        wait_for(&mut window, GREEN, true);
        folder.write("live.wgsl", effect(PLAIN));
        folder.write("live.wgsl", effect("return vec4f(params.ink.grb, 1.0);"));
        wait_for(&mut window, RED, false);
        std::fs::remove_file(folder.path("live.wgsl")).unwrap();
        wait_for(&mut window, RED, true);
        folder.write("live.wgsl", effect(PLAIN));
        wait_for(&mut window, GREEN, false);
    }
}
