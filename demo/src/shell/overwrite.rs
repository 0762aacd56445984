//! Refuses a command line on which an output would overwrite an input or another output.

use std::path::{Path, PathBuf};

use crate::shell::flags::Flags;

/// Linux gives up on a chain of symbolic links at this length too.
const MAX_LINKS: usize = 40;

/// `bindings` is the file in use, whether or not a flag names it.
pub fn check(flags: &Flags, bindings: Option<&Path>) -> Result<(), String> {
    let bindings_name = match flags.bindings {
        Some(_) => "--bindings",
        None => "the bindings file",
    };
    let mut taken = vec![
        ("--replay", flags.replay.as_deref()),
        (bindings_name, bindings),
    ];
    for (flag, output) in [
        ("--record", &flags.record),
        ("--screenshot", &flags.screenshot),
        ("--report", &flags.report),
    ] {
        let Some(output) = output else { continue };
        let clash = taken
            .iter()
            .find(|(_, path)| path.is_some_and(|path| overwrites(output, path)));
        if let Some((other, _)) = clash {
            let output = output.display();
            return Err(format!("{flag} {output} is the same file as {other}"));
        }
        taken.push((flag, Some(output)));
    }
    Ok(())
}

fn overwrites(output: &Path, other: &Path) -> bool {
    match (output.metadata(), other.metadata()) {
        // Writing to a device or a pipe destroys nothing, and opening one to compare it can block.
        (Ok(a), Ok(b)) if !a.is_file() || !b.is_file() => false,
        (Ok(_), Ok(_)) => same_file::is_same_file(output, other)
            .unwrap_or_else(|_| created_at(output) == created_at(other)),
        (Err(_), Err(_)) => created_at(output) == created_at(other),
        _ => false,
    }
}

/// Where creating `path` puts the file, with every symbolic link followed, also a dangling one.
fn created_at(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    if let Some((folder, name)) = folder.zip(path.file_name()) {
        path = folder.join(name);
    }
    // Their default file systems ignore case.
    if cfg!(any(windows, target_os = "macos")) {
        path = path.to_string_lossy().to_lowercase().into();
    }
    path
}
