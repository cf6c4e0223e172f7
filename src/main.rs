//! The fogline sandbox and command line, built on the library's public interface alone.

mod cli;
mod games;
mod net;
mod profile;
mod render;
mod scene;
mod window;

fn main() -> std::process::ExitCode {
    cli::run()
}
