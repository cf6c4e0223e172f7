//! Two real windows that play each other.

use std::time::Duration;

use image::RgbaImage;

use crate::online_support::Server;
use crate::support::Folder;
use crate::support::desktop::Window;

/// A pixel to a unit, with the arena from (40, 38).
const SIZE: &str = "--size 580x476";

/// How many pixels are the opponent's blue, below the energy bars.
fn blue_in(screen: &RgbaImage) -> usize {
    let arena = screen.enumerate_pixels().filter(|&(x, y, _)| x < 580 && (60..440).contains(&y));
    arena.filter(|(.., pixel)| i32::from(pixel[2]) > i32::from(pixel[0]) + 70).count()
}

/// The length of the red energy bar.
fn energy_in(screen: &RgbaImage) -> usize {
    (0..130).filter(|&x| screen[(x, 47)].0[..3] == [0xe0, 0x28, 0x28]).count()
}

#[test]
fn two_windows_find_each_other_and_one_lands_a_blow() {
    let (folder, server) = (Folder::new(), Server::start(&[]));
    let open = || {
        let mut window = Window::open(&folder, &format!("duel --connect {} --room A {SIZE}", server.address));
        window.wait_to_see("its energy", |screen| energy_in(screen) > 80);
        window
    };
    let (mut first, mut second) = (open(), open());
    assert_eq!((blue_in(&first.screen()), blue_in(&second.screen())), (0, 0));

    // Each walks along a wall until it stops, so no step has to be timed.
    let has_red = |screen: &RgbaImage, left, top| {
        let patch = image::imageops::crop_imm(screen, left, top, 16, 20).to_image();
        patch.pixels().any(|pixel| i32::from(pixel[0]) > 3 * i32::from(pixel[1]) + 40)
    };
    first.xdotool("keydown Right");
    first.wait_to_see("the far wall", |screen| has_red(screen, 524, 80));
    first.xdotool("keyup Right");
    first.wait_to_see("the opponent", |screen| blue_in(screen) > 30);
    second.xdotool("keydown Right");
    second.wait_to_see("the near wall", |screen| has_red(screen, 524, 384));
    second.xdotool("keyup Right keydown Up");
    let full = energy_in(&second.screen());
    first.xdotool("keydown space keydown Down");
    second.wait_to_see("its energy fall", |screen| (1..full).contains(&energy_in(screen)));
}

#[test]
fn a_seat_is_kept_behind_the_start_screen_and_in_a_minimised_window() {
    const IDLE_SECONDS: u64 = 3;
    let (folder, server) = (Folder::new(), Server::start(&["--idle-timeout", &IDLE_SECONDS.to_string()]));
    let mut window = Window::open(&folder, &format!("duel --connect {} --room A {SIZE}", server.address));
    window.wait_to_see("its energy", |screen| energy_in(screen) > 80);
    let is_seated_after_a_while = || {
        std::thread::sleep(Duration::from_secs(IDLE_SECONDS + 1));
        server.seat("A").poll()["bout"] == "fighting"
    };
    window.xdotool("key Escape");
    window.wait_until("the start screen", |window| window.title().contains("menu"));
    assert!(is_seated_after_a_while(), "behind the start screen");
    window.minimise();
    window.xdotool("sleep 0.5 key Escape");
    assert!(is_seated_after_a_while(), "minimised");
    assert!(window.title().contains("menu"), "it still draws frames");
}
