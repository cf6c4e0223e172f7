//! Runs the manual's commands, on small stand-ins for the files that they name.

use std::path::Path;

use super::pages::{in_checkout, read};
use crate::online_support::Server;
use crate::support::desktop::Display;
use crate::support::{Folder, text};

/// How the commands begin that no test can run, and why. The scripts and targets that they name must exist.
const NOT_RUN: &[(&str, &str)] = &[
    ("scripts/test", "it runs this test"),
    ("cargo test", "it runs tests, which scripts/test does too"),
    ("scripts/run", "it installs packages and builds"),
    ("cargo run", "it builds"),
    ("cargo doc", "it builds, as .ci/run does"),
    ("cargo install", "it builds, and writes to the user's home"),
    ("scripts/bench", "it builds, and measures for minutes"),
    ("cargo bench", "it builds, and measures for minutes"),
    ("scripts/fuzz", "it builds, and runs for minutes"),
    ("scripts/pictures", "it rewrites pictures in the checkout"),
    ("fogline = {", "it is a line of Cargo.toml"),
    ("fogline memory", "it is how a saved memory begins"),
];

/// What the words in capitals stand for.
const PLACEHOLDERS: &[(&str, &str)] = &[
    ("MAP", "level.wkt"),
    ("SCENE", "crowd"),
    ("GAME", "bingo"),
    ("COMMAND", "see"),
    ("FILE", "any.wgsl"),
    ("NAME", "sonar"),
    ("W", "0.1"),
];

/// Drawing is cut short at this many.
const FRAMES: &str = "2";
const WITHOUT_FRAMES: [&str; 7] = ["see", "info", "convert", "serve", "effect", "completions", "--help"];

const LEVEL: &str = "POLYGON ((0 0, 400 0, 400 300, 0 300, 0 0), (8 2, 12 2, 12 6, 8 6, 8 2))";
const TOWN: &str =
    r#"{"type":"Polygon","coordinates":[[[4.901,52.401],[4.902,52.401],[4.902,52.402],[4.901,52.401]]]}"#;

/// Whether `code` in a line of prose is a command.
pub fn is_command(code: &str) -> bool {
    let program = code.split_whitespace().find(|word| !word.contains('=')).unwrap_or_default();
    ["fogline", "cargo", "xvfb-run"].contains(&program) || program.starts_with("scripts/")
}

/// Where one page's commands run, each seeing the files of those before.
pub struct Shell<'a> {
    pub folder: Folder,
    pub display: &'a Display,
    /// What every `--connect` is turned to.
    pub server: &'a Server,
}

impl Shell<'_> {
    /// Runs each command that `line` stands for, and gives what the last wrote to standard error.
    pub fn run(&self, line: &str) -> String {
        if NOT_RUN.iter().any(|(start, _)| line.starts_with(start)) {
            check_names(line);
            return String::new();
        }
        let mut messages = String::new();
        for form in forms(line) {
            for command in shell_words::split(&form).expect(line).split(|word| word == "&&") {
                assert_eq!(command[0], "fogline", "`{line}` is neither run nor listed in NOT_RUN");
                messages = self.run_fogline(command[1..].to_vec());
            }
        }
        messages
    }

    fn run_fogline(&self, mut words: Vec<String>) -> String {
        let verb = words.first().cloned().unwrap_or_default();
        for word in &mut words {
            let out = ("OUT", if verb == "render" { "out.png" } else { "out.fogmap" });
            if let Some((_, value)) = PLACEHOLDERS.iter().chain([&out]).find(|(name, _)| name == word) {
                *word = (*value).to_owned();
            }
        }
        self.supply_files(&mut words);
        if words.iter().any(|word| word == "--connect") {
            set_option(&mut words, "--connect", &self.server.address);
        }
        if verb == "serve" {
            set_option(&mut words, "--listen", "127.0.0.1:0");
            // It has started once it tells its address.
            return Server::of(&mut self.folder.command(&shell_words::join(words))).address.clone();
        }
        if !WITHOUT_FRAMES.contains(&&*verb) {
            set_option(&mut words, "--frames", FRAMES);
        }
        let arguments = shell_words::join(&words);
        let output = self.folder.command(&arguments).env("DISPLAY", &self.display.name).output().unwrap();
        assert!(output.status.success(), "`fogline {arguments}` failed: {}", text(&output.stderr));
        if let Some([_, picture]) = words.array_windows().find(|[option, _]| option == "-o") {
            image::open(self.folder.path(picture)).expect(&arguments);
        }
        text(&output.stderr)
    }

    /// Makes each file that is read and is not there yet, by the ending of its name.
    fn supply_files(&self, words: &mut [String]) {
        let fixture = |name: &str| std::fs::read(in_checkout("tests/fixtures/maps").join(name)).unwrap();
        for index in 0..words.len() {
            let name = Path::new(&words[index]).file_name().unwrap_or_default().display().to_string();
            let contents = match Path::new(&name).extension().and_then(|ending| ending.to_str()) {
                Some("wkt") => LEVEL.into(),
                Some("geojson") => TOWN.into(),
                Some("csv") => "x,y\n3,4\n".into(),
                Some("wgsl") => read("shaders/starter.wgsl").into(),
                Some("fogmap") => fixture("version-1.fogmap"),
                Some("dd2vtt") => fixture("cellar.dd2vtt"),
                Some("svg") => fixture("flat.svg"),
                Some("ldtk") => fixture("keep.ldtk"),
                Some("tmx") => fixture("yard.tmx"),
                _ => continue,
            };
            let is_written = index > 0
                && (["new", "--chart"].contains(&&*words[index - 1])
                    || (words[0] == "convert" && index == 2));
            if !is_written && !self.folder.path(&name).exists() {
                self.folder.write(&name, contents);
                ["yard.tsx", "sheet.png", "green.aseprite"]
                    .into_iter()
                    .for_each(|side| self.folder.write(side, fixture(side)));
            }
            words[index] = name;
        }
    }
}

/// Every way to read `[optional words]` and `this|that`.
fn forms(line: &str) -> Vec<String> {
    let line = line.split(" #").next().unwrap_or_default();
    let choices = match (line.find('['), line.find(']')) {
        (Some(open), Some(close)) => Some((&line[open..=close], vec!["", &line[open + 1..close]])),
        _ => line.split(' ').find(|word| word.contains('|')).map(|word| (word, word.split('|').collect())),
    };
    let Some((whole, parts)) = choices else { return vec![line.trim().to_owned()] };
    parts.into_iter().flat_map(|part| forms(&line.replacen(whole, part, 1))).collect()
}

fn set_option(words: &mut Vec<String>, option: &str, value: &str) {
    match words.iter().position(|word| word == option) {
        Some(index) => words[index + 1] = value.to_owned(),
        None => words.extend([option, value].map(str::to_owned)),
    }
}

fn check_names(line: &str) {
    let words: Vec<_> = line.split_whitespace().collect();
    let script = words[0].starts_with("scripts/").then(|| words[0].to_owned());
    let targets = words.array_windows().filter_map(|&[option, name]| match option {
        "--bench" => Some(format!("benches/{name}.rs")),
        "--test" => Some(format!("tests/{name}/main.rs")),
        _ => None,
    });
    for file in targets.chain(script) {
        assert!(in_checkout(&file).is_file(), "`{line}` needs {file}");
    }
}
