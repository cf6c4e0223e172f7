//! `see`, `render` and `bench`.

use std::process::Stdio;

use serde_json::Value;

use crate::common::{agree, exact_areas, real_maps};
use crate::support::{Folder, text};

fn areas(csv: &str) -> Vec<f64> {
    csv.lines().skip(1).map(|row| row.split(',').nth(2).unwrap().parse().unwrap()).collect()
}

#[test]
fn see_prints_a_row_for_each_eye_and_warns_of_blind_ones() {
    let output = Folder::new().run("see room.wkt --at 0,0 --at 5,0 --at -20,-1");
    assert_eq!(text(&output.stdout), "x,y,area,vertices\n0,0,379,8\n5,0,0,0\n-20,-1,0,0\n");
    assert!(output.status.success() && text(&output.stderr).contains("the eye at 5,0 is in a solid"));
}

#[test]
fn see_writes_wkt_that_reads_back_as_the_same_area() {
    let folder = Folder::new();
    let lines = folder.ok("see room.wkt --at 0,0 --at 5,0 --format wkt");
    let (polygon, rest) = lines.split_once('\n').unwrap();
    assert_eq!(rest, "POLYGON EMPTY\n");
    folder.write("seen.wkt", polygon);
    assert_eq!(areas(&folder.ok("see seen.wkt --at 0,0")), [379.0]);
}

#[test]
fn see_takes_range_cone_method_and_a_points_file() {
    let folder = Folder::new();
    folder.write("eyes.csv", "\u{feff}Name;Y;X\r\na;0;-5\r\n");
    for (method, tolerance) in [("exact", 1e-12), ("corners", 1e-3), ("uniform", 1e-3)] {
        let csv = folder
            .ok(&format!("see room.wkt --points eyes.csv --range 2 --facing -90 --fov 90 --method {method}"));
        assert!(agree(areas(&csv)[0], std::f64::consts::PI, tolerance), "{csv}");
    }
}

