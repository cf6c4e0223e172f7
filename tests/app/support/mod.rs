//! Runs the program in a folder of its own.

#[cfg(target_os = "linux")]
pub mod desktop;

use std::path::PathBuf;
use std::process::{Command, Output};

use image::RgbaImage;

/// A room of 20 by 20 with a pillar east of its middle.
pub const ROOM: &str = "POLYGON ((-10 -10, 10 -10, 10 10, -10 10, -10 -10), (4 -1, 6 -1, 6 1, 4 1, 4 -1))";

/// A temporary folder that stands for both the current one and the user's home.
pub struct Folder(tempfile::TempDir);

impl Folder {
    /// It holds `room.wkt`.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("room.wkt", ROOM);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// `arguments` are split as a shell would. There is no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fogline"));
        command.args(shell_words::split(arguments).unwrap()).current_dir(&self.0);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", self.0.path());
        command.env("XDG_DATA_HOME", self.path("data"));
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "`{arguments}` failed: {}", text(&output.stderr));
        text(&output.stdout)
    }

    /// The message of a run that must exit with `code`.
    #[track_caller]
    pub fn fails(&self, code: i32, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status.code(), Some(code), "`{arguments}` said: {}", text(&output.stderr));
        text(&output.stderr)
    }

    /// The picture that `fogline render` makes with these arguments.
    #[track_caller]
    pub fn render(&self, arguments: &str) -> RgbaImage {
        self.ok(&format!("render -o picture.png {arguments}"));
        image::open(self.path("picture.png")).unwrap().into_rgba8()
    }
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
