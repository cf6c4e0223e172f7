//! The command line: one file a subcommand, each a thin caller of the rest.

mod bench;
mod convert;
mod effect;
mod info;
mod open;
mod options;
mod points;
mod progress;
mod render;
mod see;
mod serve;
mod subject;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "Examples:
  fogline                                     walk round the sandbox
  fogline menu                                choose a game
  fogline dungeon.dd2vtt                      open a map
  fogline see level.wkt --at 3,4 --range 20   print what an eye sees
  fogline render crowd -o crowd.gif --frames 120 --size 640x360
  fogline bench level.wkt --viewers 1,100,1000 --range 20
  fogline effect new mine.wgsl && fogline --effect mine.wgsl";

/// Exact 2D line of sight and GPU fog of war. With no command, opens the window.
#[derive(Parser)]
#[command(name = "fogline", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    open: open::Open,
}

#[derive(Subcommand)]
enum Command {
    /// Open the start screen, which lists the games and the best scores
    Menu(open::Open),
    /// Print visibility polygons, on the CPU alone
    See(see::See),
    /// Draw a map or a scene to a .png or an animated .gif, with no window
    Render(render::Render),
    /// Measure vision-mask throughput
    Bench(bench::Bench),
    /// Say what was read from a map, by which rule, and where sight may leak
    Info(info::Info),
    /// Write a map as .fogmap, or as Universal VTT
    Convert(convert::Convert),
    /// Host duels and co-op shooters over WebSockets
    Serve(serve::Serve),
    /// List, start and check WGSL effects
    #[command(subcommand)]
    Effect(effect::Effect),
    /// Print a shell's completions for this program
    Completions { shell: clap_complete::Shell },
}

pub fn run() -> ExitCode {
    let Arguments { command, open } = Arguments::parse();
    let outcome = match command {
        None => open.run(false),
        Some(Command::Menu(open)) => open.run(true),
        Some(Command::See(see)) => see.run(),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::Info(info)) => info.run(),
        Some(Command::Convert(convert)) => convert.run(),
        Some(Command::Serve(serve)) => serve.run(),
        Some(Command::Effect(effect)) => effect.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "fogline", &mut script);
            io::stdout().write_all(&script).map_err(Into::into)
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has seen enough.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            tell(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").unwrap_or_default();
}
