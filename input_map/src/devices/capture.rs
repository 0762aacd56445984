//! Waiting for the input that the player wants to bind.

use crate::{Binding, Input};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Capture {
    Off,
    Waiting,
    /// This modifier went down last. It is captured itself if it comes up before another input.
    WaitingWith(Input),
    Done(Binding),
}

impl Capture {
    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self, Self::Waiting | Self::WaitingWith(_))
    }

    /// An input went down while waiting, with these modifiers held.
    pub(crate) fn press(&mut self, input: Input, modifiers: impl Iterator<Item = Input>) {
        *self = if input.modifier().is_some() {
            Self::WaitingWith(input)
        } else {
            let mut chord = Binding::from(input);
            modifiers.for_each(|modifier| chord.add(modifier));
            Self::Done(chord)
        };
    }

    pub(crate) fn release(&mut self, input: Input) {
        if *self == Self::WaitingWith(input) {
            *self = Self::Done(input.into());
        }
    }

    /// The keyboard went away, as in Alt+Tab, so the modifier that is down was not meant for us.
    pub(crate) fn forget_modifier(&mut self) {
        if self.is_waiting() {
            *self = Self::Waiting;
        }
    }

    pub(crate) fn take(&mut self) -> Option<Binding> {
        let Self::Done(binding) = *self else {
            return None;
        };
        *self = Self::Off;
        Some(binding)
    }
}
