//! Reads a user's text file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::MapError;

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// The text of a file in UTF-8, or in the encoding that its byte order mark names.
pub fn read_text(path: &Path) -> Result<String, MapError> {
    let failed = |cause: String| MapError::new(&path.display().to_string(), cause);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| failed(format!("cannot read it: {error}")))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(failed(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
