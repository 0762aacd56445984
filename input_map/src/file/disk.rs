//! Reading a bounded file, and replacing one whole or not at all.

use alloc::vec::Vec;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::report::MAX_BYTES;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Reads one byte past the limit at most, which is enough to know that a file is too large.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What a save would replace, which is nothing if there is no file yet.
pub(crate) fn read_replaceable(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the file is read-only",
        )),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        _ => read(path),
    }
}

/// Writes beside the file and renames, so that a crash leaves the old file or the new one.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = link_target(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // tempfile's own files are private to the user. This one gets the usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    // Unlike tempfile's `persist`, this works on Windows while another program reads the file.
    fs::rename(file.into_temp_path(), path)
}

/// Whether both are one file by any names, or neither is a file.
pub(super) fn is_same(a: Option<&Path>, b: Option<&Path>) -> bool {
    let resolved = |path: &Path| fs::canonicalize(path).or_else(|_| link_target(path)).ok();
    a == b || a.map(resolved) == b.map(resolved)
}

/// Where a chain of symbolic links ends. Unlike `fs::canonicalize`, it needs no file there.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            return Ok(path);
        };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}