#[test]
fn see_gives_the_exact_areas_of_a_real_map() {
    let Some(maps) = real_maps("`see` on a real map") else { return };
    let map = maps.join("wkt/scene_mp_2p_01.wkt");
    let output = Folder::new()
        .command("see")
        .arg(&map)
        .arg("--points")
        .arg(map.with_extension("csv"))
        .output()
        .unwrap();
    let (found, expected) = (areas(&text(&output.stdout)), exact_areas(&map));
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(&area, [_, _, exact])| agree(area, exact, 1e-9)));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let folder = Folder::new();
    folder.write("eyes.csv", format!("x,y\n{}", "0,0\n".repeat(50_000)));
    let mut command = folder.command("see room.wkt --points eyes.csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), String::new()));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_keeps_the_old_file() {
    let folder = Folder::new();
    folder.write("old.fogmap", "good");
    // With no room for a single byte, and the signal for that ignored, as on a full disk.
    let script = r#"trap '' XFSZ; ulimit -f 0; exec "$0" convert room.wkt old.fogmap --force"#;
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_fogline")]).current_dir(folder.path(""));
    assert!(text(&command.output().unwrap().stderr).starts_with("old.fogmap: cannot write it"));
    assert_eq!(std::fs::read_to_string(folder.path("old.fogmap")).unwrap(), "good");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn failures_say_what_is_wrong_and_where() {
    let folder = Folder::new();
    folder.write("broken.wkt", "POLYGON ((0 0,\n 4 x, 4 4))");
    folder.write("broken.wgsl", "fn effect(px: Pixel) -> vec4f {\n    return px.colour;\n}");
    for (code, arguments, expected) in [
        (1, "see broken.wkt --at 1,1", "broken.wkt:2:4: "),
        (1, "see missing.wkt --at 1,1", "missing.wkt: cannot read it"),
        (1, "render room.wkt -o out.png --effect broken.wgsl", "broken.wgsl:2:15: "),
        (1, "render room.wkt -o out.png --effect mist", "no built-in effect named `mist`"),
        (1, "render room.wkt -o out.png --size 99999x10", "this adapter takes sides of 1 to"),
        (1, "render room.wkt -o out.gif --frames 4341", "out.gif: the limit for a GIF is"),
        (1, "render room.wkt -o out.jpg", "must end in .png or .gif"),
        (1, "render sandbx -o out.png", "The scenes are sandbox, crowd"),
        (2, "see room.wkt --at 1,nan", "`nan` is not a finite number"),
        (2, "see room.wkt --at 1,1 --range -3", "the range is -3"),
        (2, "see room.wkt --at 1,1 --fov 400", "the fov is 400"),
    ] {
        let message = folder.fails(code, arguments);
        assert!(message.contains(expected), "`{arguments}` said: {message}");
    }
    assert!(!folder.path("out.png").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_or_adapter_it_says_what_to_do() {
    let folder = Folder::new();
    assert!(folder.fails(1, "").contains("fogline render"));
    let with_no_gpu = |arguments| folder.command(arguments).env("WGPU_BACKEND", "metal").output().unwrap();
    assert!(text(&with_no_gpu("render -o out.png").stderr).contains("mesa-vulkan-drivers"));
    assert!(with_no_gpu("bench --cpu-only --viewers 5 --frames 2").status.success());
}

#[test]
fn render_puts_the_mask_where_the_view_says() {
    let folder = Folder::new();
    for mesher in ["lyon", "fan"] {
        let picture = folder.render(&format!(
            "room.wkt --at 0,-5 --effect mask --size 200x200 --view -10,10,10,-10 --mesher {mesher}"
        ));
        let level = |x: u32, y: u32| picture[(x, y)].0;
        assert_eq!([level(100, 150), level(180, 150)], [[255; 4]; 2]);
        assert_eq!([level(150, 100), level(180, 70)], [[0, 0, 0, 255]; 2]);
    }
}

#[test]
fn a_seed_gives_the_same_frames_on_any_number_of_threads() {
    let folder = Folder::new();
    let picture = |seed: u32, threads: &str| {
        let arguments = format!("render crowd -o out.png --frames 20 --size 320x180 --seed {seed}");
        assert!(folder.command(&arguments).env("RAYON_NUM_THREADS", threads).status().unwrap().success());
        std::fs::read(folder.path("out.png")).unwrap()
    };
    assert!(picture(1, "1") == picture(1, "3") && picture(1, "1") != picture(2, "1"));
}

#[test]
fn a_map_with_no_eyes_is_revealed() {
    let folder = Folder::new();
    let corner = |arguments| folder.render(&format!("room.wkt --size 100x100 {arguments}"))[(10, 10)].0[2];
    assert!(corner("--range 1") > 2 * corner("--range 1 --at 0,0"));
    assert_eq!(corner("--range 1"), corner("--range 1 --at 0,0 --reveal"));
}

#[test]
fn bench_prints_an_object_for_each_run() {
    let folder = Folder::new();
    for (option, stages) in
        [("--cpu-only", &["sight", "mesh"][..]), ("", &["sight", "mesh", "upload", "mask", "effect"])]
    {
        let lines = folder.ok(&format!(
            "bench room.wkt --viewers 3,40 --threads 1 --frames 3 --size 64x64 --json {option}"
        ));
        let runs: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(runs.iter().map(|run| run["viewers"].as_u64().unwrap()).collect::<Vec<_>>(), [3, 40]);
        let positive = |value: &Value| value.as_f64().is_some_and(|number| number > 0.0);
        for run in &runs {
            assert_eq!((run["threads"].as_u64(), run["adapter"].is_string()), (Some(1), option.is_empty()));
            assert!(
                [&run["prepare_ms"], &run["masks_per_second"], &run["frame"]["cpu_ms"]]
                    .into_iter()
                    .all(positive)
            );
            assert!(stages.iter().all(|&stage| positive(&run["stages"][stage]["p99_ms"])), "{run}");
        }
    }
}

#[test]
fn bench_compares_charts_traces_and_names_the_limit() {
    let folder = Folder::new();
    folder.write("a<b&c.wkt", crate::support::ROOM);
    let bench = "bench 'a<b&c.wkt' --viewers 2,20 --squads 5 --bake --frames 3 --cpu-only";
    folder.write("before.json", folder.ok(&format!("{bench} --json")));
    let table = folder.ok(&format!(
        "{bench} --compare-methods --compare-meshers --baseline before.json --chart c.svg --trace t.json"
    ));
    assert_eq!(
        [" times the baseline's speed", "the limit is `", "fit in 60"]
            .map(|words| table.matches(words).count()),
        [12, 6, 6]
    );

    let chart = std::fs::read_to_string(folder.path("c.svg")).unwrap();
    let chart = roxmltree::Document::parse(&chart).unwrap();
    assert!(chart.descendants().any(|node| node.text().is_some_and(|text| text.starts_with("a<b&c.wkt"))));
    assert_eq!(chart.descendants().filter(|node| node.has_tag_name("polyline")).count(), 6);
    let trace: Value = serde_json::from_slice(&std::fs::read(folder.path("t.json")).unwrap()).unwrap();
    let slices = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X");
    assert_eq!(
        slices.filter(|slice| slice["name"] == "sight" && slice["dur"].as_f64() > Some(0.0)).count(),
        12 * 3
    );
    assert!(folder.fails(1, &format!("{bench} --baseline room.wkt")).starts_with("room.wkt:1:1: "));
}

#[test]
fn bench_says_what_it_measured_and_how_a_baseline_differs() {
    let folder = Folder::new();
    let bench = "bench room.wkt --viewers 2 --frames 1 --size 32x32";
    folder.write("before.json", folder.ok(&format!("{bench} --range 3 --json")));
    let table = folder.ok(&format!("{bench} --baseline before.json"));
    assert!(table.contains("that was on --size 32x32 --range 3 --effect mask)"), "{table}");
    assert!(table.contains("the mask alone"));
    assert!(!folder.ok(&format!("{bench} --effect fog")).contains("the mask alone"));

    // Said only if the world that is looked at holds the bake.
    let said = folder.run(&format!("{bench} --cpu-only --bake")).stderr;
    assert!(String::from_utf8_lossy(&said).contains("Baked 100% of the ground"));
    for (option, cause) in [
        ("--chart c.png", "must end in .svg"),
        ("--chart nowhere/c.svg", "folder does not exist"),
        ("--baseline before.json --trace before.json", "one of the inputs"),
    ] {
        assert!(folder.fails(1, &format!("{bench} {option}")).contains(cause));
    }
}
