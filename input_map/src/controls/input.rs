//! The things on a device that can be pressed.

use keyboard_types::Code;

use crate::controls::keys::LEGACY_META;

/// One thing that can be pressed: a key, a button, a notch of the wheel, or a stick's direction.
///
/// It parses from most names that people and other engines use, and prints as the one name that
/// bindings files are saved with.
///
/// ```
/// use acron_input_map::{Code, Input};
///
/// for name in ["lshift", "Left Shift", "SHIFT_LEFT"] {
///     assert_eq!(name.parse(), Ok(Input::Key(Code::ShiftLeft)));
/// }
/// assert_eq!("mouse2".parse::<Input>()?.to_string(), "MouseMiddle");
/// # Ok::<(), acron_input_map::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Input {
    /// Either Control key.
    Control,
    /// Either Shift key.
    Shift,
    /// Either Alt or Option key.
    Alt,
    /// Either Windows, Command or Super key.
    Meta,
    /// A position on the keyboard, whatever the layout prints there.
    Key(Code),
    /// A mouse button.
    Mouse(MouseButton),
    /// One notch of the wheel: a press and a release at once.
    Wheel(Direction),
    /// A gamepad's button or trigger.
    Pad(PadButton),
    /// The left stick pushed one way.
    LeftStick(Direction),
    /// The right stick pushed one way.
    RightStick(Direction),
}

/// A button on the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MouseButton {
    /// The primary button.
    Left,
    /// The wheel, pressed.
    Middle,
    /// The secondary button.
    Right,
    /// The rear side button.
    Back,
    /// The front side button.
    Forward,
    /// Any other, by the platform's number for it.
    Other(u16),
}

/// A button on a gamepad, by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PadButton {
    /// The lower face button: A on Xbox, cross on PlayStation.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The upper face button.
    North,
    /// The fifth face button of a six-button pad.
    C,
    /// The sixth face button of a six-button pad.
    Z,
    /// The left bumper.
    LeftShoulder,
    /// The right bumper.
    RightShoulder,
    /// The left trigger. It gives an axis its full travel.
    LeftTrigger,
    /// The right trigger. It gives an axis its full travel.
    RightTrigger,
    /// The left stick, clicked.
    LeftStickClick,
    /// The right stick, clicked.
    RightStickClick,
    /// Select, Back, View or Share.
    Select,
    /// Start, Menu or Options.
    Start,
    /// The maker's logo.
    Guide,
    /// One way on the directional pad.
    DPad(Direction),
}

/// One way of a stick, a directional pad or the wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Negative x.
    Left,
    /// Positive x.
    Right,
    /// Negative y.
    Down,
    /// Positive y.
    Up,
}

impl Direction {
    pub(crate) fn to_vector(self) -> [f32; 2] {
        match self {
            Self::Left => [-1.0, 0.0],
            Self::Right => [1.0, 0.0],
            Self::Down => [0.0, -1.0],
            Self::Up => [0.0, 1.0],
        }
    }
}

impl Input {
    /// The either-side modifier that this is, or is one side of.
    pub(crate) fn modifier(self) -> Option<Self> {
        match self {
            Self::Control | Self::Key(Code::ControlLeft | Code::ControlRight) => {
                Some(Self::Control)
            }
            Self::Shift | Self::Key(Code::ShiftLeft | Code::ShiftRight) => Some(Self::Shift),
            Self::Alt | Self::Key(Code::AltLeft | Code::AltRight) => Some(Self::Alt),
            Self::Meta | Self::Key(Code::MetaLeft | Code::MetaRight | LEGACY_META) => {
                Some(Self::Meta)
            }
            _ => None,
        }
    }

    /// Whether pressing `pressed` counts as pressing this.
    pub(crate) fn includes(self, pressed: Self) -> bool {
        self == pressed || pressed.modifier() == Some(self)
    }

    /// Whether one key can count as both.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.includes(other) || other.includes(self)
    }

    /// Whether it has positions between up and down.
    pub(crate) fn is_analog(self) -> bool {
        self.is_trigger() || matches!(self, Self::LeftStick(_) | Self::RightStick(_))
    }

    /// Whether it is one of a gamepad's two analog triggers.
    pub(crate) fn is_trigger(self) -> bool {
        matches!(
            self,
            Self::Pad(PadButton::LeftTrigger | PadButton::RightTrigger)
        )
    }

    /// Whether it is on a gamepad, and not on the keyboard or the mouse.
    pub fn is_on_pad(self) -> bool {
        matches!(
            self,
            Self::Pad(_) | Self::LeftStick(_) | Self::RightStick(_)
        )
    }
}

impl From<Code> for Input {
    fn from(code: Code) -> Self {
        Self::Key(code)
    }
}

impl From<MouseButton> for Input {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Input {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}
