//! Reads a user's text file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::MapError;
use super::limits::MAX_FILE_BYTES;

/// The text of a file in UTF-8, or in the encoding that its byte order mark names.
pub fn read_text(path: &Path) -> Result<String, MapError> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path)?).0.into_owned())
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, MapError> {
    let failed = |cause: String| MapError::new(&path.display().to_string(), cause);
    let unreadable = |error| failed(format!("cannot read it: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    // A pipe claims no length, so the read is capped as well.
    let claimed = file.metadata().map_or(0, |about| about.len());
    if claimed <= MAX_FILE_BYTES {
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if claimed.max(bytes.len() as u64) > MAX_FILE_BYTES {
        return Err(failed(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(bytes)
}
