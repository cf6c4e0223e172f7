//! `fogline effect`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Subcommand;
use fogline::fog::{Control, Shader};

use super::tell;
use crate::render::{Adapter, Compiler, Offscreen, load_shader};

const STARTER: &str = include_str!("../../shaders/starter.wgsl");

#[derive(Subcommand)]
pub enum Effect {
    /// Print the built-in effects, one a line
    List,
    /// Write a commented starter. It never overwrites a file
    New {
        file: PathBuf,
        /// Start from a copy of this built-in effect
        #[arg(long, value_name = "NAME")]
        from: Option<String>,
    },
    /// Compile an effect, try it on a few pixels, and list its parameters
    Check {
        #[arg(value_name = "FILE")]
        name: String,
    },
}

impl Effect {
    pub fn run(self) -> Result<()> {
        match self {
            Self::List => Ok(Shader::built_ins()
                .try_for_each(|(name, about)| writeln!(io::stdout(), "{name:<14}{about}"))?),
            Self::New { file, from: None } => create(&file, STARTER),
            Self::New { file, from: Some(name) } => create(&file, Shader::built_in(&name)?.text()),
            Self::Check { name } => check(&name),
        }
    }
}

fn create(path: &Path, text: &str) -> Result<()> {
    let failed = || format!("{}: cannot write it", path.display());
    let mut file = match std::fs::File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{}: it exists already, and is kept", path.display())
        }
        file => file.with_context(failed)?,
    };
    file.write_all(text.as_bytes()).inspect_err(|_| drop(std::fs::remove_file(path))).with_context(failed)?;
    tell(format_args!(
        "Run `fogline --effect {}`, then edit the file and save it",
        shell_words::quote(&path.to_string_lossy())
    ));
    Ok(())
}

fn check(name: &str) -> Result<()> {
    let shader = load_shader(name)?;
    match Adapter::headless() {
        Ok(adapter) => drop(Compiler::new(&adapter, &adapter.open()?, Offscreen::FORMAT).compile(&shader)?),
        Err(_) => tell("warning: there is no graphics adapter, so the effect's speed was not tried"),
    }
    let mut out = io::stdout();
    writeln!(out, "{name}: ok")?;
    for param in shader.params().iter() {
        let takes = match &param.control {
            Control::Slider { range, .. } => format!("{}..{}", range.start(), range.end()),
            Control::Color => "colour".to_owned(),
            _ => "toggle".to_owned(),
        };
        writeln!(out, "  {}={}  ({takes}) {}", param.name, param.text(), param.label)?;
    }
    Ok(())
}
