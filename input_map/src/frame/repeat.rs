//! Auto-repeat for menus.

use core::iter::{RepeatN, repeat_n};

use crate::controls::vector::nanoseconds;
use crate::{Action, Direction, FrameInput, SettingError, TimeSpan};

/// A repeat this near counts as due, since frame times are rounded: 48 of 1/120 s fall short of 0.4 s.
const SLACK_NANOS: u64 = 1_000;
/// The shortest delay or period, which bounds the repeats in a frame.
const MIN_NANOS: u64 = 1_000_000;
/// A longer frame is a stall. The player could not see a menu move in it, so it repeats once at most.
const STALL_NANOS: u64 = 100_000_000;

/// Repeats a held action in frames, as a keyboard does: once for the press, again after a delay,
/// and then once a period. Keep one for each action or axis.
///
/// ```
/// use acron_input_map::{AutoRepeat, InputMap};
///
/// let mut input = InputMap::builder().held("next", &["Down"]).build()?;
/// let mut repeat = AutoRepeat::new(0.3, 0.2)?;
///
/// input.press("next");
/// let moves = [0.1; 7].map(|dt| repeat.tick(&input.take_frame(), "next", dt));
/// assert_eq!(moves, [1, 0, 0, 1, 0, 1, 0]);
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AutoRepeat {
    /// In nanoseconds, like `period` and `left`.
    pub(crate) delay: u64,
    pub(crate) period: u64,
    /// The time to the next repeat, while something is held.
    pub(crate) left: Option<u64>,
    /// The way that a stick was last pushed.
    pub(crate) direction: Direction,
}

impl Default for AutoRepeat {
    /// A delay of 0.4 s and a period of 0.1 s.
    fn default() -> Self {
        Self {
            delay: 400_000_000,
            period: 100_000_000,
            left: None,
            direction: Direction::Down,
        }
    }
}

impl AutoRepeat {
    /// With the time from a press to its first repeat, and the time between repeats.
    ///
    /// # Errors
    /// Unless both are finite and at least 1 ms.
    pub fn new(delay: impl TimeSpan, period: impl TimeSpan) -> Result<Self, SettingError> {
        let checked = |setting, seconds: f64| match nanoseconds(seconds) {
            nanos @ MIN_NANOS.. => Ok(nanos),
            _ => Err(SettingError::OutOfRange {
                setting,
                value: seconds,
                allowed: "finite and at least 0.001 s",
            }),
        };
        Ok(Self {
            delay: checked("the delay", delay.seconds_f64())?,
            period: checked("the period", period.seconds_f64())?,
            ..Self::default()
        })
    }

    /// How often to act in this frame, which took `dt`: its presses and the repeats that are due.
    ///
    /// A hold that began with no press, as before a menu opened, does not repeat. A frame of over
    /// 0.1 s repeats once at most, and one whose time is negative, infinite or NaN counts for nothing.
    #[must_use = "no later frame gives these repeats"]
    #[track_caller]
    pub fn tick<A: Action>(&mut self, frame: &FrameInput<A>, action: A, dt: impl TimeSpan) -> u32 {
        self.count(frame.presses(action), frame.is_held(action), dt)
    }

    /// The moves in this frame of a menu's cursor that follows a 2D axis.
    ///
    /// It reads the axis [four ways](crate::Tilt::four_way), and keeps to its way while a stick
    /// trembles on a diagonal or on the threshold. A frame moves one way only.
    #[must_use = "no later frame gives these repeats"]
    #[track_caller]
    pub fn tick_four_way<A: Action>(
        &mut self,
        frame: &FrameInput<A>,
        axis: A,
        dt: impl TimeSpan,
    ) -> RepeatN<Direction> {
        let (way, presses) = frame.pushes(axis).unwrap_or((self.direction, 0));
        self.direction = way;
        let is_held = presses > 0 || frame.holds(axis, way);
        repeat_n(way, self.count(presses, is_held, dt) as usize)
    }

    fn count(&mut self, presses: u32, is_held: bool, dt: impl TimeSpan) -> u32 {
        if presses > 0 || !is_held {
            self.left = is_held.then_some(self.delay);
            return presses;
        }
        let Some(left) = &mut self.left else { return 0 };
        let elapsed = nanoseconds(dt.seconds_f64());
        let Some(overdue) = elapsed.saturating_add(SLACK_NANOS).checked_sub(*left) else {
            *left -= elapsed;
            return 0;
        };
        *left = (self.period - overdue % self.period).saturating_add(SLACK_NANOS);
        match elapsed {
            ..=STALL_NANOS => (overdue / self.period + 1) as u32,
            _ => 1,
        }
    }
}
