//! Why a tape cannot be read or played.

use alloc::string::String;
use core::fmt;

use crate::spelling::excerpt;

/// Why bytes are not a [`Tape`](crate::Tape), or a map cannot play one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TapeError {
    /// The bytes do not begin as a tape does.
    NotATape,
    /// The tape is in this format, which only a later release reads.
    Version(u8),
    /// The bytes end before the list of actions does.
    Truncated,
    /// Some bytes make no sense.
    Damaged {
        /// How many steps come before them.
        after_step: u64,
        /// How many bytes are good. Past the header, those read as a tape that is cut off.
        offset: usize,
        /// What is wrong.
        cause: &'static str,
    },
    /// The map lacks this action of the tape, or has it as another kind or as frame-only.
    Action(String),
}

impl fmt::Display for TapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotATape => write!(f, "it is not a tape"),
            Self::Version(n) => write!(f, "the tape's format is {n}, and this build reads 1"),
            Self::Truncated => write!(f, "the tape is cut off inside its header"),
            Self::Damaged {
                after_step, cause, ..
            } => {
                write!(f, "the tape is damaged after step {after_step}: {cause}")
            }
            Self::Action(name) => write!(
                f,
                "the tape has the action {:?}, which this game's steps lack or have as another kind",
                excerpt(name)
            ),
        }
    }
}

impl core::error::Error for TapeError {}
