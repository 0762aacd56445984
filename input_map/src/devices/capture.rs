//! Waiting for the input that the player wants to bind.

use crate::{Binding, Input};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Capture {
    #[default]
    Off,
    Waiting,
    /// This modifier went down last. It is captured itself if it comes up before another input.
    WaitingWith(Input),
    /// Until the game has had a frame to take it, what comes with it presses nothing either: the
    /// wheel's further notches, or the same press from a pad's mirror.
    JustDone(Binding),
    Done(Binding),
}

impl Capture {
    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self, Self::Waiting | Self::WaitingWith(_))
    }

    /// Whether it keeps inputs from the game.
    pub(crate) fn is_blocking(&self) -> bool {
        !matches!(self, Self::Off | Self::Done(_))
    }

    /// An input went down, with these modifiers held.
    pub(crate) fn press(&mut self, input: Input, modifiers: impl Iterator<Item = Input>) {
        if !self.is_waiting() {
            return;
        }
        *self = if input.modifier().is_some() {
            Self::WaitingWith(input)
        } else {
            let mut chord = Binding::from(input);
            modifiers.for_each(|modifier| chord.add(modifier));
            Self::JustDone(chord)
        };
    }

    pub(crate) fn release(&mut self, input: Input) {
        if *self == Self::WaitingWith(input) {
            *self = Self::JustDone(input.into());
        }
    }

    /// The keyboard went away, as in Alt+Tab, so the modifier that is down was not meant for us.
    pub(crate) fn forget_modifier(&mut self) {
        if self.is_waiting() {
            *self = Self::Waiting;
        }
    }

    /// Tells whether that ends the blocking.
    pub(crate) fn end_frame(&mut self) -> bool {
        let Self::JustDone(binding) = *self else {
            return false;
        };
        *self = Self::Done(binding);
        true
    }

    pub(crate) fn take(&mut self) -> Option<Binding> {
        let (Self::JustDone(binding) | Self::Done(binding)) = *self else {
            return None;
        };
        *self = Self::Off;
        Some(binding)
    }
}
