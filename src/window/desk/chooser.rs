//! Asks for a file: a folder's contents, and a name to type.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Key, ScrollArea, TextEdit, Ui};

/// In points.
const LIST_HEIGHT: f32 = 190.0;

pub struct Chooser {
    folder: PathBuf,
    /// Whether each is a plain file, and its name. Folders sort first.
    entries: Vec<(bool, String)>,
    name: String,
    endings: &'static [&'static str],
    is_new: bool,
}

impl Chooser {
    /// It lists the files that [fit](fits) `endings`.
    pub fn new(folder: &Path, name: String, endings: &'static [&'static str]) -> Self {
        let folder = Path::new(".").join(folder);
        let folder = folder.canonicalize().unwrap_or(folder);
        let listing = folder.read_dir().into_iter().flatten().flatten();
        let entries =
            listing.filter_map(|entry| Some((!entry.path().is_dir(), entry.file_name().into_string().ok()?)));
        let is_listed = |(is_file, name): &(bool, String)| {
            !name.starts_with('.') && (!is_file || fits(Path::new(name), endings))
        };
        let mut entries: Vec<_> = entries.filter(is_listed).collect();
        entries.extend(folder.parent().map(|_| (false, "..".to_owned())));
        entries.sort();
        Self { folder, entries, name, endings, is_new: true }
    }

    /// Whether the user has confirmed the name, by Enter or a double click.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        ui.weak(self.folder.display().to_string());
        let (mut clicked, mut is_confirmed) = (None, false);
        let list = ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT);
        list.auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            self.entries.len(),
            |ui, rows| {
                for (is_file, name) in &self.entries[rows] {
                    let label = if *is_file { name.clone() } else { format!("{name}{MAIN_SEPARATOR}") };
                    let row = ui.add(Button::selectable(*name == self.name, label).truncate());
                    is_confirmed |= *is_file && row.double_clicked();
                    clicked = clicked.take().or(row.clicked().then(|| (*is_file, name.clone())));
                }
            },
        );
        match clicked {
            Some((true, name)) => self.name = name,
            Some((false, name)) => {
                *self = Self::new(&self.folder.join(name), std::mem::take(&mut self.name), self.endings)
            }
            None => {}
        }
        let field = TextEdit::singleline(&mut self.name).hint_text("a name or a path");
        let mut field = field.desired_width(f32::INFINITY).show(ui);
        if self.is_new && !ui.is_sizing_pass() {
            let whole = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
            field.state.cursor.set_char_range(Some(whole));
            field.state.store(ui.ctx(), field.response.id);
            self.is_new = !field.response.has_focus();
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            field.response.request_focus();
        }
        is_confirmed || ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// The file that the name stands for. If it is a folder, that is shown instead.
    pub fn confirm(&mut self) -> Option<PathBuf> {
        let path = self.folder.join(self.name.trim());
        if path.is_dir() {
            *self = Self::new(&path, String::new(), self.endings);
            return None;
        }
        let here = Path::new(".").canonicalize().unwrap_or_default();
        Some(path.strip_prefix(here).unwrap_or(&path).to_owned())
    }
}

/// Whether `path` has one of `endings`, or none is asked for.
pub fn fits(path: &Path, endings: &[&str]) -> bool {
    endings.is_empty()
        || endings.iter().any(|ending| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(ending)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_folders_and_files_of_the_kind_are_listed() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("old")).unwrap();
        for name in ["a.DD2VTT", "b.png", "c.wgsl"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let listed = |endings| {
            Chooser::new(folder.path(), String::new(), endings).entries.into_iter().map(|(_, name)| name)
        };
        assert!(listed(&["dd2vtt"]).eq(["..", "old", "a.DD2VTT"]));
        assert_eq!(listed(&[]).count(), 5);
    }
}
