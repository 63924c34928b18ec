use std::format;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::prelude::rust_2024::*;

use super::diagnose::{diagnose_encoding, diagnose_json};
use super::format::MAX_FILE_SIZE;
use super::parse::parse_file;
use super::save_game::SaveGame;
use crate::save::error::{SaveError, SaveErrorKind};
use crate::save::text::without_byte_order_mark;

impl SaveGame {
    /// Reads a save from its file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is over 256 MiB, is not a save, is cut off or damaged, or has a newer format
    /// version. Each has its own [`SaveErrorKind`], and the message names the path.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let path = path.as_ref();
        let Some(bytes) = contents(path).map_err(|error| SaveError::unreadable(path, &error))? else {
            let reason = format!("the file is over the limit of {} MiB", MAX_FILE_SIZE >> 20);
            return Err(SaveError::reading(path, SaveErrorKind::TooLarge, reason));
        };
        let bytes = without_byte_order_mark(&bytes);
        let save = match str::from_utf8(bytes) {
            Ok(json) => parse_file(json).map_err(|error| diagnose_json(json, &error)),
            Err(error) => Err(diagnose_encoding(bytes, error)),
        };
        save.map_err(|(kind, reason)| SaveError::reading(path, kind, reason))
    }
}

/// `None` if the file is too large.
fn contents(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_FILE_SIZE {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(size as usize);
    // A pipe has no size to ask for.
    let size = file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
    Ok((size as u64 <= MAX_FILE_SIZE).then_some(bytes))
}
