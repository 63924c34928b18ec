//! Reads and replaces a table's file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::Arc;

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;

pub const MAX_BYTES: usize = 1 << 20;
pub const TOO_LARGE: &str = "larger than 1 MiB, which is the most that the editor takes";

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "message", rename_all = "lowercase")]
pub enum Problem {
    Broken(String),
    Missing(String),
    Conflict(String),
    /// The game has been built anew, and does not take the edits that were kept.
    Misfit(String),
}

impl Problem {
    pub fn broken(path: &Path, reason: impl std::fmt::Display) -> Self {
        Self::Broken(format!("cannot read `{}`: {reason}", path.display()))
    }

    pub fn message(&self) -> &str {
        let (Self::Broken(message) | Self::Missing(message) | Self::Conflict(message) | Self::Misfit(message)) = self;
        message
    }
}

/// The text keeps its byte-order mark.
pub fn read(path: &Path) -> Result<Arc<str>, Problem> {
    let bytes = read_bytes(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Problem::Missing(format!("there is no file `{}`", path.display())),
        _ => Problem::broken(path, error),
    })?;
    if bytes.len() > MAX_BYTES {
        return Err(Problem::broken(path, format_args!("it is {TOO_LARGE}")));
    }
    // UTF-16 with no byte-order mark passes for UTF-8, but for its zeros.
    let text = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0'));
    text.map(Arc::from).ok_or_else(|| Problem::broken(path, "it is not UTF-8 text; save it as UTF-8"))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for a writer.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces the file in one step, with its permissions. `path` must not be a link, or the link itself is replaced.
pub fn write(path: &Path, text: &str) -> io::Result<()> {
    // The system would let it be replaced, since only its folder is written.
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}
