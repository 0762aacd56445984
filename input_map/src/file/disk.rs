//! Reading a bounded file, and replacing one whole or not at all.

use alloc::format;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::MAX_BYTES;

/// Reads one byte past the limit at most, which is enough to know that a file is too large.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What a save would replace, which is nothing if there is no file yet.
pub(super) fn read_replaceable(path: &Path) -> io::Result<Vec<u8>> {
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
pub(super) fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Through a link, it is the target that gets replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let temporary = temporary_beside(&path);
    let write = || {
        let mut file = File::create(&temporary)?;
        if let Ok(old) = fs::metadata(&path) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(text.as_bytes())?;
        file.sync_all()
    };
    write()
        .and_then(|()| fs::rename(&temporary, &path))
        .inspect_err(|_| {
            // The first error is the one to report.
            let _ = fs::remove_file(&temporary);
        })
}

/// A name that no other thread or process is saving to.
fn temporary_beside(path: &Path) -> PathBuf {
    static SAVES: AtomicUsize = AtomicUsize::new(0);
    let save = SAVES.fetch_add(1, Ordering::Relaxed);
    path.with_file_name(format!(".bindings-{}-{save}.tmp", std::process::id()))
}
