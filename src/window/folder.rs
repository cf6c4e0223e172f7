//! The program's own folder, for scores and recovery copies.

use std::path::PathBuf;

/// Where fogline keeps what it saves for the user unasked, if the user has such a place.
pub fn data_folder() -> Option<PathBuf> {
    let named = |variable| std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let in_home = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    let base = named("XDG_DATA_HOME").or_else(|| named("APPDATA"));
    Some(base.or_else(|| Some(std::env::home_dir()?.join(in_home)))?.join("fogline"))
}
