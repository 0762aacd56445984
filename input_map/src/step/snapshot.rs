//! What one step saw.

use core::hash::{Hash, Hasher};

use crate::actions::buttons::{ButtonSet, MAX_BUTTONS};
use crate::actions::layout::{Entry, Kind, Layout, MAX_DISTANCES, MAX_LEVELS};

/// Numbers are fixed-point, with this many units to 1.
const UNITS: f64 = 65_536.0;

/// What one step saw, as a small plain value: the thing to send or predict.
///
/// Take it from [`InputMap::snapshot`](crate::InputMap::snapshot), and read it through an
/// [`InputState`](crate::InputState) of the same declarations. The default is "nothing touched".
///
/// | It has room for | Which are |
/// |---|---|
/// | 64 buttons | The `held` and `edges` actions, in declaration order |
/// | 7 presses of each | More wait for the next step |
/// | 8 levels | One for a 1D axis or a value, two for a 2D axis or the cursor |
/// | 4 distances | Two for mouse motion or the wheel |
///
/// Levels and distances are multiples of 1/65,536 within ±32,768. A level is rounded and clamped.
/// What a distance cannot hold waits for the next step.
///
/// ```
/// use acron_input_map::{InputMap, Snapshot};
///
/// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
/// input.press("jump");
/// let bytes = input.snapshot().to_bytes();
///
/// let mut replay = input.new_state();
/// replay.advance(Snapshot::from_bytes(bytes));
/// assert!(replay.just_pressed("jump"));
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Snapshot {
    /// Releases follow from this, the presses and the step before.
    pub(crate) held: ButtonSet,
    pub(crate) cancelled: ButtonSet,
    /// Set `n` has the buttons whose count of presses has bit `n`.
    pub(crate) presses: [ButtonSet; 3],
    pub(crate) levels: [i32; Snapshot::MAX_LEVELS],
    pub(crate) distances: [i32; Snapshot::MAX_DISTANCES],
    pub(crate) origin: Origin,
}

/// The fingerprint of the declarations that a snapshot was made under, or 0 if that is not known.
/// It only catches a mistake: it is not stored or sent, and no comparison sees it.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Origin(pub(crate) u64);

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Origin {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Snapshot {
    /// The most `held` and `edges` actions in a map.
    pub const MAX_BUTTONS: usize = MAX_BUTTONS;
    /// The most presses of one action that one step sees.
    pub const MAX_PRESSES: u32 = 7;
    /// The most numbers for axes, values and the cursor.
    pub const MAX_LEVELS: usize = MAX_LEVELS;
    /// The most numbers for mouse motion and the wheel.
    pub const MAX_DISTANCES: usize = MAX_DISTANCES;
    /// The length of the byte form, and of the serde form in a fixed-width format such as bincode 1.
    pub const BYTES: usize = 88;

    /// The guess for the next step while its snapshot is missing: what is held stays held, axes
    /// and values stay where they are, and nothing is pressed or moved.
    ///
    /// Return it from ggrs's `InputPredictor::predict`. It also keeps the level of a direction that
    /// was only tapped, which [`InputMap::predict`](crate::InputMap::predict) does not.
    #[must_use]
    pub fn predicted(self) -> Self {
        Self {
            held: self.held,
            levels: self.levels,
            origin: self.origin,
            ..Self::default()
        }
    }

    /// The byte form, which is the same on every platform and in every version.
    ///
    /// All is little-endian. Five `u64` come first, with button `n` at bit `n`: held, cancelled,
    /// and the ones, twos and fours of the press count. Then come the levels and the distances, as
    /// `i32` in units of 1/65,536.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let words = [self.held, self.cancelled].into_iter().chain(self.presses);
        let numbers = self.levels.into_iter().chain(self.distances);
        let mut bytes = words
            .flat_map(|set| set.bits().to_le_bytes())
            .chain(numbers.flat_map(i32::to_le_bytes));
        take(&mut bytes)
    }

    /// Reads the byte form. Any bytes are a valid snapshot.
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        let bytes = &mut bytes.into_iter();
        Self {
            held: ButtonSet::from_bits(u64::from_le_bytes(take(bytes))),
            cancelled: ButtonSet::from_bits(u64::from_le_bytes(take(bytes))),
            presses: core::array::from_fn(|_| {
                ButtonSet::from_bits(u64::from_le_bytes(take(bytes)))
            }),
            levels: core::array::from_fn(|_| i32::from_le_bytes(take(bytes))),
            distances: core::array::from_fn(|_| i32::from_le_bytes(take(bytes))),
            origin: Origin::default(),
        }
    }

    /// The buttons that were pressed.
    pub(crate) fn pressed(&self) -> ButtonSet {
        self.presses[0] | self.presses[1] | self.presses[2]
    }

    pub(crate) fn presses(&self, button: usize) -> u32 {
        let [ones, twos, fours] = self.presses.map(|set| u32::from(set.contains(button)));
        ones + 2 * twos + 4 * fours
    }

    pub(crate) fn set_presses(&mut self, button: usize, count: u32) {
        for (place, set) in self.presses.iter_mut().enumerate() {
            set.set(button, (count >> place) & 1 == 1);
        }
    }

    /// An analog action's numbers. A frame-only one has none.
    pub(crate) fn numbers_mut(&mut self, entry: &Entry) -> &mut [i32] {
        match (entry.channel, entry.kind) {
            (None, _) => &mut [],
            (Some(first), Kind::Motion) => &mut self.distances[first..][..entry.kind.width()],
            (Some(first), _) => &mut self.levels[first..][..entry.kind.width()],
        }
    }

    /// This snapshot under other declarations, given each action as `(from, to)`.
    pub(crate) fn rearranged<'a>(
        mut self,
        actions: impl Iterator<Item = (&'a Entry, &'a Entry)>,
    ) -> Self {
        let (mut new, touched) = (Self::default(), self.held | self.cancelled | self.pressed());
        for (from, to) in actions {
            if from.kind != Kind::Button {
                new.numbers_mut(to).copy_from_slice(self.numbers_mut(from));
            } else if touched.contains(from.index) {
                new.held.set(to.index, self.held.contains(from.index));
                new.cancelled
                    .set(to.index, self.cancelled.contains(from.index));
                new.set_presses(to.index, self.presses(from.index));
            }
        }
        new
    }

    /// What is left when the player lets go: the values and the cursor.
    pub(crate) fn at_rest(self, layout: &Layout) -> Self {
        let stays = |entry: &&Entry| matches!(entry.kind, Kind::Cursor | Kind::Value);
        self.rearranged(layout.entries().iter().filter(stays).map(|it| (it, it)))
    }
}

fn take<const N: usize>(bytes: &mut impl Iterator<Item = u8>) -> [u8; N] {
    core::array::from_fn(|_| bytes.next().unwrap_or(0))
}

/// The nearest fixed-point number.
pub(crate) fn round_to_units(value: f32) -> i32 {
    libm::round(f64::from(value) * UNITS) as i32
}

/// As much of `value` as a fixed-point number holds, so that the rest has the same sign.
pub(crate) fn truncate_to_units(value: f64) -> i32 {
    (value * UNITS) as i32
}

pub(crate) fn from_units(units: i32) -> f64 {
    f64::from(units) / UNITS
}
