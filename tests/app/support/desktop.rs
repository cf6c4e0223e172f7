//! The real window, on an X server of its own, driven by xdotool.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::{Rgba, RgbaImage};

use super::{Folder, text};

const MISSING: &str = "the window tests need Xvfb, xdotool and xprop; scripts/test installs them";
/// Long enough for a busy machine with a software driver. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if self.0.try_wait().unwrap().is_some() {
            return;
        }
        // A plain kill would leave the X server's socket behind.
        Command::new("sh").args(["-c", &format!("kill {} 2>/dev/null", self.0.id())]).status().unwrap();
        self.0.wait().unwrap();
    }
}

/// An X server with nothing on it.
pub struct Display {
    _server: Running,
    /// For `DISPLAY`.
    pub name: String,
    files: tempfile::TempDir,
}

impl Display {
    pub fn start() -> Self {
        let files = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24", "-fbdir"])
            .arg(files.path());
        let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(MISSING));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect(MISSING).unwrap();
        Self { _server: server, name: format!(":{number}"), files }
    }
}

/// With no window manager, the window is at the screen's top left corner.
pub struct Window {
    program: Running,
    display: Display,
    id: String,
}

impl Window {
    pub fn open(folder: &Folder, arguments: &str) -> Self {
        Self::start(folder.command(arguments))
    }

    pub fn start(mut command: Command) -> Self {
        let display = Display::start();
        let log = File::create(display.files.path().join("log")).unwrap();
        let program = Running(command.env("DISPLAY", &display.name).stderr(log).spawn().unwrap());

        let mut window = Self { program, display, id: String::new() };
        // The title grows once the first frame is drawn.
        window.wait_until("the first frame", |window| {
            window.id = window.xdotool("search --name ^fogline.-").trim().to_owned();
            !window.id.is_empty()
        });
        window.xdotool("windowfocus --sync ID");
        window
    }

    /// Runs xdotool commands, with `ID` standing for the window.
    pub fn xdotool(&self, commands: &str) -> String {
        let words = commands.split_whitespace().map(|word| if word == "ID" { &self.id } else { word });
        text(
            &Command::new("xdotool")
                .args(words)
                .env("DISPLAY", &self.display.name)
                .output()
                .expect(MISSING)
                .stdout,
        )
    }

    pub fn title(&self) -> String {
        self.xdotool("getwindowname ID").trim().to_owned()
    }

    /// All that it has written to standard error.
    pub fn log(&self) -> String {
        text(&std::fs::read(self.file("log")).unwrap())
    }

    pub fn is_running(&mut self) -> bool {
        self.program.0.try_wait().unwrap().is_none()
    }

    /// Marks it as a window manager would.
    pub fn minimise(&self) {
        let mut xprop = Command::new("xprop");
        xprop.args(["-display", &self.display.name, "-id", &self.id, "-f", "_NET_WM_STATE", "32a"]);
        assert!(
            xprop.args(["-set", "_NET_WM_STATE", "_NET_WM_STATE_HIDDEN"]).status().expect(MISSING).success()
        );
    }

    /// With SIGKILL, so that it can do nothing more.
    pub fn kill(mut self) {
        self.program.0.kill().unwrap();
    }

    /// Its exit code, once it has closed by itself.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        let started = Instant::now();
        while self.is_running() {
            assert!(started.elapsed() < PATIENCE, "it does not close: {}", self.log());
            std::thread::sleep(Duration::from_millis(25));
        }
        self.program.0.wait().unwrap().code()
    }

    /// The whole screen, from the X server's own XWD file.
    pub fn screen(&self) -> RgbaImage {
        let dump = std::fs::read(self.file("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]);
        let (start, stride) = (field(0) + 12 * field(19), field(12));
        RgbaImage::from_fn(field(4), field(5), |x, y| {
            let pixel = &dump[(start + y * stride + 4 * x) as usize..];
            Rgba([pixel[2], pixel[1], pixel[0], 255])
        })
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        while !is_so(self) {
            assert!(self.is_running(), "the window closed before {what}: {}", self.log());
            assert!(started.elapsed() < PATIENCE, "waited in vain for {what}: {}", self.log());
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    /// Waits until the screen is as `is_so` wants it.
    #[track_caller]
    pub fn wait_to_see(&mut self, what: &str, is_so: impl Fn(&RgbaImage) -> bool) {
        self.wait_until(what, |window| is_so(&window.screen()));
    }

    fn file(&self, name: &str) -> PathBuf {
        self.display.files.path().join(name)
    }
}
