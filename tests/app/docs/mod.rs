//! Runs every command and sample in the README, the manual and `--help`.

mod pages;
mod protocol;
mod shell;

use crate::online_support::Server;
use crate::support::Folder;
use crate::support::desktop::Display;
use pages::{Page, Sample};
use protocol::Talk;
use shell::Shell;

/// Someone who follows one page from the top.
struct Reader<'a> {
    page: &'a str,
    shell: Shell<'a>,
    talk: Option<Talk>,
    /// The file that the page last had made with `effect new`.
    effect: String,
}

impl Reader<'_> {
    fn follow(&mut self, sample: &Sample) {
        match sample {
            Sample::Inline(code) if shell::is_command(code) => self.run(code),
            Sample::Inline(code) => assert!(!pages::is_request(code), "`{code}` has no reply beside it"),
            Sample::Exchange { request, reply } => self
                .talk
                .get_or_insert_with(|| Talk::start(&self.shell.folder))
                .check(request.as_deref(), reply),
            Sample::Block { kind, text } => match &**kind {
                "sh" => text.lines().filter(|line| !line.is_empty()).for_each(|line| self.run(line)),
                "rust" => self.check_doctest(text),
                "toml" => text.lines().skip(1).for_each(check_dependency),
                "wgsl" => {
                    self.shell.folder.write(&self.effect, text);
                    self.shell.folder.ok(&format!("effect check {}", self.effect));
                }
                "text" if text.starts_with(&format!("{}:", self.effect)) => self.check_shader_error(text),
                "json" if text.contains(r#""fogmap""#) => {
                    self.shell.folder.write("sample.fogmap", text);
                    assert_eq!(self.shell.run("fogline info sample.fogmap"), "");
                }
                "json" if text.contains(r#""fogline_scores""#) => self.check_scores(text),
                _ => panic!("no test knows how to run this block of `{kind}`:\n{text}"),
            },
        }
    }

    fn run(&mut self, line: &str) {
        self.shell.run(line);
        if let Some(rest) = line.strip_prefix("fogline effect new ") {
            self.effect = rest.split(' ').next().unwrap().to_owned();
        }
    }

    /// Cargo runs it, if the library includes its page. An effect that it embeds must be the page's.
    fn check_doctest(&self, code: &str) {
        let inclusion = format!(r#"#[doc = include_str!("../{}")]"#, self.page);
        assert!(pages::read("src/lib.rs").contains(&inclusion), "src/lib.rs lacks {inclusion}");
        if code.contains(&format!("include_str!({:?})", self.effect)) {
            assert_eq!(pages::read(&format!("docs/{}", self.effect)), self.effect_text());
        }
    }

    /// Puts the line that the message quotes into the page's effect, and must get that message.
    fn check_shader_error(&self, message: &str) {
        let number: usize = message.split(':').nth(1).unwrap().parse().unwrap();
        let source = self.effect_text();
        let mut lines: Vec<_> = source.lines().collect();
        lines[number - 1] = message.lines().nth(1).unwrap().strip_prefix("    ").unwrap();
        let folder = Folder::new();
        folder.write(&self.effect, lines.join("\n"));
        assert_eq!(folder.fails(1, &format!("effect check {}", self.effect)), message);
    }

    fn check_scores(&self, scores: &str) {
        std::fs::create_dir_all(self.shell.folder.path("data/fogline")).unwrap();
        let is_refused = |text: &str| {
            self.shell.folder.write("data/fogline/scores.json", text);
            self.shell.run("fogline menu --size 64x64").contains("scores.json")
        };
        assert!(is_refused(&scores[1..]) && !is_refused(scores));
    }

    fn effect_text(&self) -> String {
        std::fs::read_to_string(self.shell.folder.path(&self.effect)).unwrap()
    }
}

/// A line for a user's Cargo.toml must name our own version of the crate, and features that we know.
fn check_dependency(line: &str) {
    let manifest = pages::read("Cargo.toml");
    let (name, rest) = line.split_once(" = ").expect(line);
    let mut quoted = rest.split('"').skip(1).step_by(2);
    let source = quoted.next().expect(line);
    let ours = format!("\n{name} = {{ version = \"{source}\"");
    assert!(name == "fogline" || manifest.contains(&ours), "{line}");
    for feature in quoted {
        let known =
            if name == "fogline" { format!("\n{feature} = [") } else { format!("\"{name}/{feature}\"") };
        assert!(manifest.contains(&known), "{line}");
    }
}

fn follow(pages: &[Page]) {
    let (display, server) = (&Display::start(), &Server::start(&[]));
    for Page { name, samples } in pages {
        println!("Following {name}");
        let shell = Shell { folder: Folder::new(), display, server };
        let mut reader = Reader { page: name, shell, talk: None, effect: "sample.wgsl".to_owned() };
        samples.iter().for_each(|sample| reader.follow(sample));
    }
}

#[test]
fn every_sample_in_the_manual_works() {
    follow(&pages::all());
}

#[test]
fn every_example_in_the_help_works() {
    let help = Folder::new().ok("--help");
    let lines = help.split_once("Examples:\n").unwrap().1.lines();
    let samples = lines.map(|line| Sample::Inline(line.trim().split("  ").next().unwrap().to_owned()));
    follow(&[Page { name: "--help".to_owned(), samples: samples.collect() }]);
}

#[test]
fn every_option_that_the_manual_names_is_in_the_help() {
    let folder = Folder::new();
    let commands = ["", "see", "render", "bench", "info", "convert", "serve", "effect new"];
    let help = commands.map(|command| folder.ok(&format!("{command} --help"))).concat();
    for Page { name, samples } in pages::all() {
        for sample in samples {
            let Sample::Inline(code) = sample else { continue };
            let Some(option) = code.split(' ').next().filter(|word| word.starts_with("--")) else { continue };
            // Cargo's, where benchmarks are named.
            assert!(
                option == "--bench" || help.split_whitespace().any(|word| word == option),
                "{name}: {option}"
            );
        }
    }
}

#[test]
fn a_sample_that_is_wrong_or_of_an_unknown_kind_fails() {
    let wrong = [
        "```python\npass\n```",
        "    indented",
        "```toml\n[dependencies]\nwgpu = \"0.1\"\n```",
        "```rust\nlet included = false;\n```",
        "```sh\ntrue\n```",
        "`fogline see MAP [--no-such-option]`",
        "`cargo bench --bench none`",
        "| A | B |\n|---|---|\n| `join::{\"roomNo\":\"A\"}` | `{\"seat\":3,\"seed\":7}` |",
    ];
    for markdown in wrong {
        let page = Page { name: "wrong.md".to_owned(), samples: pages::samples_in(markdown) };
        assert!(std::panic::catch_unwind(|| follow(&[page])).is_err(), "{markdown}");
    }
}
