//! What can be wrong with a key name or a setting.

use alloc::string::String;
use core::fmt;

/// All four modifiers and a key.
pub(crate) const MAX_CHORD_INPUTS: usize = 5;

/// Why a text or a list of inputs is not a [`Binding`](crate::Binding).
///
/// ```
/// let error = "Ctrl+Spcae".parse::<acron_input_map::Binding>().unwrap_err();
/// assert_eq!(error.to_string(), r#"unknown key "Spcae" (the nearest name is "Space")"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// There is no key name.
    Empty,
    /// A word names no key or button.
    #[non_exhaustive]
    UnknownKey {
        /// The word, shortened if it is long.
        word: String,
        /// The valid name that is most like it.
        nearest: &'static str,
    },
    /// A chord has more than [`Binding::MAX_INPUTS`](crate::Binding::MAX_INPUTS) inputs.
    ChordTooLong,
    /// The wheel is in a chord, and not last.
    HeldWheel,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a key name is empty"),
            Self::UnknownKey { word, nearest } => {
                write!(
                    f,
                    "unknown key \"{word}\" (the nearest name is \"{nearest}\")"
                )?;
                if !word.is_ascii() {
                    f.write_str("; name a key by what a US keyboard has in its place")?;
                }
                Ok(())
            }
            Self::ChordTooLong => write!(f, "a chord has more than {MAX_CHORD_INPUTS} keys"),
            Self::HeldWheel => f.write_str("the wheel cannot be held, so it must end its chord"),
        }
    }
}

impl core::error::Error for ParseError {}

/// A declaration or a setting that cannot be used.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SettingError {
    /// An action's key name cannot be read.
    #[non_exhaustive]
    Key {
        /// The action's name.
        action: String,
        /// What is wrong with the key name.
        error: ParseError,
    },
    /// Something does not fit. See [`Snapshot`](crate::Snapshot) for the capacities.
    #[non_exhaustive]
    Capacity {
        /// The action that went over the limit.
        action: String,
        /// What there would be too many of.
        what: &'static str,
        /// How many of them fit.
        limit: usize,
    },
    /// Two actions or two contexts have this name, leaving aside case, spaces and underscores.
    DuplicateName(String),
    /// An action was not declared, or not as the kind that is needed.
    #[non_exhaustive]
    UnknownAction {
        /// The action's name.
        action: String,
        /// The kind that is needed.
        expected: &'static str,
    },
    /// No context has this name.
    UnknownContext(String),
    /// A swap would take a key from a global action or another player, or give a context's key to a global action.
    #[non_exhaustive]
    Reserved {
        /// The binding's name.
        binding: String,
        /// The action that keeps it.
        action: String,
    },
    /// A number is outside its range.
    #[non_exhaustive]
    OutOfRange {
        /// The setting's name.
        setting: &'static str,
        /// The value given.
        value: f64,
        /// The values allowed, in words.
        allowed: &'static str,
    },
}

impl SettingError {
    pub(crate) fn reserved(binding: impl fmt::Display, action: &str) -> Self {
        let (binding, action) = (alloc::format!("{binding}"), action.into());
        Self::Reserved { binding, action }
    }

    pub(crate) fn unknown_action(action: &str, expected: &'static str) -> Self {
        Self::UnknownAction {
            action: action.into(),
            expected,
        }
    }

    pub(crate) fn unless_positive(setting: &'static str, value: f64) -> Result<(), Self> {
        if value.is_finite() && value > 0.0 {
            return Ok(());
        }
        Err(Self::OutOfRange {
            setting,
            value,
            allowed: "finite and above 0",
        })
    }
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key { action, error } => write!(f, "action \"{action}\": {error}"),
            Self::Capacity {
                action,
                what,
                limit,
            } => {
                write!(
                    f,
                    "action \"{action}\" goes over the limit of {limit} {what}"
                )
            }
            Self::DuplicateName(name) => write!(f, "\"{name}\" is declared twice"),
            Self::UnknownAction { action, expected } => {
                write!(f, "\"{action}\" is not declared as {expected}")
            }
            Self::Reserved { binding, action } => write!(f, "{binding} is kept for \"{action}\""),
            Self::UnknownContext(name) => write!(f, "no context is named \"{name}\""),
            Self::OutOfRange {
                setting,
                value,
                allowed,
            } => {
                // Most settings are `f32`, whose 1.1 would print as 1.100000023841858.
                write!(f, "{setting} is {}, but must be {allowed}", *value as f32)
            }
        }
    }
}

impl core::error::Error for SettingError {}
