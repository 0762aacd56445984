//! The errors and warnings of loading and saving.

use alloc::string::String;
use core::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::spelling::excerpt;
use crate::{Binding, Input, ParseError};

/// The newest and the largest file that loads.
pub(super) const VERSION: u64 = 1;
pub(super) const MAX_BYTES: usize = 1 << 20;

/// Why a bindings file was not loaded or not saved. Its message is one line, fit for a player.
#[derive(Debug)]
pub struct FileError {
    kind: FileErrorKind,
    path: Option<PathBuf>,
    line: Option<usize>,
    saving: bool,
}

/// The cause of a [`FileError`].
#[derive(Debug)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The file cannot be read or written.
    Io(io::Error),
    /// It is over 1 MiB.
    TooLarge,
    /// It has this version, which is newer than this build reads.
    NewerVersion(u64),
    /// It is in an encoding other than UTF-8 or marked UTF-16, and not only in its comments.
    NotUtf8,
    /// It is not TOML, or not laid out as a bindings file. The text says how.
    Malformed(String),
    /// A key name cannot be read.
    Key(ParseError),
    /// Since the file was last loaded or saved, this action has been changed both there and in the game.
    EditConflict(String),
}

impl FileErrorKind {
    pub(super) fn at(self, line: usize) -> FileError {
        FileError::new(self, Some(line))
    }
}

impl FileError {
    pub(super) fn new(kind: FileErrorKind, line: Option<usize>) -> Self {
        Self {
            kind,
            path: None,
            line,
            saving: false,
        }
    }

    pub(crate) fn io(error: io::Error) -> Self {
        Self::new(FileErrorKind::Io(error), None)
    }

    pub(super) fn malformed(line: usize, how: String) -> Self {
        FileErrorKind::Malformed(how).at(line)
    }

    pub(crate) fn in_file(self, path: &Path, saving: bool) -> Self {
        Self {
            path: Some(path.into()),
            saving,
            ..self
        }
    }

    /// The cause.
    pub fn kind(&self) -> &FileErrorKind {
        &self.kind
    }

    /// The line that is at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Whether there is no such file, as at a game's first start.
    pub fn is_not_found(&self) -> bool {
        matches!(&self.kind, FileErrorKind::Io(error) if error.kind() == io::ErrorKind::NotFound)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            let verb = if self.saving { "save" } else { "load" };
            write!(f, "cannot {verb} {}: ", path.display())?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        match &self.kind {
            FileErrorKind::Io(error) => error.fmt(f),
            FileErrorKind::TooLarge => write!(
                f,
                "the file is over the limit of 1 MiB ({MAX_BYTES} bytes) for bindings"
            ),
            FileErrorKind::NewerVersion(version) => write!(
                f,
                "the file is version {version}, and this game reads up to version {VERSION}"
            ),
            FileErrorKind::NotUtf8 => {
                f.write_str("the text cannot be read (save the file as UTF-8)")
            }
            FileErrorKind::Malformed(how) => f.write_str(how),
            FileErrorKind::Key(empty @ ParseError::Empty) => {
                write!(f, "{empty} (for no key, write [])")
            }
            FileErrorKind::Key(error) => error.fmt(f),
            FileErrorKind::EditConflict(action) => write!(
                f,
                "\"{action}\" was changed both in the file and in the game \
                 (delete the line, or load the file again)"
            ),
        }
    }
}

impl core::error::Error for FileError {}

/// Something to tell the player about a bindings file that did load.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The file names an action that this build lacks. The entry survives a save.
    #[non_exhaustive]
    UnknownAction {
        /// Its line, from 1.
        line: usize,
        /// The name in the file.
        name: String,
        /// An action's name that it may be a misspelling of.
        nearest: Option<String>,
    },
    /// The file has a section for a player that this game lacks. It survives a save.
    #[non_exhaustive]
    UnknownPlayer {
        /// Its line, from 1.
        line: usize,
        /// What follows `player.` in its heading.
        name: String,
    },
    /// An action that the file leaves out lost a default binding, which the file gives to another.
    #[non_exhaustive]
    DefaultTaken {
        /// The action that lost it.
        action: String,
        /// The binding.
        binding: Binding,
        /// The action that has it.
        taken_by: String,
    },
    /// The file gives two actions one binding. Both keep it.
    #[non_exhaustive]
    SharedBinding {
        /// The binding.
        binding: Binding,
        /// The two actions.
        actions: [String; 2],
    },
    /// Players share the keyboard in named sets, and the file gives a key to a gamepad's seat.
    #[non_exhaustive]
    KeyWithoutKeyboard {
        /// The binding, which does nothing.
        binding: Binding,
        /// The action that has it.
        action: String,
    },
    /// The file has a key name, such as `mouse2`, that other games read differently.
    #[non_exhaustive]
    AmbiguousKey {
        /// Its line, from 1.
        line: usize,
        /// The name in the file.
        name: String,
        /// What it was bound as.
        taken_as: Input,
        /// What other games mean by it.
        elsewhere: Input,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownAction {
                line,
                name,
                nearest,
            } => {
                let name = excerpt(name);
                write!(f, "line {line}: this game has no action \"{name}\" to bind")?;
                nearest
                    .iter()
                    .try_for_each(|nearest| write!(f, " (the nearest name is \"{nearest}\")"))
            }
            Self::UnknownPlayer { line, name } => {
                let name = excerpt(name);
                write!(f, "line {line}: this game has no player \"{name}\"")
            }
            Self::DefaultTaken {
                action,
                binding,
                taken_by,
            } => write!(
                f,
                "conflict: \"{action}\" loses its default {binding}, which is bound to \"{taken_by}\""
            ),
            Self::SharedBinding {
                binding,
                actions: [first, second],
            } => write!(
                f,
                "conflict: {binding} is bound to both \"{first}\" and \"{second}\""
            ),
            Self::KeyWithoutKeyboard { binding, action } => write!(
                f,
                "{binding} does nothing for \"{action}\" in a gamepad's section \
                 (move it to the section of a set of keys)"
            ),
            Self::AmbiguousKey {
                line,
                name,
                taken_as,
                elsewhere,
            } => write!(
                f,
                "line {line}: \"{name}\" is taken as {taken_as}, but some games mean {elsewhere} \
                 (write \"{taken_as}\" or \"{elsewhere}\")"
            ),
        }
    }
}
