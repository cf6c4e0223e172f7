//! The games under `render` and `bench`, and in the real window with the start screen.

use image::RgbaImage;

use crate::support::Folder;

const GAMES: [&str; 6] = ["shooter", "swing", "towers", "runner", "bingo", "duel"];
const SCORES: &str = "data/fogline/scores.json";

fn count(picture: &RgbaImage, is_so: impl Fn([i32; 3]) -> bool) -> usize {
    picture.pixels().filter(|pixel| is_so([0, 1, 2].map(|channel| pixel[channel].into()))).count()
}

#[test]
fn each_game_plays_itself_alike_on_any_thread_count_and_saves_no_scores() {
    let folder = Folder::new();
    for game in GAMES {
        let arguments = format!("{game} --size 160x90 --seed 3");
        let picture = folder.render(&format!("{arguments} --frames 40"));
        let mut alone = folder.command(&format!("render {arguments} --frames 40 -o alone.png"));
        assert!(alone.env("RAYON_NUM_THREADS", "1").status().unwrap().success());
        assert!(picture == image::open(folder.path("alone.png")).unwrap().into_rgba8(), "{game}");
        assert!(picture != folder.render(&format!("{arguments} --frames 2")), "{game} stands still");
        assert!(folder.ok(&format!("bench {arguments} --frames 3 --json")).contains("masks_per_second"));
    }
    assert!(!folder.path("data").exists());
}

#[test]
fn one_drawing_is_swapped_to_each_wearers_colour() {
    let folder = Folder::new();
    folder.write("plain.wgsl", "fn effect(px: Pixel) -> vec4f { return px.color; }");
    let team = folder.render("shooter --effect plain.wgsl --no-hud --size 200x200 --view 1100,590,1300,790");
    assert!(count(&team, |[red, _, blue]| blue > red + 100) > 100, "the player is blue");
    assert!(
        count(&team, |[red, green, blue]| green > red + 80 && green > blue) > 100,
        "a team-mate is green"
    );
    assert_eq!(count(&team, |[red, green, blue]| red.min(blue) > green + 80), 0, "the sheet's magenta shows");
}

#[test]
fn a_sprite_out_of_sight_is_absent_even_to_an_effect_that_hides_nothing() {
    let folder = Folder::new();
    folder.write("plain.wgsl", "fn effect(px: Pixel) -> vec4f { return px.color; }");
    let blue = |range: u32| {
        let view = "--size 200x200 --view 1100,590,1300,790";
        let picture = folder
            .render(&format!("shooter --effect plain.wgsl --no-hud {view} --at 1260,690 --range {range}"));
        count(&picture, |[red, _, blue]| blue > red + 100)
    };
    assert!(blue(200) > 100 && blue(20) == 0);
}

#[cfg(target_os = "linux")]
mod window {
    use super::*;
    use crate::support::desktop::Window;

    /// Places on the screen are for this size.
    const SIZE: &str = "--size 1280x720";
    const PLAY_BINGO: &str = "mousemove 885 570 click 1";

    fn wait_for(window: &mut Window, title: &str) {
        window.wait_until(title, |window| window.title().starts_with(&format!("fogline - {title} - ")));
    }

    #[test]
    fn the_start_screen_takes_a_name_starts_a_game_and_keeps_its_score() {
        let folder = Folder::new();
        let mut window = Window::open(&folder, &format!("menu {SIZE}"));
        wait_for(&mut window, "menu");
        let is_bright =
            |screen: &RgbaImage, x: u32, top: u32| (top..top + 12).any(|y| screen[(x, y)].0[0] > 150);
        window.xdotool("mousemove 490 42 click 1");
        window.wait_to_see("the field's outline", |screen| is_bright(screen, 420, 20));
        window.xdotool("type Ada");
        window.wait_to_see("its last letter", |screen| (352..358).any(|x| is_bright(screen, x, 37)));
        window.xdotool(PLAY_BINGO);
        wait_for(&mut window, "bingo");
        let is_card = |screen: &RgbaImage| screen[(400, 360)].0 == [16, 18, 25, 255];
        window.wait_to_see("the instructions", is_card);
        window.xdotool("key space");
        window.wait_to_see("them go", |screen| !is_card(screen));
        for x in (0..5).map(|column| 413 + 114 * column) {
            window.xdotool(&format!("mousemove {x} 132 click 1"));
            window.wait_to_see("the cell light up", |screen| screen[(x - 42, 100)].0[1] > 170);
        }
        window.xdotool("key Escape");
        wait_for(&mut window, "menu");
        let saved: serde_json::Value =
            serde_json::from_slice(&std::fs::read(folder.path(SCORES)).unwrap()).unwrap();
        assert_eq!((&saved["player"], &saved["best"]["Ada"]["bingo"]), (&"Ada".into(), &1.into()));
    }
}
