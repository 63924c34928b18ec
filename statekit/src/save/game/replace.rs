//! Replaces a file in one step.

use std::path::{Path, PathBuf};
use std::{fs, io};

use atomic_write_file::AtomicWriteFile;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A file that takes the place of the one that `path` leads to, once it is committed.
pub fn replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    file_behind(path).and_then(AtomicWriteFile::open)
}

/// Follows links, also to a file that is yet to be made.
fn file_behind(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.with_file_name("").join(target),
            Err(_) if path.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links lead in a ring"))
}
