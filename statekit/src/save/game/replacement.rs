//! Replaces a file in one step, through a temporary file in its folder.

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::Path;

use fs4::FileExt;
use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".statekit-";
const SUFFIX: &str = ".tmp";

/// A file that is to take the place of another. It is removed if it is dropped before that.
pub struct Replacement<'a> {
    /// Locked for as long as this process has it, which tells it from one that a killed writer left.
    temporary: NamedTempFile,
    path: &'a Path,
}

impl<'a> Replacement<'a> {
    pub fn begin(path: &'a Path) -> io::Result<Self> {
        remove_abandoned(folder_of(path));
        loop {
            let temporary = create_for(path, Builder::new().prefix(PREFIX).suffix(SUFFIX))?;
            // On a file system with no locks, nobody can take the file for abandoned either.
            _ = FileExt::lock(temporary.as_file());
            // Another writer may have removed it just before it was locked.
            if temporary.path().try_exists()? {
                return Ok(Self { temporary, path });
            }
        }
    }

    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    /// After an error the old file is in place.
    pub fn commit(self) -> io::Result<()> {
        self.file().sync_all()?;
        self.temporary.persist(self.path).map(drop).map_err(|failure| failure.error)
    }
}

/// Makes a replacement outlast a power cut. Windows has no call for that.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder_of(path))?.sync_all() } else { Ok(()) }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Errors are passed over: they are no reason to lose a save.
fn remove_abandoned(folder: &Path) {
    let is_temporary = |entry: &DirEntry| {
        entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_temporary) {
        if let Ok(file) = File::open(entry.path())
            && FileExt::try_lock_shared(&file).is_ok()
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Nobody can open the new file who cannot open the one at `path`, or the one that a link there leads to.
#[cfg(unix)]
fn create_for(path: &Path, builder: &mut Builder<'_, '_>) -> io::Result<NamedTempFile> {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let old = fs::metadata(path);
    if old.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
        // What any new file gets, less the umask. Otherwise it starts as its owner's alone, and stays so on an error.
        builder.permissions(Permissions::from_mode(0o666));
    }
    let temporary = builder.tempfile_in(folder_of(path))?;
    if let Ok(old) = old {
        let file = temporary.as_file();
        let has_same_group = fchown(file, None, Some(old.gid())).is_ok();
        let kept_bits = if has_same_group { 0o777 } else { 0o707 };
        _ = file.set_permissions(Permissions::from_mode(old.mode() & kept_bits));
        _ = fchown(file, Some(old.uid()), None);
    }
    Ok(temporary)
}

#[cfg(windows)]
fn create_for(path: &Path, builder: &mut Builder<'_, '_>) -> io::Result<NamedTempFile> {
    builder.tempfile_in(folder_of(path))
}
