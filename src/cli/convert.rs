//! `fogline convert`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use fogline::map::{EXTENSION, Editor, UVTT_EXTENSIONS};

use super::options::MapOptions;
use super::subject::open_map;
use super::tell;

#[derive(Args)]
pub struct Convert {
    map: PathBuf,
    /// A name that ends in .fogmap, or for Universal VTT in .dd2vtt, .uvtt or .df2vtt
    out: PathBuf,
    /// Close every leak that `fogline info` lists
    #[arg(long)]
    close_leaks: bool,
    #[command(flatten)]
    opening: MapOptions,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let is_ours = match self.out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some(EXTENSION) => true,
            Some(ending) if UVTT_EXTENSIONS.contains(&ending) => false,
            _ => {
                bail!("{}: the name must end in .{EXTENSION}, .dd2vtt, .uvtt or .df2vtt", self.out.display())
            }
        };
        let mut editor = Editor::new(open_map(&self.map, &self.opening.for_opening())?)?;
        if self.close_leaks {
            tell(format_args!("Leaks closed: {}", editor.close_all_leaks()?));
        }
        if is_ours {
            return Ok(editor.save(&self.out)?);
        }
        let notes = editor.map().export_uvtt(&self.out)?;
        notes.iter().for_each(|note| tell(format_args!("warning: {}: {note}", self.out.display())));
        Ok(())
    }
}
