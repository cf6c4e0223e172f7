//! Reads files up to a limit, and writes them so that a crash or a full disk never leaves half of one.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// Why a text file could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ReadError {
    pub(crate) file: String,
    pub(crate) cause: String,
}

/// The text of a file in UTF-8, or in the encoding that its byte order mark names.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    let failed =
        |error| ReadError { file: path.display().to_string(), cause: format!("cannot read it: {error}") };
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path).map_err(failed)?).0.into_owned())
}

/// A whole file, unless it has more than [`MAX_FILE_BYTES`].
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (fs::File::open(path)?, Vec::new());
    // A pipe claims no length, so the read is capped as well.
    let claimed = file.metadata().map_or(0, |about| about.len());
    if claimed <= MAX_FILE_BYTES {
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    }
    if claimed.max(bytes.len() as u64) > MAX_FILE_BYTES {
        let cause = format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// Whether both paths lead to one file that exists.
pub fn are_same(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}

/// Replaces the file at `path` with `bytes`, all at once or not at all.
///
/// An existing file keeps its permissions, and a symbolic link stays a link to the new content.
/// A read-only file is refused. What is no plain file, such as `/dev/stdout`, is written in place.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let path = path.as_ref();
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let permissions = old.map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // Opened here, since `tempfile` would make a file that only its owner can read.
    let create = |name: &Path| fs::File::create_new(name);
    let mut draft = tempfile::Builder::new().prefix(".fogline-").make_in(folder_of(&target), create)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(bytes.as_ref())?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

/// The folder that holds the file at `path`.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
