//! Sets and counts of buttons. A *button* is a `held` or `edges` action, by its number in
//! declaration order. What a player presses on a device is an [`Input`](crate::Input).

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// The most buttons in a map.
pub(crate) const MAX_BUTTONS: usize = u64::BITS as usize;

/// A set of buttons, with button `n` at bit `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ButtonSet(u64);

impl ButtonSet {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self(u64::MAX);

    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn contains(self, button: usize) -> bool {
        (self.0 >> button) & 1 == 1
    }

    pub(crate) fn set(&mut self, button: usize, is_member: bool) {
        self.0 = (self.0 & !(1 << button)) | (u64::from(is_member) << button);
    }

    /// Its buttons, from the lowest.
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        core::iter::from_fn(move || {
            let lowest = rest.trailing_zeros() as usize;
            rest &= rest.checked_sub(1)?;
            Some(lowest)
        })
    }
}

impl FromIterator<usize> for ButtonSet {
    fn from_iter<I: IntoIterator<Item = usize>>(buttons: I) -> Self {
        let bits = buttons.into_iter().map(|button| 1 << button);
        Self(bits.fold(0, BitOr::bitor))
    }
}

impl FromIterator<Self> for ButtonSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

macro_rules! set_operation {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $bits:expr) => {
        impl $Op for ButtonSet {
            type Output = Self;

            fn $op(self, other: Self) -> Self {
                Self($bits(self.0, other.0))
            }
        }

        impl $Assign for ButtonSet {
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}
set_operation!(BitOr::bitor, BitOrAssign::bitor_assign, u64::bitor);
set_operation!(BitAnd::bitand, BitAndAssign::bitand_assign, u64::bitand);
set_operation!(Sub::sub, SubAssign::sub_assign, |a, b: u64| a & !b);

/// A count for each button.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counts(pub(crate) [u32; MAX_BUTTONS]);

impl Default for Counts {
    fn default() -> Self {
        Self([0; MAX_BUTTONS])
    }
}

impl Counts {
    pub(crate) fn add_all(&mut self, other: &Self) {
        for (mine, theirs) in self.0.iter_mut().zip(other.0) {
            *mine = mine.saturating_add(theirs);
        }
    }

    /// Adds `count(button)` to each of `buttons`.
    pub(crate) fn add(&mut self, buttons: ButtonSet, count: impl Fn(usize) -> u32) {
        for button in buttons.iter() {
            self.0[button] = self.0[button].saturating_add(count(button));
        }
    }
}

/// What holds buttons at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Held {
    pub(crate) all: ButtonSet,
    /// Those of `all` that something other than a stick or a trigger holds. They push an axis all
    /// the way.
    pub(crate) by_keys: ButtonSet,
}

impl Held {
    pub(crate) fn with(mut self, buttons: ButtonSet, by_keys: bool) -> Self {
        self.all |= buttons;
        if by_keys {
            self.by_keys |= buttons;
        }
        self
    }
}

/// Who changed what is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Player,
    /// Lost focus, a new context and the like: a release is cancelled, and a new hold is no press.
    System,
}

/// What one event or call did to the buttons. Both readers get each one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Changes {
    /// What is held afterwards.
    pub(crate) held: ButtonSet,
    pub(crate) pressed: ButtonSet,
    pub(crate) released: ButtonSet,
    /// The releases that were not the player's doing, also of the change before this one.
    pub(crate) cancelled: ButtonSet,
    /// Those that a key pushed anew. They move an axis for one step and one frame at least.
    pub(crate) key_pressed: ButtonSet,
}

impl Changes {
    pub(crate) fn between(before: Held, after: Held, cause: Cause) -> Self {
        let released = before.all - after.all;
        let mut changes = Self {
            held: after.all,
            released,
            ..Self::default()
        };
        match cause {
            Cause::Player => {
                changes.pressed = after.all - before.all;
                changes.key_pressed = after.by_keys - before.by_keys;
            }
            Cause::System => changes.cancelled = released,
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_combine_up_to_the_last_button() {
        let (a, b) = (
            ButtonSet::from_iter([0, 5, 5]),
            ButtonSet::from_iter([5, 63]),
        );
        assert!((a | b).iter().eq([0, 5, 63]));
        assert!((a & b).iter().eq([5]));
        assert!((b - a).iter().eq([63]));
    }
}
