//! One input, or a chord of them.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::controls::keys::LEGACY_META;
use crate::controls::names;
use crate::{Code, Input, MouseButton, PadButton, ParseError};

/// What presses an action: one input, or a chord.
///
/// A chord fires when its [trigger](Self::trigger) goes down while the rest are held, and lasts
/// until any of them goes up. Of the bindings that a press completes, only the longest fire.
/// No chord spans two gamepads.
///
/// ```
/// use acron_input_map::{Binding, Code, Input};
///
/// let save: Binding = "ctrl + s".parse()?;
/// assert_eq!(save, "control-s".parse()?);
/// assert_eq!(save, Binding::chord([Input::Control, Code::KeyS.into()])?);
/// assert_eq!(save.to_string(), "Control+KeyS");
/// # Ok::<(), acron_input_map::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Binding {
    trigger: Input,
    /// Sorted, so that equal chords compare equal.
    held: [Option<Input>; Binding::MAX_INPUTS - 1],
}

impl Binding {
    /// The most inputs in a chord: all four modifiers and a key.
    pub const MAX_INPUTS: usize = crate::error::MAX_CHORD_INPUTS;

    /// A chord. Its trigger is the last input that is not a keyboard modifier, or else the last.
    ///
    /// # Errors
    /// With no inputs, more than [`MAX_INPUTS`](Self::MAX_INPUTS), or a wheel that would have to
    /// be held.
    pub fn chord(inputs: impl IntoIterator<Item = Input>) -> Result<Self, ParseError> {
        let mut inputs = inputs.into_iter().map(|input| Self::from(input).trigger);
        let mut chord = Self::from(inputs.next().ok_or(ParseError::Empty)?);
        for (count, input) in inputs.enumerate() {
            if count == chord.held.len() {
                return Err(ParseError::ChordTooLong);
            }
            chord.add(input);
        }
        if chord.held().any(|input| matches!(input, Input::Wheel(_))) {
            return Err(ParseError::HeldWheel);
        }
        Ok(chord)
    }

    /// Adds an input to a chord that has room for it.
    pub(crate) fn add(&mut self, mut input: Input) {
        if self.inputs().any(|part| part == input) {
            return;
        }
        if input.modifier().is_none() || self.trigger.modifier().is_some() {
            core::mem::swap(&mut input, &mut self.trigger);
        }
        self.held[Self::MAX_INPUTS - 2] = Some(input);
        self.held.sort_unstable_by_key(|&part| {
            (
                part.is_none(),
                part.and_then(Input::modifier).is_none(),
                part,
            )
        });
    }

    /// The input whose press fires it.
    pub fn trigger(&self) -> Input {
        self.trigger
    }

    /// Its inputs, the trigger last.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        self.held().chain([self.trigger])
    }

    pub(crate) fn held(&self) -> impl Iterator<Item = Input> + use<> {
        self.held.into_iter().map_while(|input| input)
    }

    /// Whether pressing `other` can complete this binding too.
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        self.trigger.overlaps(other.trigger)
            && self
                .held()
                .all(|part| other.held().any(|theirs| part.overlaps(theirs)))
    }

    /// Whether the same keys fire both.
    pub(crate) fn clashes(&self, other: &Self) -> bool {
        self.is_within(other) && other.is_within(self)
    }
}

impl FromStr for Binding {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut names = names::split_chord(text);
        let inputs = names.by_ref().take(Self::MAX_INPUTS).map(str::parse);
        let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
        if names.next().is_some() {
            return Err(ParseError::ChordTooLong);
        }
        Self::chord(inputs)
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.held().try_for_each(|input| write!(f, "{input}+"))?;
        write!(f, "{}", self.trigger)
    }
}

impl fmt::Debug for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Binding({self})")
    }
}

impl From<Input> for Binding {
    fn from(input: Input) -> Self {
        let trigger = if input == Input::Key(LEGACY_META) {
            Input::Meta
        } else {
            input
        };
        Self {
            trigger,
            held: Default::default(),
        }
    }
}

macro_rules! binding_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Binding {
            fn from(input: $source) -> Self {
                Input::from(input).into()
            }
        }
    )*};
}
binding_from!(Code, MouseButton, PadButton);

/// Both are stored by name, never by enum number, so that stored data outlives new variants.
#[cfg(feature = "serde")]
macro_rules! serde_by_name {
    ($($named:ty),*) => {$(
        impl serde::Serialize for $named {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $named {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let name = alloc::string::String::deserialize(deserializer)?;
                name.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
#[cfg(feature = "serde")]
serde_by_name!(Input, Binding);
