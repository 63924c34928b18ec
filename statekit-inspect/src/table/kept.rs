//! Keeps a file's unsaved edits beside it, where the next run of the game finds them, and any that runs meanwhile.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::disk;
use super::history::Texts;

#[derive(Default)]
pub struct Kept {
    /// What this game has last written there or read from there.
    known: Option<Texts>,
    /// Why the edits would not outlast the game.
    pub failure: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    statekit_unsaved_edits: Texts,
}

/// `.door.toml.unsaved` for `door.toml`.
fn path_beside(file: &Path) -> PathBuf {
    file.with_file_name(OsString::from_iter([".".as_ref(), file.file_name().unwrap_or_default(), ".unsaved".as_ref()]))
}

impl Kept {
    /// The edits that are kept for this file, if they are news.
    pub fn news(&mut self, file: &Path) -> Option<Texts> {
        let path = path_beside(file);
        let bytes = fs::read(&path).ok().filter(|_| self.failure.is_none())?;
        match serde_json::from_slice(&bytes) {
            Ok(Stored { statekit_unsaved_edits: texts }) => {
                (self.known.replace(texts.clone()).as_ref() != Some(&texts)).then_some(texts)
            }
            Err(error) => {
                self.failure = Some(format!("cannot read the unsaved edits in `{}`: {error}", path.display()));
                None
            }
        }
    }

    /// Takes `None` once nothing is unsaved.
    pub fn keep(&mut self, file: &Path, texts: Option<Texts>) {
        if texts == self.known {
            return;
        }
        let path = path_beside(file);
        let outcome = match texts.clone() {
            Some(texts) => serde_json::to_string(&Stored { statekit_unsaved_edits: texts })
                .map_err(io::Error::from)
                .and_then(|text| disk::write(&path, &text)),
            None => fs::remove_file(&path)
                .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) }),
        };
        self.failure = outcome.err().map(|error| {
            format!("cannot write `{}`: {error}. Unsaved edits last only as long as the game runs", path.display())
        });
        self.known = texts;
    }
}
