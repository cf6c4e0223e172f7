//! `fogline convert`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use fogline::map::{EXTENSION, Editor, UVTT_EXTENSIONS};

use super::options::MapOptions;
use super::points::number;
use super::subject::open_map;
use super::tell;

#[derive(Args)]
pub struct Convert {
    /// A fogmap, Universal VTT, Tiled, LDtk, SVG, GeoJSON, WKT or Moving AI file
    map: PathBuf,
    /// A name that ends in .fogmap, or for Universal VTT in .dd2vtt, .uvtt or .df2vtt
    out: PathBuf,
    /// Close every leak that `fogline info` lists
    #[arg(long)]
    close_leaks: bool,
    /// The widest gap to close [default: as for `fogline info`]
    #[arg(long, value_name = "WIDTH", value_parser = number, requires = "close_leaks")]
    leak_width: Option<f64>,
    /// Replace a .fogmap that is there already, and any edits saved in it
    #[arg(long)]
    force: bool,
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
        let map = open_map(&self.map, &self.opening.for_opening())?;
        // A fogmap that is written over itself keeps its edits.
        if is_ours && !self.force && self.out.is_file() && !map.came_from(&self.out) {
            bail!(
                "{}: it exists, and may hold edits; choose another name, or add --force",
                self.out.display()
            );
        }
        let widest = self.close_leaks.then(|| self.leak_width.unwrap_or_else(|| map.leak_width()));
        let mut editor = Editor::new(map)?;
        let closed = widest.map(|widest| editor.close_leaks_up_to(widest)).transpose()?;
        if is_ours {
            editor.save(&self.out)?;
        } else {
            let notes = editor.map().export_uvtt(&self.out)?;
            notes.iter().for_each(|note| tell(format_args!("warning: {}: {note}", self.out.display())));
        }
        closed.iter().for_each(|count| tell(format_args!("Leaks closed: {count}")));
        Ok(())
    }
}
