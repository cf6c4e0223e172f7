//! Notices when a file has been saved.
//!
//! It looks at the path, not at the file that was there, so it follows saves by rename, deletion and
//! return, links, and folders that are replaced, on any file system.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

/// An editor that truncates first or saves twice is done within this.
const SETTLING: Duration = Duration::from_millis(20);

/// When it was made, when it was written, and its length.
type Stamp = Option<(Option<SystemTime>, Option<SystemTime>, u64)>;

pub struct Watch {
    path: PathBuf,
    stamp: Stamp,
    changed_at: Option<Instant>,
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        let mut watch = Self { path, stamp: None, changed_at: None };
        watch.stamp = watch.look();
        watch
    }

    /// True once for each change, when the file has been still for a moment.
    pub fn has_changed(&mut self) -> bool {
        let stamp = self.look();
        if std::mem::replace(&mut self.stamp, stamp) != stamp {
            self.changed_at = Some(Instant::now());
        }
        self.changed_at.take_if(|moment| moment.elapsed() >= SETTLING).is_some()
    }

    fn look(&self) -> Stamp {
        self.path.metadata().ok().map(|about| (about.created().ok(), about.modified().ok(), about.len()))
    }
}
