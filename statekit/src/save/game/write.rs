use std::format;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::value::RawValue;

use super::format::{FORMAT, MAX_FILE_SIZE, NEWEST_VERSION};
use super::level::Entry;
use super::replace::replacement;
use super::save_game::SaveGame;
use crate::save::error::{SaveError, SaveErrorKind};

impl SaveGame {
    /// Writes the save as JSON, and replaces the file at `path` in one step once the new one is on the disk.
    ///
    /// Whenever the game is killed, `path` holds the old save or the new one, whole. If `path` is a symbolic
    /// link, the file that it leads to is replaced. The folder must exist. This method exists on Unix and Windows; elsewhere,
    /// serialize the save and store the result.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, as on a full disk or in a read-only folder, or would be over the 256 MiB that
    /// [`read`](Self::read) takes. The old save is then left alone. Only after [`SaveErrorKind::Unsynced`] is the new
    /// one in place.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        self.write_within(path.as_ref(), MAX_FILE_SIZE)
    }

    fn write_within(&self, path: &Path, limit: u64) -> Result<(), SaveError> {
        let failed = |error: io::Error| SaveError::writing(path, SaveErrorKind::Io(error.kind()), error);
        let mut file = replacement(path).map_err(failed)?;
        let mut out = BufWriter::with_capacity(1 << 16, Limited { file: &mut file, size: 0, limit });
        let written = self.write_json(&mut out).and_then(|()| out.flush());
        let (Limited { size, .. }, _) = out.into_parts();
        if size > limit {
            let reason = format!("the save is over the limit of {} MiB", limit >> 20);
            return Err(SaveError::writing(path, SaveErrorKind::TooLarge, reason));
        }
        written.map_err(failed)?;
        // The last step of a commit, after the rename, is to sync the folder.
        let is_in_place = || Self::read(path).is_ok_and(|save| save == *self);
        file.commit().map_err(|error| if is_in_place() { SaveError::unsynced(path, &error) } else { failed(error) })
    }

    /// Gives each object one line, so that a search or a diff shows its id beside its state.
    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {NEWEST_VERSION},\n  \"levels\": {{")?;
        for (place, (name, level)) in self.levels.iter().enumerate() {
            out.write_all(if place == 0 { b"\n    " } else { b",\n    " })?;
            serde_json::to_writer(&mut *out, name)?;
            out.write_all(b": {")?;
            for (place, entry) in level.iter().enumerate() {
                out.write_all(if place == 0 { b"\n      " } else { b",\n      " })?;
                serde_json::to_writer(&mut *out, entry.id)?;
                out.write_all(b": ")?;
                serde_json::to_writer(&mut *out, &Object::of(entry)?)?;
            }
            out.write_all(if level.iter().next().is_none() { b"}" } else { b"\n    }" })?;
        }
        out.write_all(if self.levels.is_empty() { b"}\n}\n" } else { b"\n  }\n}\n" })
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Object<'a> {
    Present {
        class: &'a str,
        state: &'a RawValue,
        #[serde(skip_serializing_if = "Option::is_none")]
        fields: Option<&'a RawValue>,
    },
    Gone {
        gone: bool,
    },
}

impl<'a> Object<'a> {
    fn of(entry: Entry<'a>) -> serde_json::Result<Self> {
        if entry.is_gone() {
            return Ok(Self::Gone { gone: true });
        }
        let fields = (!entry.fields.is_empty()).then(|| serde_json::from_str(entry.fields)).transpose()?;
        Ok(Self::Present { class: entry.class, state: serde_json::from_str(entry.state)?, fields })
    }
}

struct Limited<W> {
    file: W,
    size: u64,
    limit: u64,
}

impl<W: Write> Write for Limited<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.size += bytes.len() as u64;
        if self.size > self.limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.file.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(test)]
mod tests {
    use std::{env, fs, process};

    use super::*;

    #[test]
    fn a_save_over_the_limit_is_not_written() {
        let path = env::temp_dir().join(format!("statekit-limit-{}.json", process::id()));
        SaveGame::new().write(&path).unwrap();
        let size = fs::metadata(&path).unwrap().len();
        SaveGame::new().write_within(&path, size).unwrap();

        fs::write(&path, "old").unwrap();
        let error = SaveGame::new().write_within(&path, size - 1).unwrap_err();
        assert_eq!(error.kind(), SaveErrorKind::TooLarge);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        fs::remove_file(path).unwrap();
    }
}
