//! The player's name and each name's best scores, in a file that several windows can share.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fogline::files::{read_bytes, write_atomically};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const NAMELESS: &str = "Player";

/// What every version of the file has.
#[derive(Deserialize)]
struct Header {
    fogline_scores: u32,
}

#[derive(Default, Deserialize, Serialize)]
struct Table {
    fogline_scores: u32,
    /// The name that was last used.
    player: String,
    /// By name, then by game.
    best: BTreeMap<String, BTreeMap<String, u64>>,
    /// Whatever else the file holds is kept.
    #[serde(flatten)]
    other: serde_json::Map<String, serde_json::Value>,
}

impl Table {
    fn read(path: &Path) -> Result<Self> {
        let bytes = match read_bytes(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            bytes => bytes?,
        };
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!is_garbled, "its text is not UTF-8");
        let Header { fogline_scores: version } = serde_json::from_str(&text).context("it is damaged")?;
        ensure!(version <= VERSION, "it is version {version}, from a newer fogline");
        serde_json::from_str(&text).context("it is damaged")
    }

    /// Says whether `points` beat the best so far.
    fn raise(&mut self, name: &str, game: &str, points: u64) -> bool {
        let is_best = points > self.best.get(name).and_then(|games| games.get(game)).copied().unwrap_or(0);
        if is_best {
            self.best.entry(name.to_owned()).or_default().insert(game.to_owned(), points);
        }
        is_best
    }
}

pub struct Scores {
    /// As typed.
    pub player: String,
    /// Why the file is not being kept up to date. Scores then last until the window closes.
    pub trouble: Option<String>,
    path: Option<PathBuf>,
    table: Table,
}

impl Scores {
    /// It writes nothing until there is something to keep.
    pub fn open(folder: Option<PathBuf>) -> Self {
        let path = folder.map(|folder| folder.join("scores.json"));
        let mut scores = Self { player: String::new(), trouble: None, path, table: Table::default() };
        scores.attempt(|scores, path| Table::read(path).map(|table| scores.table = table));
        scores.player.clone_from(&scores.table.player);
        scores
    }

    pub fn name(&self) -> &str {
        Some(self.player.trim()).filter(|name| !name.is_empty()).unwrap_or(NAMELESS)
    }

    /// Each name's best in `game`, from the highest down.
    pub fn ranking(&self, game: &str) -> Vec<(&str, u64)> {
        let bests =
            self.table.best.iter().filter_map(|(name, games)| Some((name.as_str(), *games.get(game)?)));
        let mut ranking: Vec<_> = bests.collect();
        ranking.sort_by_key(|&(_, points)| std::cmp::Reverse(points));
        ranking
    }

    /// Keeps `points` if they are the player's best, and says whether they are.
    pub fn record(&mut self, game: &str, points: u64) -> bool {
        let name = self.name().to_owned();
        let is_best = self.table.raise(&name, game, points);
        if is_best {
            self.attempt(Self::save);
        }
        is_best
    }

    /// Remembers the name for the next run.
    pub fn keep_name(&mut self) {
        if self.player != self.table.player {
            self.attempt(Self::save);
        }
    }

    /// The file is read again first, so that another window's scores stay and a bad file is left alone.
    fn save(&mut self, path: &Path) -> Result<()> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let lock = File::create(path.with_extension("lock"))?;
        lock.lock()?;
        let mut table = Table { fogline_scores: VERSION, player: self.player.clone(), ..Table::read(path)? };
        for (name, games) in &self.table.best {
            for (game, &points) in games {
                table.raise(name, game, points);
            }
        }
        write_atomically(path, serde_json::to_string_pretty(&table)? + "\n")?;
        self.table = table;
        Ok(())
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Self, &Path) -> Result<()>) {
        let path = self.path.clone().context("there is no data folder");
        let outcome = path.and_then(|path| {
            work(self, &path).with_context(|| format!("{} is left as it is", path.display()))
        });
        self.trouble = outcome.err().map(|error| format!("Scores are not being saved: {error:#}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../../../tests/fixtures/scores-1.json");

    fn holding(text: &str) -> (tempfile::TempDir, PathBuf, Scores) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        fs::write(&path, text).unwrap();
        let scores = Scores::open(Some(folder.path().into()));
        (folder, path, scores)
    }

    #[test]
    fn a_file_of_version_1_is_read_and_only_a_better_score_changes_it() {
        let (_folder, path, mut scores) = holding(VERSION_1);
        assert_eq!((scores.name(), scores.ranking("runner")), ("Zoë", vec![("Zoë", 250), ("Ada", 120)]));
        assert_eq!([250, 260, 10].map(|points| scores.record("runner", points)), [false, true, false]);
        assert_eq!(fs::read_to_string(path).unwrap(), VERSION_1.replace("250", "260"));
    }

    #[test]
    fn a_file_that_notepad_has_saved_reads_the_same() {
        let (_folder, _, scores) = holding(&format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n")));
        assert_eq!(scores.ranking("runner"), [("Zoë", 250), ("Ada", 120)]);
    }

    #[test]
    fn two_windows_keep_each_others_scores() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Scores::open(Some(folder.path().join("not/there/yet")));
        let (mut first, mut second) = (open(), open());
        second.player = " Bo ".into();
        assert!(first.record("swing", 7) && second.record("swing", 9));
        assert_eq!((open().name(), open().ranking("swing")), ("Bo", vec![("Bo", 9), ("Player", 7)]));
    }

    #[test]
    fn fields_that_it_does_not_know_are_kept() {
        let (_folder, path, mut scores) =
            holding(&VERSION_1.replace("\"player\"", "\"medals\": 3, \"player\""));
        assert!(scores.record("bingo", 1) && fs::read_to_string(path).unwrap().contains("\"medals\": 3"));
    }

    #[test]
    fn a_damaged_or_newer_file_is_never_overwritten() {
        for (text, cause) in
            [(&VERSION_1[..90], "damaged"), ("", "damaged"), (r#"{"fogline_scores":2}"#, "newer")]
        {
            let (_folder, path, mut scores) = holding(text);
            assert!(scores.record("runner", 900) && scores.trouble.as_ref().unwrap().contains(cause));
            assert_eq!(
                (fs::read_to_string(&path).unwrap().as_str(), scores.ranking("runner").len()),
                (text, 1)
            );

            fs::write(&path, VERSION_1).unwrap();
            assert!(scores.record("swing", 1) && scores.trouble.is_none());
            assert_eq!(
                scores.ranking("runner"),
                [("Player", 900), ("Zoë", 250), ("Ada", 120)],
                "once it is mended"
            );
        }
    }
}
